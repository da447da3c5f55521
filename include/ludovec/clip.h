// A clip is footage or a tracks table. This turns either into tracks.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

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

/// The same with inputs that are already at hand, or none.
Tracks load_clip(const std::filesystem::path& path, const Inputs& inputs,
                 const TrackOptions& options, const Progress& progress = {});

/// Loads clips of one game. What looks alike in several of them gets the same class name.
std::vector<Tracks> load_clips(std::span<const std::filesystem::path> paths,
                               ClipOptions options = {}, const Progress& progress = {});

/// Those of the file beside the clip; empty if there is none.
Inputs inputs_beside(const std::filesystem::path& clip);

/// What load_clip() does with a table once it is read: attaches the inputs, keeps the frames and
/// the part of the screen that are asked for, and links detections.
Tracks complete_table(Tracks table, Inputs inputs = {}, const TrackOptions& options = {},
                      const Progress& progress = {});

/// Keeps the frames and the part of the screen that `options` asks for.
Tracks cut_tracks(Tracks tracks, const TrackOptions& options);

/// Whether the name's ending is that of a table: `.csv`, `.tsv` or `.txt`.
bool is_table(const std::filesystem::path& path);

/// A file's name without its ending, or a folder's name.
std::string clip_name(const std::filesystem::path& path);

}  // namespace ludovec
