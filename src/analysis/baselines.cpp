#include "analysis/baselines.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <numeric>
#include <unordered_map>

#include "analysis/eigenvectors.h"
#include "analysis/nearest.h"

namespace ludovec::analysis {
namespace {

Matrix as_points(std::span<const IntegerRow> rows) {
  Matrix points(rows.size(), kFields);
  for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy(rows[i], points.row(i).begin());
  return points;
}

struct RowHash {
  std::size_t operator()(const IntegerRow& row) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(row.data()), sizeof(row)});
  }
};

IntegerRow without_fields(IntegerRow row, unsigned mask) {
  for (std::size_t field = 0; field < kFields; ++field) {
    if ((mask >> field & 1U) != 0) row[field] = 0;
  }
  return row;
}

// Gives each value that a field takes in the training rows a column of the one-hot row.
class OneHot {
 public:
  explicit OneHot(std::span<const IntegerRow> train) {
    for (const IntegerRow& row : train) {
      for (std::size_t field = 0; field < kFields; ++field) columns_[field].try_emplace(row[field]);
    }
    for (auto& of_field : columns_) {
      for (auto& [value, column] : of_field) column = width_++;
    }
  }

  [[nodiscard]] std::size_t width() const { return width_; }

  // A value that no training row has is orthogonal to every component, so it needs no column.
  [[nodiscard]] std::vector<std::size_t> ones(const IntegerRow& row) const {
    std::vector<std::size_t> found;
    for (std::size_t field = 0; field < kFields; ++field) {
      const auto entry = columns_[field].find(row[field]);
      if (entry != columns_[field].end()) found.push_back(entry->second);
    }
    return found;
  }

  [[nodiscard]] IntegerRow largest(std::span<const float> scores) const {
    IntegerRow row{};
    for (std::size_t field = 0; field < kFields; ++field) {
      const auto score = [&](const auto& entry) { return scores[entry.second]; };
      row[field] = std::ranges::max_element(columns_[field], {}, score)->first;
    }
    return row;
  }

 private:
  std::array<std::map<int, std::size_t>, kFields> columns_;
  std::size_t width_ = 0;
};

// The covariance of one-hot rows comes from counts of pairs; the rows are never spelled out.
Matrix one_hot_covariance(const OneHot& coding, std::span<const IntegerRow> train,
                          std::vector<float>& mean) {
  const std::size_t width = coding.width();
  std::vector<double> together(width * width);
  for (const IntegerRow& row : train) {
    const std::vector<std::size_t> ones = coding.ones(row);
    for (const std::size_t a : ones) {
      for (const std::size_t b : ones) together[a * width + b] += 1.0 / std::ssize(train);
    }
  }
  mean.resize(width);
  for (std::size_t a = 0; a < width; ++a) mean[a] = static_cast<float>(together[a * width + a]);
  Matrix covariance(width, width);
  for (std::size_t i = 0; i < together.size(); ++i) {
    covariance.values[i] = static_cast<float>(together[i]) - mean[i / width] * mean[i % width];
  }
  return covariance;
}

}  // namespace

std::vector<IntegerRow> nearest_euclidean(std::span<const IntegerRow> train,
                                          std::span<const IntegerRow> test) {
  std::vector<IntegerRow> answers;
  for (const Found& found : find_nearest(as_points(train), as_points(test), 1)) {
    answers.push_back(train[found.index]);
  }
  return answers;
}

// Rows that differ in n fields are equal once those are blanked. So a hash join for each choice of
// n fields, from 0 up, finds the nearest without comparing every pair.
std::vector<IntegerRow> nearest_jaccard(std::span<const IntegerRow> train,
                                        std::span<const IntegerRow> test) {
  constexpr double kUnmatched = std::numeric_limits<double>::infinity();
  std::vector<IntegerRow> answers(test.size());
  std::vector<double> distances(test.size(), kUnmatched);
  std::vector<std::size_t> pending(test.size());
  std::iota(pending.begin(), pending.end(), 0);

  const auto join = [&](unsigned mask) {
    std::unordered_multimap<IntegerRow, std::size_t, RowHash> waiting;
    for (const std::size_t i : pending) waiting.emplace(without_fields(test[i], mask), i);
    for (const IntegerRow& row : train) {
      for (auto [at, end] = waiting.equal_range(without_fields(row, mask)); at != end; ++at) {
        const double distance = euclidean_distance(row, test[at->second]);
        if (distance >= distances[at->second]) continue;
        distances[at->second] = distance;
        answers[at->second] = row;
      }
    }
  };
  for (int blanks = 0; blanks <= static_cast<int>(kFields) && !pending.empty(); ++blanks) {
    for (unsigned mask = 0; mask < 1U << kFields; ++mask) {
      if (std::popcount(mask) == blanks) join(mask);
    }
    std::erase_if(pending, [&](std::size_t i) { return distances[i] != kUnmatched; });
  }
  return answers;
}

std::vector<IntegerRow> pca_round_trip(std::span<const IntegerRow> train,
                                       std::span<const IntegerRow> test, std::size_t components) {
  const OneHot coding(train);
  std::vector<float> mean;
  const Matrix axes = leading_eigenvectors(one_hot_covariance(coding, train, mean), components);
  std::vector<float> offsets(axes.rows);
  for (std::size_t c = 0; c < axes.rows; ++c) {
    offsets[c] = std::inner_product(mean.begin(), mean.end(), axes.row(c).begin(), 0.0F);
  }

  std::vector<IntegerRow> answers;
  for (const IntegerRow& row : test) {
    const std::vector<std::size_t> ones = coding.ones(row);
    std::vector<float> scores = mean;
    for (std::size_t c = 0; c < axes.rows; ++c) {
      const auto axis = axes.row(c);
      float coordinate = -offsets[c];
      for (const std::size_t column : ones) coordinate += axis[column];
      for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += coordinate * axis[i];
    }
    answers.push_back(coding.largest(scores));
  }
  return answers;
}

}  // namespace ludovec::analysis
