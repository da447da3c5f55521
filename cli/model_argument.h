// How a command turns its MODEL argument into a model.
#pragma once

#include "command.h"
#include "ludovec/embedding.h"

namespace ludovec::cli {

Model open_model(const Path& argument);

/// Tells the user what `table` holds that is new to the model.
void print_embedding_notes(const Model& model, const EntityTable& table);

}  // namespace ludovec::cli
