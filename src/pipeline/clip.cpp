#include "ludovec/clip.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/files.h"
#include "io/text.h"
#include "ludovec/footage.h"
#include "ludovec/limits.h"
#include "ludovec/tables.h"

namespace ludovec {
namespace {

template <typename Value>
void keep_slice(std::vector<Value>& values, int first, int end) {
  if (!values.empty()) values = {values.begin() + first, values.begin() + end};
}

}  // namespace

Tracks cut_tracks(Tracks tracks, const TrackOptions& options) {
  const int first = options.first_frame;
  const int end = std::min(tracks.frames, options.end_frame.value_or(tracks.frames));
  if (first < 0 || first >= end) {
    throw InputError(fmt::format("{}: has {} frames, none of them in the range that was asked for",
                                 tracks.name, tracks.frames));
  }
  if (options.size) throw InputError(tracks.name + ": a size applies to footage, not to a table");
  const Box area = options.crop.value_or(Box{0, 0, tracks.width, tracks.height});
  if (options.crop && (std::min({area.x, area.y}) < -limits::kCoordinate ||
                       std::max({area.x, area.y, area.w, area.h}) > limits::kCoordinate)) {
    throw InputError(fmt::format("{}: the crop is past the limit of {} pixels", tracks.name,
                                 limits::kCoordinate));
  }
  std::erase_if(tracks.rows, [&](const Sighting& row) {
    const bool outside = row.x + row.w <= area.x || row.x >= area.x + area.w ||
                         row.y + row.h <= area.y || row.y >= area.y + area.h;
    return row.frame < first || row.frame >= end || (options.crop && outside);
  });
  for (Sighting& row : tracks.rows) {
    row.frame -= first;
    row.set_box({row.x - area.x, row.y - area.y, row.w, row.h});
  }
  std::erase_if(tracks.cuts, [&](int cut) { return cut <= first || cut >= end; });
  for (int& cut : tracks.cuts) cut -= first;
  keep_slice(tracks.camera, first, end);
  keep_slice(tracks.inputs.actions, first, end);
  keep_slice(tracks.inputs.episodes, first, end);
  tracks.frames = end - first;
  tracks.width = area.w;
  tracks.height = area.h;
  return tracks;
}

bool is_table(const std::filesystem::path& path) {
  const std::string ending = io::extension_of(path);
  return ending == ".csv" || ending == ".tsv" || ending == ".txt";
}

Tracks complete_table(Tracks table, Inputs inputs, const TrackOptions& options,
                      const Progress& progress) {
  if (table.rows.empty()) throw InputError(table.name + ": the table has no rows");
  // The last frames of a table may be empty, so its inputs set its length. Inputs that run on for
  // as long again are another clip's, and attach_inputs() refuses them.
  constexpr int kOrdinaryEmptyEnd = 500;
  const auto length = static_cast<int>(inputs.actions.size());
  if (length - table.frames <= std::max(table.frames, kOrdinaryEmptyEnd)) {
    table.frames = std::max(table.frames, length);
  }
  if (!table.camera.empty()) table.camera.resize(table.frames, table.camera.back());
  attach_inputs(table, std::move(inputs));
  table = cut_tracks(std::move(table), options);

  const auto unlinked = std::ranges::find(table.rows, Sighting::kNoId, &Sighting::id);
  if (unlinked == table.rows.end()) return table;
  if (!table.id_labels.empty()) {
    throw InputError(fmt::format("{}: frame {}: a row has no id; give every row one, or none",
                                 table.name, unlinked->frame + options.first_frame));
  }
  return link_detections(std::move(table), progress);
}

Inputs inputs_beside(const std::filesystem::path& clip) {
  const std::filesystem::path beside = inputs_path_of(clip);
  return std::filesystem::exists(beside) ? read_inputs(beside) : Inputs();
}

Tracks load_clip(const std::filesystem::path& path, const Inputs& inputs,
                 const TrackOptions& options, const Progress& progress) {
  Tracks tracks;
  if (is_table(path)) {
    tracks = read_tracks(path);
    tracks.name = path.string();  // for errors
    tracks = complete_table(std::move(tracks), inputs, options, progress);
  } else {
    tracks = track(*open_footage(path), inputs, options, progress);
  }
  tracks.name = clip_name(path);
  return tracks;
}

Tracks load_clip(const std::filesystem::path& path, const ClipOptions& options,
                 const Progress& progress) {
  const Inputs inputs = options.inputs ? read_inputs(*options.inputs) : inputs_beside(path);
  return load_clip(path, inputs, options.tracking, progress);
}

std::vector<Tracks> load_clips(std::span<const std::filesystem::path> paths, ClipOptions options,
                               const Progress& progress) {
  std::vector<Tracks> clips;
  std::vector<EntityClass>& known = options.tracking.like;
  for (const std::filesystem::path& path : paths) {
    for (const EntityClass& cls : clips.emplace_back(load_clip(path, options, progress)).classes) {
      if (std::ranges::count(known, cls.name, &EntityClass::name) == 0) known.push_back(cls);
    }
  }
  return clips;
}

std::string clip_name(const std::filesystem::path& path) {
  const bool folder = std::filesystem::is_directory(path);
  return io::valid_utf8(
      (folder ? std::filesystem::canonical(path).filename() : path.stem()).string());
}

}  // namespace ludovec
