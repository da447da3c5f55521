#include "tracking/segmenter.h"

#include <cstring>

namespace ludovec::tracking {

namespace {

constexpr int kGrainArea = 48;  // In noisy footage, nothing smaller can be trusted.
constexpr int kThreadClearance = 2;

}  // namespace

/// A fixture may be covered in part, but the ground never shows through it.
bool Segmenter::shows(const Fixture& fixture, const Plane& ground) const {
  const Ink* pixels = scan_.pixels().inks.data();
  std::size_t seen = 0;
  for (const auto [offset, ink] : fixture.body) {
    if (pixels[offset] == ink) {
      seen += static_cast<int>(fixture.build == Build::kWall || expected_.inks[offset] != ink);
    } else if (pixels[offset] == ground.inks[offset]) {
      return false;
    }
  }
  const auto grown = [&](Fixture::Probe probe) {
    return pixels[probe.offset] == probe.ink && expected_.inks[probe.offset] != probe.ink;
  };
  return 2 * seen >= fixture.body.size() && std::ranges::none_of(fixture.rim, grown);
}

bool Segmenter::is_beam(Box box) const {
  return (box.h <= 2 && 2 * box.w < expected_.width) ||
         (box.w <= 2 && 4 * box.h < 3 * expected_.height);
}

bool Segmenter::is_too_large(Box box) const {
  return !is_beam(box) &&
         is_vast({0, 0, box.w * 2 / 3, box.h * 2 / 3}, 0, {expected_.width, expected_.height});
}

bool Segmenter::cut_threads(const Blobs& found) {
  const auto is_strung = [&](const Blob& blob) {
    return is_too_large(blob.box) && blob.box.h > blob.box.w;
  };
  if (std::ranges::none_of(found.blobs, is_strung)) return false;
  const auto near = [](const Run& a, const Run& b) {
    return a.y == b.y && b.left - a.right <= kThreadClearance;
  };
  std::vector<Run> kept;
  for (std::size_t i = 0; i < figures_.size(); ++i) {
    const Run& run = figures_[i];
    const bool thread = run.length() == 1 && is_strung(found.blobs[regions_.label(i)]) &&
                        (i == 0 || !near(figures_[i - 1], run)) &&
                        (i + 1 == figures_.size() || !near(run, figures_[i + 1]));
    if (!thread) kept.push_back(run);
  }
  std::swap(kept, figures_);
  return figures_.size() < kept.size();
}

bool Segmenter::on_plain_ground(const Run& run) const {
  constexpr int kAround = 3;
  const Ink ground = expected_.at(run.left, run.y);
  for (int dy = -kAround; dy <= kAround; ++dy) {
    if (expected_.peek(run.left, run.y + dy) != ground) return false;
  }
  return true;
}

void Segmenter::append_unexpected(const Run& run, std::vector<Run>& runs) const {
  const Ink* expected = expected_.row(run.y);
  if (std::memcmp(expected + run.left, scan_.pixels().row(run.y) + run.left, run.length()) == 0) {
    return;
  }
  for (int x = run.left; x < run.right; ++x) {
    if (expected[x] == run.ink) continue;
    const int left = x;
    while (x < run.right && expected[x] != run.ink) ++x;
    runs.emplace_back(run.y, left, x, run.ink);
  }
}

Segments Segmenter::segment(int frame, const Backdrop& backdrop, Point camera) {
  scan_.load(frame);
  const Point corner = camera - backdrop.origin;
  for (int y = 0; y < expected_.height; ++y) {
    std::memcpy(expected_.row(y), backdrop.plane.row(corner.y + y) + corner.x, expected_.width);
  }
  Segments found;
  for (int f = 0; f < std::ssize(backdrop.fixtures); ++f) {
    const Fixture& fixture = backdrop.fixtures[f];
    if (!shows(fixture, backdrop.plane)) continue;
    found.fixtures.push_back(f);
    if (fixture.build == Build::kWall) continue;
    for (const auto [offset, ink] : fixture.body) expected_.inks[offset] = ink;
  }

  if (backdrop.grain) backdrop.grain->forgive(scan_.pixels(), expected_);

  figures_.clear();
  bulges_.clear();
  bool as_expected = false;
  for (std::size_t i = 0; i < scan_.runs().size(); ++i) {
    const Run& run = scan_.runs()[i];
    if (run.left == 0) {
      as_expected =
          std::memcmp(expected_.row(run.y), scan_.pixels().row(run.y), expected_.width) == 0;
    }
    if (as_expected || scan_.layer(i) == Layer::kHole) continue;
    const bool ground =
        scan_.layer(i) == Layer::kGround && !(is_beam(scan_.patch_box(i)) && on_plain_ground(run));
    append_unexpected(run, ground ? bulges_ : figures_);
  }
  found.figures = gather_blobs(figures_, regions_);
  if (!backdrop.grain && cut_threads(found.figures)) {
    found.figures = gather_blobs(figures_, regions_);
  }
  found.bulges = gather_blobs(bulges_, regions_);
  std::erase_if(found.figures.blobs, [&](const Blob& blob) {
    return (backdrop.grain && area_of(blob.box) < kGrainArea) || is_too_large(blob.box);
  });
  return found;
}

}  // namespace ludovec::tracking
