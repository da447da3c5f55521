#include "tracking/backdrop.h"

#include <array>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

#include "tracking/frame_scan.h"
#include "tracking/segmenter.h"
#include "tracking/structure.h"

namespace ludovec::tracking {
namespace {

constexpr int kSamples = 48;
constexpr int kFixtureFrames = 24;  // In a shorter view, everything seems to stand.
constexpr int kPanelArea = 160;     // A steady patch of one ink that is this large is scenery,
constexpr int kPanelFrames = 100;   // if it is steady for this long.
constexpr std::size_t kNoiseSamples = 10;
constexpr int kNoiseRuns = 6;  // A smaller shape recurs by chance.
constexpr int kPixelsPerSpeck = 100;
constexpr int kScrollingPixelsPerSpeck = 500;  // There, specks cannot be learned as fixtures.
constexpr int kWallProbes = 16;

std::vector<int> sample_frames(const View& view, std::size_t most) {
  const std::size_t all = view.frames.size();
  const std::size_t count = std::min(all, most);
  std::vector<int> frames;
  for (std::size_t i = 0; i < count; ++i) {
    // Samples alternate between odd and even frames, so as not to fall in step with flicker.
    const std::size_t even = i * all / count;
    frames.push_back(view.frames[std::min(all - 1, all > 2 * count ? even / 2 * 2 + i % 2 : even)]);
  }
  return frames;
}

bool scrolls(const Reel& reel, const View& view) {
  return view.world.w != reel.width || view.world.h != reel.height;
}

/// A majority vote at each pixel, by Boyer and Moore's method.
struct PixelVote {
  Plane leader;
  Plane lead;   ///< The leader's votes less those against it.
  Plane votes;  ///< All that were cast.

  PixelVote(int w, int h) : leader(w, h), lead(w, h, 0), votes(w, h, 0) {}

  /// Each pixel of `screen`, laid at `shift`, votes for its ink; the clear ones abstain.
  void cast(const Plane& screen, Point shift) {
    for (int y = 0; y < screen.height; ++y) {
      const Ink* __restrict inks = screen.row(y);
      Ink* __restrict leaders = &leader.at(shift.x, y + shift.y);
      Ink* __restrict leads = &lead.at(shift.x, y + shift.y);
      Ink* __restrict counts = &votes.at(shift.x, y + shift.y);
      for (int x = 0, n = screen.width; x < n; ++x) {
        const Ink ink = inks[x];
        const Ink vote = ink != kClear ? 1 : 0;
        const Ink before = leaders[x];
        const Ink now = (leads[x] == 0 ? vote : 0) != 0 ? ink : before;
        leaders[x] = now;
        leads[x] += now == ink ? vote : static_cast<Ink>(-vote);
        counts[x] += vote;
      }
    }
  }
};

/// Fills each clear stretch of a row from its ends, with the ink that the screen has more of.
void fill_gaps(Plane& plane) {
  std::array<int, kInks> amount{};
  for (const Ink ink : plane.inks) ++amount[ink];
  amount[kClear] = -1;
  for (int y = 0; y < plane.height; ++y) {
    for (int x = 0; x < plane.width; ++x) {
      if (plane.at(x, y) != kClear) continue;
      int end = x;
      while (end < plane.width && plane.at(end, y) == kClear) ++end;
      const Ink left = plane.peek(x - 1, y);
      const Ink right = plane.peek(end, y);
      std::memset(&plane.at(x, y), amount[left] >= amount[right] ? left : right, end - x);
      x = end;
    }
  }
}

/// Copies to `plane` what is too large to be an entity of the steady `detail`.
void add_scenery(const Plane& detail, const Reel& reel, const View& view, bool noisy,
                 Plane& plane) {
  const bool with_panels = view.frames.size() >= kPanelFrames;
  std::vector<Run> runs;
  append_runs(detail, runs);
  const auto keep = [&](const Run& run) {
    std::memset(&plane.at(run.left, run.y), run.ink, run.length());
  };
  Regions regions;
  regions.find_patches(runs);
  std::vector<Run> rest;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (with_panels && regions.of(i).area >= kPanelArea) {
      keep(runs[i]);
    } else {
      rest.push_back(runs[i]);
    }
  }
  if (noisy || scrolls(reel, view)) {
    regions.find_masonry(rest);
  } else {
    regions.find_pieces(rest);
  }
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (is_vast(regions.of(i).box, regions.of(i).area, {reel.width, reel.height})) keep(rest[i]);
  }
}

/// Ground wherever it shows now and then; elsewhere steady detail, if that is too vast to be an
/// entity. What is left is hidden by something small, and is guessed from its sides.
Plane vote_backdrop(const Reel& reel, const View& view, std::span<const Point> camera,
                    std::span<const int> samples, bool noisy) {
  PixelVote ground(view.world.w, view.world.h);
  PixelVote any(view.world.w, view.world.h);
  FrameScan scan(reel);
  Plane bare;
  for (const int frame : samples) {
    scan.load(frame);
    const Point shift = camera[frame] - Point{view.world.x, view.world.y};
    bare = scan.pixels();
    any.cast(bare, shift);
    for (std::size_t i = 0; i < scan.runs().size(); ++i) {
      const Run& run = scan.runs()[i];
      if (scan.layer(i) == Layer::kGround) continue;
      std::memset(&bare.at(run.left, run.y), kClear, run.length());
    }
    ground.cast(bare, shift);
  }
  Plane plane(view.world.w, view.world.h);
  Plane detail = plane;
  for (std::size_t i = 0; i < plane.inks.size(); ++i) {
    if ((noisy ? 2 : 8) * ground.votes.inks[i] > any.votes.inks[i]) {
      plane.inks[i] = ground.leader.inks[i];
    } else if (noisy || 3 * any.lead.inks[i] > any.votes.inks[i]) {
      detail.inks[i] = any.leader.inks[i];
    }
  }
  add_scenery(detail, reel, view, noisy, plane);
  fill_gaps(plane);
  return plane;
}

/// Adds the blobs that are often at one place. Returns how often others pass over each ink.
InkCounts add_standing_blobs(const Reel& reel, std::span<const int> samples, Backdrop& backdrop) {
  const int often = static_cast<int>(samples.size()) / 3;
  Segmenter segmenter(reel);
  std::unordered_map<std::uint64_t, int> seen;
  std::vector<Fixture> standing;
  InkCounts trodden{};
  const Ink field = commonest_ink(backdrop.plane);
  for (const int frame : samples) {
    const Blobs found = segmenter.segment(frame, backdrop, backdrop.origin).figures;
    for (const Blob& blob : found.blobs) {
      const Point at{blob.box.x, blob.box.y};
      const int times = ++seen[mix(blob.hash, at)];
      // What is in the colour of the field is a gap in the scenery, and treads on nothing.
      if (times == 1 && found.runs[blob.first_run].ink != field)
        ++trodden[backdrop.plane.at(at.x + blob.box.w / 2, at.y + blob.box.h / 2)];
      if (times != often) continue;
      standing.push_back(
          make_fixture(found.picture_of(blob), at, Build::kFree, {reel.width, reel.height}));
    }
  }
  join_ladders(standing, {reel.width, reel.height});
  // The larger come first, so that a whole is preferred to a part of it.
  std::ranges::stable_sort(standing, std::greater(),
                           [](const Fixture& f) { return f.body.size(); });
  std::ranges::move(standing, std::back_inserter(backdrop.fixtures));
  return trodden;
}

}  // namespace

Fixture make_fixture(Plane picture, Point at, Build build, Point screen) {
  Fixture fixture{at, std::move(picture), build, {}, {}};
  const Plane& shape = fixture.picture;
  const int pixels = shape.width * shape.height;
  const int step = build == Build::kWall ? pixels / kWallProbes + 1 : 1;
  for (int i = 0; i < pixels; i += step) {
    const Point p{i % shape.width, i / shape.width};
    const Ink ink = shape.inks[i];
    if (ink == kClear) continue;
    fixture.body.push_back({(at.y + p.y) * screen.x + at.x + p.x, ink});
    if (build != Build::kFree) continue;
    for (const Point side : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
      const Point q = at + p + side;
      if (shape.peek(p.x + side.x, p.y + side.y) != kClear) continue;
      if (q.x < 0 || q.y < 0 || q.x >= screen.x || q.y >= screen.y) continue;
      fixture.rim.push_back({q.y * screen.x + q.x, ink});
    }
  }
  return fixture;
}

bool is_noisy(const Reel& reel, const View& view, std::span<const Point> camera) {
  const std::vector<int> samples = sample_frames(view, kNoiseSamples);
  const Backdrop rough{
      {view.world.x, view.world.y}, vote_backdrop(reel, view, camera, samples, false), {}, {}};
  Segmenter segmenter(reel);
  const auto specks_in = [](std::span<const Run> runs) {
    return std::ranges::count(runs, 1, &Run::length);
  };
  std::unordered_set<std::uint64_t> shapes;
  std::int64_t specks = 0;
  for (const int frame : samples) {
    const Blobs found = segmenter.segment(frame, rough, camera[frame]).figures;
    specks += specks_in(found.runs);
    for (const Blob& blob : found.blobs) {
      if (shapes.insert(blob.hash).second || blob.run_count < kNoiseRuns) continue;
      specks -= specks_in(std::span(found.runs).subspan(blob.first_run, blob.run_count));
    }
  }
  return (scrolls(reel, view) ? kScrollingPixelsPerSpeck : kPixelsPerSpeck) * specks >
         std::int64_t{reel.width} * reel.height * (std::ssize(samples) + 1);
}

Backdrop learn_backdrop(const Reel& reel, const View& view, std::span<const Point> camera,
                        bool noisy) {
  const std::vector<int> samples = sample_frames(view, kSamples);
  Backdrop backdrop{
      {view.world.x, view.world.y}, vote_backdrop(reel, view, camera, samples, noisy), {}, {}};
  if (noisy) backdrop.grain.emplace(*reel.palette);
  if (noisy || scrolls(reel, view) || view.frames.size() < kFixtureFrames) return backdrop;
  add_bricks(reel, samples, backdrop);
  add_walls(add_standing_blobs(reel, samples, backdrop), backdrop);
  return backdrop;
}

}  // namespace ludovec::tracking
