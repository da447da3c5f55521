// The parts of the entity table's CSV form that other files need.
#pragma once

#include <string>
#include <vector>

#include "io/table_writer.h"
#include "ludovec/entities.h"

namespace ludovec::entities {

/// The names of the eight fields, and one row's cells under them.
std::vector<std::string> field_names();
void write_fields(io::TableWriter& writer, const EntityTable& table, std::size_t row);

}  // namespace ludovec::entities
