#include <nanobind/stl/array.h>

#include "binding.h"
#include "ludovec/clip.h"
#include "ludovec/footage.h"
#include "ludovec/tables.h"
#include "ludovec/tracks_builder.h"

namespace ludovec::python {
namespace {

using Frames = Array<const std::uint8_t, -1, -1, -1, 3>;
using LooseRows = Array<const std::int32_t, -1, 8>;

void bind_scene_values(nb::module_& m) {
  bind_value<Point>(m, "Point", "A position in pixels.", field("x", &Point::x),
                    field("y", &Point::y));
  bind_value<EntityClass>(m, "EntityClass",
                          "One kind of thing in a game; its sprites are RGBA arrays.",
                          field("name", &EntityClass::name), field("hud", &EntityClass::hud),
                          field("sprites", &EntityClass::sprites));
  bind_value<Inputs>(m, "Inputs", "The action held, and the episode, at each frame.",
                     field("actions", &Inputs::actions), field("episodes", &Inputs::episodes))
      .def(nb::init<std::vector<std::string>, std::vector<int>>(), "actions"_a, "episodes"_a);
  bind_value<Tracks>(
      m, "Tracks",
      "The entities of one clip. `rows` has the columns frame, id, class, x, y, w, h and "
      "sprite, where class indexes `classes`.",
      field("name", &Tracks::name), field("frames", &Tracks::frames),
      field("width", &Tracks::width), field("height", &Tracks::height),
      field("classes", &Tracks::classes), field("rows", &Tracks::rows),
      field("id_labels", &Tracks::id_labels), field("cuts", &Tracks::cuts),
      field("camera", &Tracks::camera), field("background", &Tracks::background),
      field("inputs", &Tracks::inputs))
      .def(
          "to_pandas",
          [](nb::handle self) { return call_python("ludovec.frames", "tracks_to_pandas", self); },
          nb::sig("def to_pandas(self) -> pandas.DataFrame"),
          "The table that `ludovec track` writes.");
}

TrackOptions track_options(const std::optional<std::array<int, 4>>& crop,
                           const std::optional<std::array<int, 2>>& size, int first_frame,
                           std::optional<int> end_frame, std::vector<EntityClass> like) {
  TrackOptions options;
  if (crop) options.crop = Box{(*crop)[0], (*crop)[1], (*crop)[2], (*crop)[3]};
  if (size) options.size = Point{(*size)[0], (*size)[1]};
  options.first_frame = first_frame;
  options.end_frame = end_frame;
  options.like = std::move(like);
  return options;
}

/// Whether complete_table() would only copy `tracks`.
bool leaves_as_is(const TrackOptions& options, const Tracks& tracks) {
  const bool whole =
      !options.crop && !options.size && options.first_frame == 0 && !options.end_frame;
  return whole && (tracks.rows.empty() || tracks.rows.front().id != Sighting::kNoId);
}

Tracks track_frames(const Frames& frames, const Inputs& inputs, const TrackOptions& options,
                    const Watcher& watcher) {
  const auto extent = [&](std::size_t axis) { return static_cast<int>(frames.shape(axis)); };
  MemoryFrames footage({frames.data(), extent(2), extent(1)}, extent(0));
  return run_long(watcher, [&](const Progress& p) { return track(footage, inputs, options, p); });
}

Tracks build_tracks(const LooseRows& rows, const std::vector<std::string>& ids,
                    const std::vector<std::string>& classes) {
  TracksBuilder builder("table");
  for (const auto& [frame, id, cls, x, y, w, h, hud] : copy_items<std::array<int, 8>>(rows)) {
    TrackRow row;
    row.frame = frame;
    if (id >= 0) row.id = ids.at(id);
    row.cls = classes.at(cls);
    row.box = {x, y, w, h};
    row.hud = hud != 0;
    builder.add(row);
  }
  return builder.finish();
}

}  // namespace

void bind_tracks(nb::module_& m) {
  bind_scene_values(m);
  nb::class_<TrackOptions>(m, "TrackOptions")
      .def(nb::new_(&track_options), "crop"_a.none(), "size"_a.none(), "first_frame"_a,
           "end_frame"_a.none(), "like"_a)
      .def("leaves_as_is", &leaves_as_is);

  m.def("track", &track_frames, "frames"_a.noconvert(), "inputs"_a, "options"_a, "watcher"_a);
  m.def("load_clip", [](const Path& path, const Inputs& inputs, const TrackOptions& options,
                        const Watcher& watcher) {
    return run_long(watcher,
                    [&](const Progress& p) { return load_clip(path, inputs, options, p); });
  });
  m.def("complete_table", [](const Tracks& table, const Inputs& inputs, const TrackOptions& options,
                             const Watcher& watcher) {
    return run_long(watcher,
                    [&](const Progress& p) { return complete_table(table, inputs, options, p); });
  });
  m.def("build_tracks", &build_tracks, WithoutGil());
  m.def("read_tracks", &read_tracks, WithoutGil());
  m.def("write_tracks", &write_tracks, WithoutGil());
  m.def("read_inputs", &read_inputs, WithoutGil());
  m.def("inputs_beside", &inputs_beside, WithoutGil());
}

}  // namespace ludovec::python
