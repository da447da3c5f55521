// The parts of the entity table's CSV form that other files need.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/table_writer.h"
#include "ludovec/entities.h"

namespace ludovec::entities {

/// Whether this table's header is meant as that of an entity table, even if a column is missing.
bool is_entity_table(const std::filesystem::path& path);

/// The names of the eight fields, and one row's cells under them.
std::vector<std::string> field_names();
void write_fields(io::TableWriter& writer, const EntityTable& table, std::size_t row);

}  // namespace ludovec::entities
