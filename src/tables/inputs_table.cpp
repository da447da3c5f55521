#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/table_reader.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"
#include "ludovec/tables.h"

namespace ludovec {
namespace {

struct InputRow {
  int frame;
  int episode;
  std::string action;
};

/// One spelling for each set of buttons, so that "Right + Fire" and "RIGHTFIRE" are one action.
std::string read_action(const io::TableReader& table, std::size_t column) {
  const std::string text(table.text(column));
  if (!text.empty() && text.find_first_not_of("0123456789.") == std::string::npos) {
    table.fail(column, io::quote(text) + " is an index; name the action, as in NOOP or UPFIRE");
  }
  return action_of(buttons_of(text));
}

}  // namespace

Inputs read_inputs(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 3> kNames = {"frame", "episode", "action"};
  io::TableReader table(path, kNames);
  const std::size_t frame = table.require({"frame"});
  const std::size_t action = table.require({"action"});
  const auto episode = table.find({"episode"});

  std::vector<InputRow> rows;
  while (table.next()) {
    if (table.cell_count() <= action) table.fail(action, "the value is missing");
    rows.push_back({table.integer(frame, 0, limits::kFrames - 1),
                    episode ? table.integer(*episode, 0, limits::kFrames) : 0,
                    read_action(table, action)});
  }
  if (rows.empty()) throw InputError(path.string() + ": the table has no rows");
  std::ranges::sort(rows, {}, &InputRow::frame);

  Inputs inputs;
  for (InputRow& row : rows) {
    const auto due = std::ssize(inputs.actions);
    if (row.frame != due) {
      throw InputError(fmt::format(
          "{}: frame {} has {}; inputs need one row for each frame, from 0", path.string(),
          std::min<std::int64_t>(due, row.frame), row.frame < due ? "two rows" : "no row"));
    }
    inputs.actions.push_back(std::move(row.action));
    inputs.episodes.push_back(row.episode);
  }
  return inputs;
}

std::filesystem::path inputs_path_of(const std::filesystem::path& clip) {
  std::filesystem::path path = clip.has_filename() ? clip : clip.parent_path();
  if (!std::filesystem::is_directory(path)) path.replace_extension();
  return path += ".inputs.csv";
}

}  // namespace ludovec
