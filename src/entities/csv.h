// The parts of the entity table's CSV form that other files need.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/table_writer.h"
#include "ludovec/entities.h"

namespace ludovec::entities {

/// As read_entities(), but stops after `count` rows.
EntityTable read_first_rows(const std::filesystem::path& path, std::size_t count);

/// The names of the eight fields, and one row's cells under them.
std::vector<std::string> field_names();
void write_fields(io::TableWriter& writer, const EntityTable& table, std::size_t row);

}  // namespace ludovec::entities
