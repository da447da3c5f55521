// Pictures in palette indices, and the small geometry that all of tracking shares.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "ludovec/image.h"

namespace ludovec::tracking {

/// An index into the clip's palette.
using Ink = std::uint8_t;

/// No colour: a transparent pixel of a sprite, or an unknown one of a backdrop.
inline constexpr Ink kClear = 255;
inline constexpr int kInks = 256;

struct Plane {
  int width = 0;
  int height = 0;
  std::vector<Ink> inks;

  Plane() = default;
  Plane(int w, int h, Ink fill = kClear)
      : width(w), height(h), inks(static_cast<std::size_t>(w) * h, fill) {}

  Ink* row(int y) { return inks.data() + static_cast<std::size_t>(y) * width; }
  [[nodiscard]] const Ink* row(int y) const {
    return inks.data() + static_cast<std::size_t>(y) * width;
  }
  Ink& at(int x, int y) { return row(y)[x]; }
  [[nodiscard]] Ink at(int x, int y) const { return row(y)[x]; }

  /// As at(), but clear outside the plane.
  [[nodiscard]] Ink peek(int x, int y) const {
    return x < 0 || y < 0 || x >= width || y >= height ? kClear : at(x, y);
  }
};

/// Pixels of one ink in one row, from `left` up to, not including, `right`.
struct Run {
  std::int16_t y = 0;
  std::int16_t left = 0;
  std::int16_t right = 0;
  Ink ink = 0;

  Run() = default;
  Run(int row, int from, int to, Ink colour)
      : y(static_cast<std::int16_t>(row)),
        left(static_cast<std::int16_t>(from)),
        right(static_cast<std::int16_t>(to)),
        ink(colour) {}

  [[nodiscard]] int length() const { return right - left; }
  [[nodiscard]] Box box() const { return {left, y, length(), 1}; }
};

/// Appends the runs of the pixels of `plane` that are not clear, in reading order.
void append_runs(const Plane& plane, std::vector<Run>& runs);

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

/// The least box round both. A box without width counts as nothing.
inline Box enclose(Box a, Box b) {
  if (a.w == 0) return b;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.w, b.x + b.w) - x, std::max(a.y + a.h, b.y + b.h) - y};
}

inline std::int64_t area_of(Box box) { return std::int64_t{box.w} * box.h; }

inline std::int64_t shared_area(Box a, Box b) {
  const int w = std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x);
  const int h = std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y);
  return w > 0 && h > 0 ? std::int64_t{w} * h : 0;
}

/// Whether a box is long and thin enough to be a laser's.
inline bool is_ray(Box box) { return box.h <= 2 && box.w >= 16; }

/// Intersection over union.
inline double overlap(Box a, Box b) {
  const std::int64_t shared = shared_area(a, b);
  if (shared == 0) return 0;
  return static_cast<double>(shared) / static_cast<double>(area_of(a) + area_of(b) - shared);
}

/// The smaller of two sizes as a share of the larger.
inline double size_ratio(double a, double b) {
  return a == b ? 1.0 : std::min(a, b) / std::max(a, b);
}

inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
  return hash ^ (hash >> 29U);
}

/// One key for a thing at a place.
inline std::uint64_t mix(std::uint64_t hash, Point at) {
  return mix(mix(hash, 1), std::uint64_t{static_cast<std::uint32_t>(at.x)} << 32U |
                               static_cast<std::uint32_t>(at.y));
}

/// Disjoint sets of 0..n-1. A set's root is its least member.
class Sets {
 public:
  explicit Sets(std::size_t n = 0) { reset(n); }

  void reset(std::size_t n) {
    parent_.resize(n);
    std::iota(parent_.begin(), parent_.end(), 0);
  }
  int root(int i) {
    while (parent_[i] != i) i = parent_[i] = parent_[parent_[i]];
    return i;
  }
  /// A lesser member of the same set; or `i` itself, if it is the root.
  [[nodiscard]] int elder(int i) const { return parent_[i]; }
  /// Whether the two were apart.
  bool join(int a, int b) {
    a = root(a);
    b = root(b);
    parent_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<int> parent_;
};

/// The key with the most votes in a map from keys to counts; the first of equals.
template <typename Votes>
auto winner(const Votes& votes) {
  return *std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
}

/// The first `most` winners, best first.
template <typename Votes>
auto winners(Votes votes, std::size_t most) {
  std::vector<typename Votes::key_type> keys;
  while (!votes.empty() && keys.size() < most) votes.erase(keys.emplace_back(winner(votes).first));
  return keys;
}

}  // namespace ludovec::tracking
