// How commands name an entity, and how they show the entities that they make.
#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "json.h"
#include "ludovec/similarity.h"

namespace ludovec::cli {

/// Whether `argument` is `TABLE:ROW`, for a file that exists.
bool names_table_row(const std::string& argument);

/// `game:class`, or `TABLE:ROW` with rows counted from 1.
Entity open_entity(const Model& model, const std::string& argument);

/// Refuses an output that is the table of one of these `TABLE:ROW` arguments.
void protect_tables(const std::vector<std::string>& arguments, const Path& output);

/// Refuses a name that promises a kind of picture other than SVG.
void require_csv_or_svg(const Path& output);

std::string label_of(const ClassName& name);

/// An entity as a JSON object: `first`, then its eight fields.
Json entity_json(const ClassName& name, const EntityState& state, Json first = Json::object());
Json entity_json(const EntityTable& table, std::size_t row, Json first = Json::object());

/// An array of objects that have the same keys, as JSON or as a table.
void print_records(const Json& records, bool json);

}  // namespace ludovec::cli
