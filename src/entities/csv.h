// Tells an entity table from other CSV files.
#pragma once

#include <filesystem>

namespace ludovec::entities {

/// Whether this table's header is meant as that of an entity table, even if a column is missing.
bool is_entity_table(const std::filesystem::path& path);

}  // namespace ludovec::entities
