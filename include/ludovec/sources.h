// A source is anything that holds entities: a game file, a rule dump, a clip or an entity table.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "ludovec/clip.h"
#include "ludovec/entities.h"
#include "ludovec/progress.h"

namespace ludovec {

struct SourceOptions {
  /// Divides all pixel values, as downscaled() does.
  int downscale = 1;
  /// Keeps the rows of an entity table as given, repeats included, so that results line up with it.
  bool keep_repeats = false;
  /// For sources that are footage or tracks.
  ClipOptions clip;
};

struct Sources {
  EntityTable table;
  std::vector<std::string> notes;  ///< What the user should know, one line each.
};

/// Tells each file's kind from its content; clips are tracked and learned first. Never gives an
/// empty table.
Sources load_sources(std::span<const std::filesystem::path> paths,
                     const SourceOptions& options = {}, const Progress& progress = {});

/// One row of an entity table, counted from 1. The rows after it are not read.
EntityTable load_row(const std::filesystem::path& path, std::size_t number);

}  // namespace ludovec
