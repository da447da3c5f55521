#include "analysis/integers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ludovec/limits.h"

namespace ludovec::analysis {
namespace {

std::map<std::string, int> number_labels(const std::vector<std::string>& labels) {
  const bool numbers = std::ranges::all_of(
      labels, [](const std::string& label) { return label_number(label).has_value(); });
  std::map<std::string, int> codes;
  for (const std::string& label : labels) {
    codes.emplace(label, numbers ? *label_number(label) : static_cast<int>(codes.size()));
  }
  return codes;
}

}  // namespace

std::optional<int> label_number(std::string_view label) {
  int number = 0;
  std::from_chars(label.data(), label.data() + label.size(), number);
  const bool small = number >= -limits::kEntityValue && number <= limits::kEntityValue;
  if (small && std::to_string(number) == label) return number;
  return std::nullopt;
}

IntegerCoder::IntegerCoder(const EntityTable& table)
    : entities_(number_labels(table.entities)), games_(number_labels(table.games)) {}

std::vector<IntegerRow> IntegerCoder::rows(const EntityTable& table) const {
  std::vector<IntegerRow> coded;
  coded.reserve(table.rows.size());
  for (const auto& [entity, state, game] : table.rows) {
    coded.push_back({entities_.at(table.entities[entity]), state.size_x, state.size_y,
                     state.velocity_x, state.velocity_y, state.position_x, state.position_y,
                     games_.at(table.games[game])});
  }
  return coded;
}

double jaccard_distance(const IntegerRow& a, const IntegerRow& b) {
  double different = 0;
  for (std::size_t i = 0; i < kFields; ++i) different += a[i] != b[i] ? 1 : 0;
  return different / kFields;
}

double euclidean_distance(const IntegerRow& a, const IntegerRow& b) {
  double sum = 0;
  for (std::size_t i = 0; i < kFields; ++i) {
    const double difference = static_cast<double>(a[i]) - b[i];
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

}  // namespace ludovec::analysis
