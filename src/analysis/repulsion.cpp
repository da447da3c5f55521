#include "analysis/repulsion.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace ludovec::analysis {
namespace {

constexpr std::uint32_t kGroupPoints = 64;
constexpr std::uint32_t kCellPoints = 6;
// A cell acts as one mass on a group if its diagonal is under this share of the way between them.
constexpr float kOpeningAngle = 0.6F;
constexpr unsigned kIndexBits = 32;
constexpr float kGridSide = 65535;

// Puts a 0 between each two of the low 16 bits.
std::uint64_t spread_bits(std::uint32_t value) {
  value = (value | value << 8U) & 0x00FF00FFU;
  value = (value | value << 4U) & 0x0F0F0F0FU;
  value = (value | value << 2U) & 0x33333333U;
  return (value | value << 1U) & 0x55555555U;
}

// By the upper halves. A comparison sort would cost more than the forces do.
void radix_sort(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare) {
  constexpr unsigned kDigitBits = 11;
  constexpr std::uint64_t kDigits = 1U << kDigitBits;
  spare.resize(keys.size());
  for (unsigned shift = kIndexBits; shift < 64; shift += kDigitBits) {
    std::array<std::uint32_t, kDigits> places{};
    for (const std::uint64_t key : keys) ++places[(key >> shift) % kDigits];
    std::uint32_t total = 0;
    for (std::uint32_t& place : places) total += std::exchange(place, total);
    for (const std::uint64_t key : keys) spare[places[(key >> shift) % kDigits]++] = key;
    keys.swap(spare);
  }
}

}  // namespace

void RepulsionTree::sort_points(std::span<const float> xs, std::span<const float> ys) {
  const auto [low_x, high_x] = std::ranges::minmax(xs);
  const auto [low_y, high_y] = std::ranges::minmax(ys);
  constexpr float kLeastSide = 1e-20F;
  const float scale = kGridSide / std::max({high_x - low_x, high_y - low_y, kLeastSide});
  keys_.resize(xs.size());
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const std::uint64_t code = spread_bits(static_cast<std::uint32_t>((xs[i] - low_x) * scale)) |
                               spread_bits(static_cast<std::uint32_t>((ys[i] - low_y) * scale))
                                   << 1U;
    keys_[i] = code << kIndexBits | i;
  }
  radix_sort(keys_, spare_);
  points_.resize(xs.size());
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const auto point = static_cast<std::uint32_t>(keys_[i]);
    points_[i] = {xs[point], ys[point], 1};
  }
}

void RepulsionTree::build(std::uint32_t first, std::uint32_t end, bool in_group) {
  const auto index = static_cast<std::uint32_t>(cells_.size());
  cells_.emplace_back();
  if (!in_group && end - first <= kGroupPoints) groups_.push_back(index);
  const Mass& any = points_[first];
  Cell cell{{}, any.x, any.y, any.x, any.y, 0, first, end, 0};
  const auto take_in = [&](const Mass& mass, float low_x, float low_y, float high_x, float high_y) {
    cell.mass = {cell.mass.x + mass.x * mass.count, cell.mass.y + mass.y * mass.count,
                 cell.mass.count + mass.count};
    cell.low_x = std::min(cell.low_x, low_x);
    cell.low_y = std::min(cell.low_y, low_y);
    cell.high_x = std::max(cell.high_x, high_x);
    cell.high_y = std::max(cell.high_y, high_y);
  };
  if (end - first <= kCellPoints) {
    for (const Mass& p : std::span(&points_[first], end - first)) take_in(p, p.x, p.y, p.x, p.y);
  } else {
    // At the highest bit in which the keys differ; equal places are parted by their indices.
    const std::uint64_t bit = std::bit_floor(keys_[first] ^ keys_[end - 1]);
    const auto middle = static_cast<std::uint32_t>(
        std::partition_point(keys_.begin() + first, keys_.begin() + end,
                             [&](std::uint64_t key) { return (key & bit) == 0; }) -
        keys_.begin());
    build(first, middle, end - first <= kGroupPoints);
    build(middle, end, end - first <= kGroupPoints);
    for (const std::uint32_t child : {index + 1, cells_[index + 1].next}) {
      const Cell& c = cells_[child];
      take_in(c.mass, c.low_x, c.low_y, c.high_x, c.high_y);
    }
  }
  cell.mass.x /= cell.mass.count;
  cell.mass.y /= cell.mass.count;
  const float width = cell.high_x - cell.low_x;
  const float height = cell.high_y - cell.low_y;
  cell.squared_size = width * width + height * height;
  cell.next = static_cast<std::uint32_t>(cells_.size());
  cells_[index] = cell;
}

void RepulsionTree::gather_masses(const Cell& group, std::vector<Mass>& masses) const {
  // q is flat within a distance of 1, so a tiny cell is one mass even to the points inside it.
  constexpr float kFlatWithin = 0.25F;
  masses.clear();
  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const float dx = cell.mass.x - std::min(std::max(cell.mass.x, group.low_x), group.high_x);
    const float dy = cell.mass.y - std::min(std::max(cell.mass.y, group.low_y), group.high_y);
    if (cell.squared_size < kOpeningAngle * kOpeningAngle * (kFlatWithin + dx * dx + dy * dy)) {
      masses.push_back(cell.mass);
      index = cell.next;
      continue;
    }
    if (cell.next == ++index) {
      masses.insert(masses.end(), points_.begin() + cell.first, points_.begin() + cell.end);
    }
  }
}

double RepulsionTree::push_group(const Cell& group, std::vector<Mass>& masses,
                                 std::span<Force> forces) const {
  gather_masses(group, masses);
  using Column = std::array<float, kGroupPoints>;
  Column xs{};
  Column ys{};
  Column force_x;
  Column force_y;
  Column q_sums;
  const std::uint32_t count = group.end - group.first;
  for (std::uint32_t i = 0; i < count; ++i) {
    xs[i] = points_[group.first + i].x;
    ys[i] = points_[group.first + i].y;
  }
  repulsion(xs.data(), ys.data(), padded_to_lanes(count), masses.data(), masses.size(),
            force_x.data(), force_y.data(), q_sums.data());
  double q_sum = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    forces[static_cast<std::uint32_t>(keys_[group.first + i])] = {force_x[i], force_y[i]};
    q_sum += q_sums[i] - 1;  // without the point's q with itself
  }
  return q_sum;
}

double RepulsionTree::push(std::span<const float> xs, std::span<const float> ys,
                           std::span<Force> forces) {
  sort_points(xs, ys);
  cells_.clear();
  groups_.clear();
  build(0, static_cast<std::uint32_t>(xs.size()), false);
  // Summed in a fixed order afterwards, so that threads do not change the picture.
  std::vector<double> q_sums(groups_.size());
#pragma omp parallel if (xs.size() >= kPointsWorthThreads)
  {
    std::vector<Mass> masses;
#pragma omp for schedule(dynamic, 16)
    for (std::size_t g = 0; g < groups_.size(); ++g) {
      q_sums[g] = push_group(cells_[groups_[g]], masses, forces);
    }
  }
  return std::accumulate(q_sums.begin(), q_sums.end(), 0.0);
}

}  // namespace ludovec::analysis
