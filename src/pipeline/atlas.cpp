#include "ludovec/atlas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "io/files.h"
#include "io/json.h"
#include "io/staging.h"
#include "io/table_reader.h"
#include "io/table_writer.h"
#include "ludovec/analyze.h"
#include "ludovec/entities.h"
#include "pipeline/steps.h"

namespace ludovec {
namespace {

constexpr const char* kJobGameFile = "game.json";
constexpr const char* kAccuracyFile = "accuracy.csv";
constexpr std::size_t kAtlasSprites = 2;
constexpr std::size_t kAtlasStates = 16;
constexpr std::array<std::string_view, 5> kEntryColumns = {"game", "classes", "rules", "exact",
                                                           "constant_velocity"};

void write_entries(std::span<const AtlasEntry> entries, const std::filesystem::path& path) {
  const auto share = [](double value) {
    return static_cast<float>(std::round(1000 * value) / 1000);
  };
  io::TableWriter table(path, std::vector<std::string>(kEntryColumns.begin(), kEntryColumns.end()));
  for (const AtlasEntry& entry : entries) {
    table.text(entry.game).integer(entry.classes).integer(entry.rules);
    table.number(share(entry.exact)).number(share(entry.constant_velocity)).end_row();
  }
  table.commit();
}

AtlasEntry read_entry(const std::filesystem::path& path) {
  constexpr int kMost = std::numeric_limits<int>::max();
  io::TableReader table(path, kEntryColumns);
  if (!table.next()) table.fail("the table has no rows");
  return {std::string(table.text(0)), table.integer(1, 0, kMost), table.integer(2, 0, kMost),
          table.number(3), table.number(4)};
}

/// Enough to show, play and remix; the model already holds what the states say.
std::string slim_json(Game game) {
  std::erase_if(game.rules, [](const Rule& rule) { return rule.detail; });
  for (ClassProfile& profile : game.profiles) {
    std::vector<EntityState>& states = profile.states;
    const std::size_t kept = std::min(states.size(), kAtlasStates);
    for (std::size_t i = 0; i < kept; ++i)
      states[i] = states[(2 * i + 1) * states.size() / (2 * kept)];
    states.resize(kept);
  }
  for (EntityClass& cls : game.classes) {
    cls.sprites.resize(std::min(cls.sprites.size(), cls.hud ? 1 : kAtlasSprites));
  }
  for (StartEntity& entity : game.start.entities) {
    if (entity.sprite >= std::ssize(game.classes[entity.cls].sprites)) entity.sprite = 0;
  }
  return io::parse_json(game_to_json(game), game.name).dump() + "\n";
}

}  // namespace

AtlasEntry learn_atlas_game(const std::filesystem::path& clip, const std::filesystem::path& job,
                            const Progress& progress) {
  io::Staging staging(job);
  const Tracks tracks = load_clip(clip, {}, progress);
  const Game game = learn_with_entities(tracks, tracks.name, progress);
  const PredictionScore score = held_out_score(tracks, progress);
  const AtlasEntry entry{
      game.name, static_cast<int>(std::ranges::count(game.classes, false, &EntityClass::hud)),
      static_cast<int>(game.rules.size()), score.exact, score.constant_velocity};
  save_game(game, staging / kJobGameFile);
  write_entries(std::span(&entry, 1), staging / kAccuracyFile);
  staging.commit();
  return entry;
}

std::vector<AtlasEntry> assemble_atlas(std::span<const std::filesystem::path> jobs,
                                       const std::filesystem::path& folder, std::uint64_t seed,
                                       const Progress& progress) {
  if (jobs.empty())
    throw InputError(folder.string() + ": no game was learned, so there is no atlas");
  std::vector<Game> games;
  std::vector<AtlasEntry> entries;
  for (const auto& job : jobs) {
    games.push_back(load_game(job / kJobGameFile));
    entries.push_back(read_entry(job / kAccuracyFile));
  }
  const Model model = train(entities_of(games), {.seed = seed}, progress);

  io::Staging staging(folder);
  save_model(model, staging / kModelFileName);
  write_entries(entries, staging / kAccuracyFile);
  for (const Game& game : games)
    io::write_file(staging / game_file_name(game.name), slim_json(game));
  staging.commit();
  return entries;
}

}  // namespace ludovec
