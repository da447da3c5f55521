// How a command turns its MODEL argument into a model.
#pragma once

#include "command.h"
#include "ludovec/embedding.h"

namespace ludovec::cli {

/// Adds the positional MODEL.
void declare_model(Command& command, Path& target);

Model open_model(const Path& argument);

/// Tells the user what `table` holds that is new to the model.
void print_embedding_notes(const Model& model, const EntityTable& table);

void print_rows_written(const Path& path, std::size_t rows, bool json);

}  // namespace ludovec::cli
