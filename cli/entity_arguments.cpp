#include "entity_arguments.h"

#include <fmt/core.h>

#include <charconv>
#include <limits>

#include "console.h"
#include "ludovec/paths.h"
#include "ludovec/sources.h"
#include "model_argument.h"

namespace ludovec::cli {
namespace {

Path table_of_argument(const std::string& argument) {
  return argument.substr(0, argument.rfind(':'));
}

std::string record_cell(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number_float() ? fmt::format("{:.3f}", value.get<double>()) : value.dump();
}

}  // namespace

bool names_table_row(const std::string& argument) {
  const std::size_t colon = argument.rfind(':');
  if (colon == std::string::npos || colon + 1 == argument.size()) return false;
  const Path table = table_of_argument(argument);
  std::error_code ignored;
  return argument.find_first_not_of("0123456789", colon + 1) == std::string::npos &&
         (std::filesystem::is_regular_file(table, ignored) || io::extension_of(table) == ".csv");
}

Entity open_entity(const Model& model, const std::string& argument) {
  if (!names_table_row(argument)) return class_entity(model, argument);
  std::size_t number = std::numeric_limits<std::size_t>::max();  // stays so if it is too large
  std::from_chars(&argument[argument.rfind(':') + 1], argument.data() + argument.size(), number);
  const EntityTable row = load_row(table_of_argument(argument), number);
  print_embedding_notes(model, row);
  return row_entity(model, row, 0);
}

void protect_tables(const std::vector<std::string>& arguments, const Path& output) {
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    if (names_table_row(argument) &&
        std::filesystem::equivalent(table_of_argument(argument), output, ignored)) {
      throw UsageError(output.string() + " is an input too; give the output another name");
    }
  }
}

void require_csv_or_svg(const Path& output) {
  for (const char* other : {".png", ".jpg", ".jpeg", ".gif", ".pdf", ".html", ".npy", ".json"}) {
    if (io::extension_of(output) != other) continue;
    throw UsageError(output.string() + ": this is written as .svg or .csv, not as " + other);
  }
}

std::string label_of(const ClassName& name) { return name.game + ":" + name.entity; }

Json entity_json(const ClassName& name, const EntityState& state, Json first) {
  first["entity"] = name.entity;
  for (const auto& field : kStateFields) {
    first[std::string(field.name)] = state.*field.member;
  }
  first["game"] = name.game;
  return first;
}

Json entity_json(const EntityTable& table, std::size_t row, Json first) {
  const auto& [entity, state, game] = table.rows[row];
  return entity_json({table.games[game], table.entities[entity]}, state, std::move(first));
}

void print_records(const Json& records, bool json) {
  if (json) {
    print_line(records.dump(2, ' ', false, Json::error_handler_t::replace));
    return;
  }
  if (records.empty()) return;
  std::vector<std::vector<std::string>> rows(1);
  for (const auto& item : records.front().items()) rows.front().push_back(item.key());
  for (const Json& record : records) {
    rows.emplace_back();
    for (const Json& value : record) rows.back().push_back(record_cell(value));
  }
  print_table(rows);
}

}  // namespace ludovec::cli
