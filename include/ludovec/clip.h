// A clip is footage or a tracks table. This turns either into tracks.
#pragma once

#include <filesystem>
#include <optional>

#include "ludovec/tracking.h"

namespace ludovec {

struct ClipOptions {
  /// The inputs file. By default the one beside the clip, if there is one.
  std::optional<std::filesystem::path> inputs;
  TrackOptions tracking;
};

/// Tracks footage, or reads a table and links it if it has no ids. Inputs come attached.
Tracks load_clip(const std::filesystem::path& path, const ClipOptions& options = {},
                 const Progress& progress = {});

}  // namespace ludovec
