#include "ludovec/tracks_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <tuple>
#include <utility>

#include "io/label_numbers.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace tables {

struct FrameFacts {
  Point camera;
  int scene = 0;
};

struct Detection {
  Sighting row;
  float confidence;
};

auto order_of(const Sighting& s) { return std::tie(s.frame, s.id, s.cls, s.x, s.y, s.w, s.h); }

}  // namespace tables

using tables::Detection;
using tables::FrameFacts;

struct TracksBuilder::State {
  std::string source;
  io::LabelNumbers ids;
  io::LabelNumbers classes;
  std::vector<Sighting> rows;  // `cls` is twice the class's number, plus one for hud
  std::vector<Detection> detections;
  std::map<int, FrameFacts> facts;  // only of frames that have any

  [[noreturn]] void fail(int frame, std::string_view cause) const {
    throw InputError(fmt::format("{}: frame {}: {}", source, frame, cause));
  }

  /// Numbers classes by name. A name used both for hud and for play becomes two classes.
  void settle_classes(Tracks& tracks) {
    std::vector<bool> used(2 * classes.labels().size());
    for (const Sighting& row : rows) used[row.cls] = true;
    for (const Detection& detection : detections) used[detection.row.cls] = true;
    std::vector<std::string> names = classes.labels();
    std::ranges::sort(names);
    std::vector<std::int16_t> renumbered(used.size());
    for (const std::string& name : names) {
      const int play = 2 * classes(name);
      for (const int code : {play, play + 1}) {
        if (!used[code]) continue;
        renumbered[code] = static_cast<std::int16_t>(tracks.classes.size());
        const bool hud = code != play;
        tracks.classes.push_back({hud && used[play] ? name + "_hud" : name, hud, {}});
      }
    }
    for (Sighting& row : rows) row.cls = renumbered[row.cls];
    for (Detection& detection : detections) detection.row.cls = renumbered[detection.row.cls];
  }

  void settle_rows(Tracks& tracks) {
    tracks.id_labels = ids.labels();
    // Shorter labels first puts numbers in their own order.
    std::ranges::sort(tracks.id_labels, {}, [](const std::string& id) {
      return std::pair(id.size(), std::string_view(id));
    });
    std::vector<int> ranks(tracks.id_labels.size());
    for (int rank = 0; const std::string& label : tracks.id_labels) ranks[ids(label)] = rank++;
    for (Sighting& row : rows) row.id = ranks[row.id];
    if (!std::ranges::is_sorted(rows, {}, &Sighting::frame)) {
      std::ranges::sort(rows, {}, &Sighting::frame);
    }
    for (auto first = rows.begin(); first != rows.end();) {
      const auto last =
          std::find_if(first, rows.end(), [&](const auto& s) { return s.frame != first->frame; });
      if (!std::ranges::is_sorted(first, last, {}, &Sighting::id))
        std::ranges::sort(first, last, {}, &Sighting::id);
      first = last;
    }
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    const auto twice = std::ranges::adjacent_find(
        rows, [](const auto& a, const auto& b) { return a.frame == b.frame && a.id == b.id; });
    if (twice != rows.end()) {
      fail(twice->frame,
           "two different rows have the id " + io::quote(tracks.id_labels[twice->id]));
    }

    std::ranges::sort(detections, {}, [](const Detection& d) {
      return std::tuple_cat(std::tuple(d.row.frame, -d.confidence), tables::order_of(d.row));
    });
    const auto tracked = std::ssize(rows);
    for (const Detection& detection : detections) rows.push_back(detection.row);
    std::ranges::inplace_merge(rows, rows.begin() + tracked, {}, &Sighting::frame);
    tracks.rows = std::move(rows);
  }

  /// "Ship" and "ship" may be two classes, as tiles often are. On one id they are a slip.
  void check_spellings(const Tracks& tracks) const {
    std::vector<std::string> folded;
    folded.reserve(tracks.classes.size());
    for (const EntityClass& cls : tracks.classes) folded.push_back(io::lower_case(cls.name));
    std::vector<int> last_class(tracks.id_labels.size(), -1);
    for (const Sighting& row : tracks.rows) {
      if (row.id == Sighting::kNoId) continue;
      const int before = std::exchange(last_class[row.id], row.cls);
      if (before < 0 || before == row.cls || folded[before] != folded[row.cls]) continue;
      fail(row.frame,
           fmt::format("id {} was {} and is now {}; spell its class one way",
                       io::quote(tracks.id_labels[row.id]), io::quote(tracks.classes[before].name),
                       io::quote(tracks.classes[row.cls].name)));
    }
  }

  /// A frame without rows keeps the camera and the scene of the frame before.
  void settle_frames(Tracks& tracks) const {
    if (facts.empty()) return;
    FrameFacts now;
    for (int frame = 0; frame < tracks.frames; ++frame) {
      if (!tracks.at(frame).empty()) {
        const auto found = facts.find(frame);
        const FrameFacts next = found == facts.end() ? FrameFacts() : found->second;
        if (next.scene != now.scene && frame > tracks.rows[0].frame) tracks.cuts.push_back(frame);
        now = next;
      }
      tracks.camera.push_back(now.camera);
    }
    if (std::ranges::count(tracks.camera, Point()) == tracks.frames) tracks.camera = {};
  }
};

TracksBuilder::TracksBuilder(std::string source) : state_(std::make_unique<State>()) {
  state_->source = std::move(source);
}

TracksBuilder::~TracksBuilder() = default;

void TracksBuilder::add(const TrackRow& row) {
  State& s = *state_;
  const auto [x, y, w, h] = row.box;
  if (row.frame < 0 || row.frame >= limits::kFrames) {
    s.fail(row.frame, fmt::format("frames must lie between 0 and {}", limits::kFrames - 1));
  }
  if (std::min({x, y}) < -limits::kCoordinate || std::min(w, h) < 0 ||
      std::max({x, y, w, h}) > limits::kCoordinate) {
    s.fail(row.frame,
           fmt::format("the box {},{},{},{} has a negative size or is past the limit of {}", x, y,
                       w, h, limits::kCoordinate));
  }
  Sighting sighting{.frame = row.frame};
  sighting.cls = static_cast<std::int16_t>(2 * s.classes(row.cls) + (row.hud ? 1 : 0));
  if (s.classes.labels().size() > limits::kClasses) {
    s.fail(row.frame, fmt::format("more classes than the limit of {}", limits::kClasses));
  }
  sighting.set_box(row.box);
  if (row.id.empty()) {
    s.detections.push_back({sighting, row.confidence});
  } else {
    sighting.id = s.ids(row.id);
    s.rows.push_back(sighting);
  }
  if (row.camera != Point() || row.scene != 0) {
    s.facts.insert(s.facts.end(), {row.frame, {row.camera, row.scene}});
  }
}

Tracks TracksBuilder::finish() {
  State& s = *state_;
  Tracks tracks;
  tracks.name = std::filesystem::path(s.source).stem().string();
  s.settle_classes(tracks);
  s.settle_rows(tracks);
  s.check_spellings(tracks);
  for (std::size_t i = 0; const Sighting& row : tracks.rows) {
    if (i >= limits::kEntitiesPerFrame &&
        tracks.rows[i - limits::kEntitiesPerFrame].frame == row.frame) {
      s.fail(row.frame,
             fmt::format("more entities than the limit of {}", limits::kEntitiesPerFrame));
    }
    tracks.frames = row.frame + 1;
    tracks.width = std::max(tracks.width, row.x + row.w);
    tracks.height = std::max(tracks.height, row.y + row.h);
    ++i;
  }
  s.settle_frames(tracks);
  return tracks;
}

}  // namespace ludovec
