#include "ludovec/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "entities/csv.h"
#include "entities/rule_dump.h"
#include "io/files.h"
#include "io/text.h"
#include "ludovec/clip.h"
#include "ludovec/learn.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace {

enum class SourceKind { kGame, kMechanicMaker, kTextDump, kEntityTable, kClip };

std::string opening_of_source(const std::filesystem::path& path) {
  constexpr std::size_t kOpeningBytes = 4096;
  io::require_file(path);
  std::string opening(kOpeningBytes, '\0');
  std::ifstream file(path, std::ios::binary);
  opening.resize(file.read(opening.data(), std::ssize(opening)).gcount());
  if (opening.starts_with("\xEF\xBB\xBF")) opening.erase(0, 3);
  return opening;
}

SourceKind kind_of_source(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) return SourceKind::kClip;
  const std::string opening = opening_of_source(path);
  const std::string extension = io::extension_of(path);
  if (extension == ".safetensors" || extension == ".npy") {
    throw InputError(path.string() + ": not a game file, a rule dump, a clip or an entity table");
  }
  const bool utf16 = opening.starts_with("\xFF\xFE") || opening.starts_with("\xFE\xFF");
  if (!utf16 && opening.find('\0') != std::string::npos) return SourceKind::kClip;
  const std::size_t first = opening.find_first_not_of(" \t\r\n");
  const char bracket = first == std::string::npos ? ' ' : opening[first];
  if (bracket == '[' && extension != ".csv") return SourceKind::kMechanicMaker;
  if (bracket == '{' || extension == ".json") return SourceKind::kGame;
  if (entities::looks_like_text_dump(opening)) return SourceKind::kTextDump;
  return is_entity_table(path) ? SourceKind::kEntityTable : SourceKind::kClip;
}

class SourceLoader {
 public:
  SourceLoader(const SourceOptions& options, const Progress& progress)
      : options_(options), progress_(progress) {}

  void add(const std::filesystem::path& path) {
    const SourceKind kind = kind_of_source(path);
    EntityTable table = read(path, kind);
    if (table.rows.empty()) {
      empty_.push_back(path.string() + ": " + why_empty_);
      return;
    }
    if (kind != SourceKind::kEntityTable) keep_apart(table.games.front(), path);
    if (table.behaviour_names.empty()) plain_ = path.string();
    behaviour_seen_ = behaviour_seen_ || !table.behaviour_names.empty();
    tables_.push_back(std::move(table));
  }

  Sources finish() && {
    if (tables_.empty()) throw InputError(empty_.empty() ? "no source was given" : empty_.front());
    notes_.insert(notes_.end(), empty_.begin(), empty_.end());
    if (behaviour_seen_ && !plain_.empty()) {
      notes_.push_back(plain_ + " has no behaviour columns, so those of the others are left out");
    }
    EntityTable table = tables_.size() == 1 ? std::move(tables_.front()) : concatenate(tables_);
    tables_.clear();
    table = downscaled(std::move(table), options_.downscale);
    return {options_.keep_repeats ? std::move(table) : distinct_rows(table), std::move(notes_)};
  }

 private:
  EntityTable read(const std::filesystem::path& path, SourceKind kind) {
    why_empty_ = "it holds no entity states";
    if (kind == SourceKind::kEntityTable) return read_entities(path);
    if (kind == SourceKind::kMechanicMaker || kind == SourceKind::kTextDump) {
      return read_dump(path, kind);
    }
    const Game game = kind == SourceKind::kGame ? load_game(path) : learn_clip(path);
    return entities_of({&game, 1});
  }

  [[nodiscard]] Game learn_clip(const std::filesystem::path& path) const {
    const Tracks clip = load_clip(path, options_.clip, progress_);
    return learn({&clip, 1}, {}, progress_);
  }

  EntityTable read_dump(const std::filesystem::path& path, SourceKind kind) {
    const auto parse =
        kind == SourceKind::kTextDump ? entities::parse_text_dump : entities::parse_mechanic_maker;
    const entities::RuleDump dump =
        parse(io::read_text(path, limits::kJsonBytes), path.string(), clip_name(path));
    const std::size_t complete = dump.table.rows.size();
    const std::string summary = fmt::format(
        "{} of the {} entities in its {} rules are too incomplete to use (no size, velocity or "
        "position)",
        dump.incomplete, dump.incomplete + complete, dump.rules);
    if (complete > 0) notes_.push_back(path.string() + ": " + summary);
    why_empty_ = dump.rules == 0 ? "the dump holds no rules" : summary;
    return distinct_rows(dump.table);
  }

  // pong/train.mkv and boxing/train.mkv are both called "train", but are not one game.
  void keep_apart(std::string& name, const std::filesystem::path& path) {
    const std::filesystem::path full = std::filesystem::weakly_canonical(path);
    const std::string given = name;
    for (int copy = 2; file_of_game_.try_emplace(name, full).first->second != full; ++copy) {
      name = fmt::format("{}-{}", given, copy);
    }
    if (name == given) return;
    notes_.push_back(
        fmt::format("{} is called {} here, as {} is taken; `learn` makes one game of several clips",
                    path.string(), io::quote(name), io::quote(given)));
  }

  const SourceOptions& options_;
  const Progress& progress_;
  std::vector<EntityTable> tables_;
  std::vector<std::string> notes_;
  std::vector<std::string> empty_;  // one line for each source that gave no rows
  std::map<std::string, std::filesystem::path> file_of_game_;
  std::string why_empty_;
  std::string plain_;  // a source without behaviour
  bool behaviour_seen_ = false;
};

}  // namespace

Sources load_sources(std::span<const std::filesystem::path> paths, const SourceOptions& options,
                     const Progress& progress) {
  SourceLoader loader(options, progress);
  for (const std::filesystem::path& path : paths) loader.add(path);
  return std::move(loader).finish();
}

EntityTable load_row(const std::filesystem::path& path, std::size_t number) {
  const EntityTable table =
      number == 0 ? read_entities(path) : entities::read_first_rows(path, number);
  if (number != table.rows.size()) {
    throw InputError(fmt::format("{}: there is no row {}; its rows are 1 to {}", path.string(),
                                 number, table.rows.size()));
  }
  const std::size_t row = number - 1;
  return select_rows(table, {&row, 1});
}

}  // namespace ludovec
