#include <fmt/core.h>

#include "ludovec/tracking.h"
#include "picture/restore.h"
#include "tracking/anchor.h"
#include "tracking/classes.h"
#include "tracking/detector.h"
#include "tracking/endings.h"
#include "tracking/fragments.h"
#include "tracking/gallery.h"
#include "tracking/linker.h"
#include "tracking/names.h"
#include "tracking/relay.h"
#include "tracking/roles.h"
#include "tracking/scenery.h"
#include "tracking/wrap.h"

namespace ludovec {
namespace tracking {
namespace {

constexpr int kRehearsalFrames = 300;
constexpr double kPassageShare = 0.3;
constexpr float kEndCost = 2;  // Of showing more, or less, of one figure.

/// The inputs of the frames that are tracked.
Inputs slice_inputs(const Inputs& inputs, const TrackOptions& options, int frames,
                    const std::string& name) {
  if (inputs.empty()) return {};
  const std::ptrdiff_t given = std::ssize(inputs.actions);
  const std::ptrdiff_t end = std::ptrdiff_t{options.first_frame} + frames;
  if (given < end || (given > end && !options.end_frame) || std::ssize(inputs.episodes) != given) {
    throw InputError(fmt::format("{}: the footage has {}{} frames, but its inputs have {} rows",
                                 name, options.end_frame ? "at least " : "", end, given));
  }
  return {{inputs.actions.begin() + options.first_frame, inputs.actions.begin() + end},
          {inputs.episodes.begin() + options.first_frame, inputs.episodes.begin() + end}};
}

std::vector<Observation> observe(std::span<const Detection> detections,
                                 const Dictionary& dictionary) {
  std::vector<Observation> seen;
  seen.reserve(detections.size());
  for (const auto& [id, at, faint] : detections) {
    const Sprite& sprite = dictionary[id];
    seen.push_back({id, {at.x, at.y, sprite.width(), sprite.height()}, faint, sprite.plain()});
  }
  return seen;
}

/// Reads all the footage, and sets the size and the length of `tracks`.
std::vector<Trail> follow(ReelReader& reader, Detector& detector, std::span<const int> episodes,
                          Tracks& tracks) {
  const Dictionary& dictionary = detector.dictionary();
  std::optional<Linker> linker;
  const auto link = [&](int t, std::span<const Detection> detections) {
    const bool new_episode = t > 0 && t < std::ssize(episodes) && episodes[t] != episodes[t - 1];
    if (new_episode || std::ranges::binary_search(detector.views().cuts(), t)) linker->cut();
    linker->link(t, observe(detections, dictionary), detector.views().camera()[t]);
  };
  for (Reel reel; reader.read(reel);) {
    const std::vector<std::vector<Detection>> frames = detector.detect(reel);
    if (!linker) {
      tracks.width = reel.width;
      tracks.height = reel.height;
      linker.emplace(Point{reel.width, reel.height}, [&](int a, int b) {
        const float shown = unlikeness(dictionary[a], dictionary[b]);
        return dictionary.figure_of(a) == dictionary.figure_of(b) ? std::min(shown, kEndCost)
                                                                  : shown;
      });
      // A rehearsal, so that the first frames too are linked with knowledge of how things move.
      for (int t = 0; t < std::min(reel.frames(), kRehearsalFrames); ++t) link(t, frames[t]);
      linker->finish();
    }
    for (const std::vector<Detection>& detections : frames) link(tracks.frames++, detections);
  }
  return linker ? linker->finish() : std::vector<Trail>{};
}

void classify(Cast& cast, const Inputs& inputs, std::span<const int> unrest, Plane& background) {
  drop_specks(cast);
  group_by_passage(cast.trails, cast.dictionary.size(), kPassageShare);
  cast.roles.assign(cast.dictionary.size(), Role::kNone);
  cast.renumber();
  drop_ornament(cast, unrest, background);
  mark_hud(cast);
  steady_boxes(cast);
  drop_fragments(cast);
  drop_riders(cast);
  mark_player(cast, inputs);
  join_lookalikes(cast);
  absorb_rare_classes(cast);
  split_relays(cast);
  join_wrapped(cast);
  split_by_conduct(cast);
  split_explosions(cast);
}

Tracks track_frames(FrameSource& frames, const Inputs& all_inputs, const TrackOptions& options,
                    const Progress& progress) {
  ReelReader reader(frames, progress);
  Detector detector;
  Tracks tracks;
  const std::span<const int> episodes = all_inputs.episodes;
  const std::size_t skipped = std::min<std::size_t>(options.first_frame, episodes.size());
  std::vector<Trail> trails = follow(reader, detector, episodes.subspan(skipped), tracks);
  if (tracks.frames == 0) throw InputError(fmt::format("{}: has no frames", frames.name()));
  Inputs inputs = slice_inputs(all_inputs, options, tracks.frames, frames.name());

  if (std::ranges::count(detector.views().camera(), Point{}) < tracks.frames) {
    tracks.camera = detector.views().camera();
  }
  Cast cast{detector.dictionary(), {tracks.width, tracks.height},
            tracks.frames,         tracks.camera,
            std::move(trails),     {}};
  Plane background = detector.background();
  classify(cast, inputs, detector.unrest(), background);
  tracks.background = reader.palette().paint(background);
  tracks.cuts = detector.views().cuts();
  if (inputs.empty()) {
    std::ranges::copy(find_restarts(cast), std::back_inserter(tracks.cuts));
    std::ranges::sort(tracks.cuts);
    tracks.cuts.erase(std::ranges::unique(tracks.cuts).begin(), tracks.cuts.end());
  } else {
    attach_inputs(tracks, std::move(inputs));
  }
  tracks.classes = name_classes(cast, reader.palette(), options.like);
  collect_sprites(cast, reader.palette(), tracks.classes);
  split_at(cast.trails, tracks.cuts);
  write_rows(std::move(cast.trails), tracks);
  return tracks;
}

}  // namespace
}  // namespace tracking

Tracks track(FrameSource& footage, const Inputs& inputs, const TrackOptions& options,
             const Progress& progress) {
  const std::unique_ptr<FrameSource> frames = picture::restore(footage, options, progress);
  return tracking::track_frames(*frames, inputs, options, progress);
}

}  // namespace ludovec
