// A k-d tree whose leaves are scanned with SIMD. Queries go down it in groups of near ones, so that
// where the tree prunes little, as in 25 dimensions it may, a leaf is still read once for many.
#include "analysis/nearest.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/kernels.h"
#include "ludovec/error.h"

namespace ludovec::analysis {
namespace {

constexpr float kFarthest = std::numeric_limits<float>::infinity();
// Squares of differences of such values still fit a float.
constexpr float kLargestCoordinate = 1e15F;

struct SearchNode {
  std::size_t first = 0;  // into the tree's order; a multiple of kLeafSize
  std::size_t end = 0;
  std::size_t right = 0;  // the left child is the next node; 0 for a leaf
  std::vector<float> low;
  std::vector<float> high;

  // Squared distance from `point` to the box.
  [[nodiscard]] float gap(const float* point) const {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t k = 0; k < low.size(); ++k) {
      const float below = low[k] - point[k];
      const float above = point[k] - high[k];
      const float beyond = below > above ? below : above;
      const float outside = 0.5F * (beyond + std::abs(beyond));
      sum += outside * outside;
    }
    return sum;
  }
};

struct SearchTree {
  std::vector<std::size_t> order;
  std::vector<SearchNode> nodes;

  explicit SearchTree(const Matrix& points) : order(points.rows) {
    if (!std::ranges::all_of(points.values,
                             [](float v) { return std::abs(v) < kLargestCoordinate; })) {
      throw InputError("a vector holds a value that is not finite, or too large to compare");
    }
    std::iota(order.begin(), order.end(), 0);
    if (points.rows > 0) split(points, 0, points.rows);
  }

  void split(const Matrix& points, std::size_t first, std::size_t end) {
    SearchNode node{first, end, 0, std::vector(points.columns, kFarthest),
                    std::vector(points.columns, -kFarthest)};
    std::vector<double> sums(points.columns);
    std::vector<double> spreads(points.columns);
    for (std::size_t i = first; i < end; ++i) {
      const auto point = points.row(order[i]);
      for (std::size_t k = 0; k < point.size(); ++k) {
        node.low[k] = std::min(node.low[k], point[k]);
        node.high[k] = std::max(node.high[k], point[k]);
        sums[k] += point[k];
        spreads[k] += static_cast<double>(point[k]) * point[k];
      }
    }
    const std::size_t index = nodes.size();
    nodes.push_back(std::move(node));
    if (end - first <= kLeafSize) return;

    for (std::size_t k = 0; k < sums.size(); ++k) spreads[k] -= sums[k] * sums[k] / (end - first);
    const std::size_t axis = std::ranges::max_element(spreads) - spreads.begin();
    const std::size_t middle = first + (end - first + kLeafSize - 1) / kLeafSize / 2 * kLeafSize;
    std::ranges::nth_element(order.begin() + first, order.begin() + middle, order.begin() + end, {},
                             [&](std::size_t row) { return points.row(row)[axis]; });
    split(points, first, middle);
    nodes[index].right = nodes.size();
    split(points, middle, end);
  }
};

// The points in the tree's order, leaf by leaf, as leaf_distances() wants them.
std::vector<float> pack_leaves(const Matrix& points, const SearchTree& tree) {
  const std::size_t leaves = (points.rows + kLeafSize - 1) / kLeafSize;
  std::vector<float> packed(leaves * kLeafSize * points.columns, kFarthest);
  for (std::size_t i = 0; i < points.rows; ++i) {
    float* slot = &packed[(i - i % kLeafSize) * points.columns + i % kLeafSize];
    for (std::size_t k = 0; k < points.columns; ++k) {
      slot[k * kLeafSize] = points.row(tree.order[i])[k];
    }
  }
  return packed;
}

struct Query {
  const float* point = nullptr;
  float bound = kFarthest;  // nothing at this squared distance or beyond can be among the nearest
  std::vector<Found> found;

  void keep_nearest(std::size_t k) {
    std::ranges::nth_element(found, found.begin() + k - 1, {}, &Found::squared_distance);
    found.resize(k);
    bound = found.back().squared_distance;
  }
};

struct GroupSearch {
  const SearchTree& tree;
  const std::vector<float>& leaves;
  std::size_t k;
  std::vector<Query> queries;

  // `open` has a bit for each query that the node's parent was near enough to.
  void visit(std::size_t index, std::uint64_t open) {
    const SearchNode& node = tree.nodes[index];
    for (std::uint64_t left = open; left != 0; left &= left - 1) {
      const Query& query = queries[std::countr_zero(left)];
      if (node.gap(query.point) >= query.bound) open ^= left & -left;
    }
    if (open == 0) return;
    if (node.right == 0) {
      for (; open != 0; open &= open - 1) scan(node, queries[std::countr_zero(open)]);
      return;
    }
    const float* guide = queries[std::countr_zero(open)].point;
    const bool left_first = tree.nodes[index + 1].gap(guide) <= tree.nodes[node.right].gap(guide);
    visit(left_first ? index + 1 : node.right, open);
    visit(left_first ? node.right : index + 1, open);
  }

  void scan(const SearchNode& leaf, Query& query) const {
    const std::size_t dimensions = leaf.low.size();
    std::array<float, kLeafSize> distances;
    std::uint64_t below = leaf_distances(query.point, &leaves[leaf.first * dimensions], dimensions,
                                         query.bound, distances.data());
    for (; below != 0; below &= below - 1) {
      const int slot = std::countr_zero(below);
      query.found.push_back(
          {distances[slot], static_cast<std::int32_t>(tree.order[leaf.first + slot])});
    }
    if (query.found.size() > k + k / 2) query.keep_nearest(k);
  }
};

}  // namespace

std::vector<Found> find_nearest(const Matrix& points, const Matrix& queries, std::size_t k,
                                const Progress& progress) {
  constexpr std::size_t kNodesPerReport = 128;
  const SearchTree tree(points);
  const SearchTree groups(queries);
  const std::vector<float> leaves = pack_leaves(points, tree);
  std::vector<Found> result(queries.rows * k);
  const auto search_group = [&](const SearchNode& group) {
    const std::span rows(&groups.order[group.first], group.end - group.first);
    GroupSearch search{tree, leaves, k, {}};
    for (const std::size_t row : rows)
      search.queries.push_back({queries.row(row).data(), kFarthest, {}});
    search.visit(0, ~std::uint64_t{0} >> (kLeafSize - rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      std::ranges::sort(search.queries[i].found);
      std::copy_n(search.queries[i].found.begin(), k, &result[rows[i] * k]);
    }
  };
  for (std::size_t first = 0; first < groups.nodes.size(); first += kNodesPerReport) {
    report_progress(progress, "finding neighbours", first, std::ssize(groups.nodes));
    const std::size_t end = std::min(first + kNodesPerReport, groups.nodes.size());
#pragma omp parallel for schedule(dynamic) if (end > 1)
    for (std::size_t node = first; node < end; ++node) {
      if (groups.nodes[node].right == 0) search_group(groups.nodes[node]);
    }
  }
  return result;
}

std::vector<std::size_t> spatial_order(const Matrix& points) { return SearchTree(points).order; }

Matrix take_rows(const Matrix& matrix, std::span<const std::size_t> rows) {
  Matrix taken(rows.size(), matrix.columns);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::copy(matrix.row(rows[i]), taken.row(i).begin());
  }
  return taken;
}

double distance_between(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = static_cast<double>(a[i]) - b[i];
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

}  // namespace ludovec::analysis
