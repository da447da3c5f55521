#include "tracking/regions.h"

#include <cstring>
#include <utility>

namespace ludovec::tracking {
namespace {

constexpr int kCrumbGap = 2;  // Clear pixels that may lie between the pieces of a sprite.

/// Whether two pieces that lie close are two things, as in a tight formation.
bool stand_apart(const Regions::Region& a, const Regions::Region& b, bool identical) {
  if (identical) return a.box.h >= 2 && a.area >= (a.box.w == 1 ? 12 : 2);
  const auto substantial = [](const Regions::Region& piece) {
    return piece.area >= 12 && piece.box.w >= 3 && piece.box.h >= 3;
  };
  const bool stacked = a.box.x < b.box.x + b.box.w && b.box.x < a.box.x + a.box.w;
  const bool same_size = a.box.w == b.box.w && a.box.h == b.box.h;
  const bool wings = same_size && a.area == b.area && a.box.y == b.box.y;
  return substantial(a) && substantial(b) && !wings && (same_size || !stacked);
}

std::uint64_t hash_run(std::uint64_t hash, const Run& run, Point corner) {
  const auto y = static_cast<std::uint64_t>(run.y - corner.y);
  const auto x = static_cast<std::uint64_t>(run.left - corner.x);
  return mix(hash, y << 40U | x << 24U | static_cast<std::uint64_t>(run.length()) << 8U | run.ink);
}

}  // namespace

bool is_vast(Box box, int area, Point screen) {
  // Small screens are not allowed to make ordinary sprites look vast.
  const int width = std::max(screen.x, 100);
  const int height = std::max(screen.y, 100);
  return 10 * box.w > 3 * width || 10 * box.h > 3 * height || 30 * area > width * height;
}

void Regions::start(std::span<const Run> runs) {
  sets_.reset(runs.size());
  row_starts_.clear();
  for (int i = 0; i < std::ssize(runs); ++i) {
    while (std::ssize(row_starts_) <= runs[i].y) row_starts_.push_back(i);
  }
  row_starts_.push_back(static_cast<int>(runs.size()));
}

/// Visits each pair of runs that are `rise` rows apart, with fewer than `reach` columns between.
template <typename Visit>
void Regions::for_neighbours(std::span<const Run> runs, int rise, int reach, Visit visit) const {
  for (int y = rise; y + 1 < std::ssize(row_starts_); ++y) {
    int first = row_starts_[y - rise];
    const int end = row_starts_[y - rise + 1];
    for (int i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
      while (first < end && runs[first].right + reach <= runs[i].left) ++first;
      for (int j = first; j < std::min(end, i) && runs[j].left < runs[i].right + reach; ++j) {
        visit(j, i);
      }
    }
  }
}

void Regions::number(std::span<const Run> runs) {
  labels_.resize(runs.size());
  regions_.clear();
  for (int i = 0; i < std::ssize(runs); ++i) {
    const Run run = runs[i];
    const int elder = sets_.elder(i);
    if (elder == i) {
      labels_[i] = static_cast<int>(regions_.size());
      regions_.push_back({{run.left, run.y, run.right, run.y + 1}, run.length()});
      continue;
    }
    // Until all runs are in, a box's size holds its far corner.
    Region& region = regions_[labels_[i] = labels_[elder]];
    region.box.x = std::min<int>(region.box.x, run.left);
    region.box.w = std::max<int>(region.box.w, run.right);
    region.box.h = run.y + 1;
    region.area += run.length();
  }
  for (Region& region : regions_) {
    region.box.w -= region.box.x;
    region.box.h -= region.box.y;
  }
}

void Regions::find_patches(std::span<const Run> runs) {
  start(runs);
  for_neighbours(runs, 1, 0, [&](int a, int b) {
    if (runs[a].ink == runs[b].ink) sets_.join(a, b);
  });
  number(runs);
}

void Regions::join_within(std::span<const Run> runs, int reach) {
  start(runs);
  for (int rise = 0; rise <= reach; ++rise) {
    for_neighbours(runs, rise, reach, [&](int a, int b) { sets_.join(a, b); });
  }
  number(runs);
}

void Regions::find_pieces(std::span<const Run> runs) { join_within(runs, 1); }

void Regions::find_masonry(std::span<const Run> runs) { join_within(runs, kCrumbGap + 1); }

void Regions::find_blobs(std::span<const Run> runs) {
  find_pieces(runs);
  hashes_.assign(regions_.size(), 1);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    hashes_[labels_[i]] = hash_run(hashes_[labels_[i]], runs[i], {of(i).box.x, of(i).box.y});
  }
  for (int rise = 0; rise <= kCrumbGap + 1; ++rise) {
    for_neighbours(runs, rise, kCrumbGap + 1, [&](int a, int b) {
      if (labels_[a] == labels_[b]) return;
      if (!stand_apart(of(a), of(b), hashes_[labels_[a]] == hashes_[labels_[b]])) sets_.join(a, b);
    });
  }
  number(runs);
}

Plane Blobs::picture_of(const Blob& blob) const {
  Plane picture(blob.box.w, blob.box.h);
  for (const Run& run : std::span(runs).subspan(blob.first_run, blob.run_count)) {
    std::memset(&picture.at(run.left - blob.box.x, run.y - blob.box.y), run.ink, run.length());
  }
  return picture;
}

std::uint64_t hash_runs(std::span<const Run> runs, Point corner) {
  std::uint64_t hash = 1;
  for (const Run& run : runs) hash = hash_run(hash, run, corner);
  return hash;
}

Blobs gather_blobs(std::span<const Run> runs, Regions& regions) {
  regions.find_blobs(runs);
  return blobs_of(runs, regions);
}

Blobs blobs_of(std::span<const Run> runs, const Regions& regions) {
  Blobs found{std::vector<Blob>(regions.all().size()), std::vector<Run>(runs.size())};
  for (std::size_t i = 0; i < runs.size(); ++i) ++found.blobs[regions.label(i)].run_count;
  int next = 0;
  for (Blob& blob : found.blobs) {
    blob.first_run = next;
    next += std::exchange(blob.run_count, 0);
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Blob& blob = found.blobs[regions.label(i)];
    found.runs[blob.first_run + blob.run_count++] = runs[i];
  }
  for (std::size_t b = 0; b < found.blobs.size(); ++b) {
    Blob& blob = found.blobs[b];
    blob.box = regions.all()[b].box;
    blob.hash = hash_runs(std::span(found.runs).subspan(blob.first_run, blob.run_count),
                          {blob.box.x, blob.box.y});
  }
  return found;
}

}  // namespace ludovec::tracking
