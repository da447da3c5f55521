// Tracks and inputs as CSV files.
#pragma once

#include <filesystem>
#include <optional>

#include "ludovec/scene.h"

namespace ludovec {

/// Reads `frame,id,class,x,y,w,h[,hud]`, or a MOTChallenge file. Without ids, every row has
/// Sighting::kNoId: pass the result to link_detections().
Tracks read_tracks(const std::filesystem::path& path);

/// Rows with Sighting::kNoId get an empty id.
void write_tracks(const Tracks& tracks, const std::filesystem::path& path);

/// Reads `frame,episode,action`.
Inputs read_inputs(const std::filesystem::path& path);

/// Where a clip's inputs belong: `clip.inputs.csv` beside `clip.mkv`, `clip.csv` or `clip/`.
std::filesystem::path inputs_path_of(const std::filesystem::path& clip);

}  // namespace ludovec
