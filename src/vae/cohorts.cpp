#include "vae/cohorts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ludovec::vae {
namespace {

Schema cohort_schema(Schema schema, std::size_t seats) {
  // Each rival in the cohort stands for this many in all.
  schema.softmax_margin =
      std::log(static_cast<float>(schema.labels[0]) / static_cast<float>(seats));
  schema.labels = {seats};
  return schema;
}

}  // namespace

Cohorts::Cohorts(Network& whole, const Rows& rows, std::span<const std::uint32_t> order,
                 std::size_t seats, std::uint64_t seed)
    : whole_(whole),
      part_(cohort_schema(whole.schema, seats)),
      rows_(rows),
      random_(~seed, 2),
      rows_of_(whole.schema.labels[0]),
      seated_(seats),
      seat_of_(rows_of_.size()) {
  part_.anchor = whole.anchor;
  Grid numbers(1, whole.schema.numbers());
  for (const std::uint32_t row : order) {
    std::int32_t label = 0;
    rows.fetch(row, {&label, 1, 1}, numbers.view());
    rows_of_[label].push_back(row);
  }
}

// Calls visit(weight of the whole, its copy in the part).
template <typename Visit>
void Cohorts::for_each_weight(const Visit& visit) {
  const auto visit_run = [&](float* whole, float* part, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) visit(whole[i], part[i]);
  };
  for (std::size_t layer = 0; layer < kLayerCount; ++layer) {
    for (const auto member : {&Layer::weights, &Layer::table, &Layer::bias}) {
      Grid& whole = whole_.layers[layer].*member;
      Grid& part = part_.layers[layer].*member;
      for (std::size_t row = 0; row < part.rows(); ++row) {
        float* source = whole.row(member == &Layer::table ? seated_[row] : row);
        if (layer != kDecoderOutput) {
          visit_run(source, part.row(row), part.columns());
          continue;
        }
        for (std::size_t seat = 0; seat < seated_.size(); ++seat)
          visit(source[seated_[seat]], part.row(row)[seat]);
        visit_run(source + whole_.schema.number_output(),
                  part.row(row) + part_.schema.number_output(), part_.schema.numbers());
      }
    }
  }
}

void Cohorts::dismiss() {
  for_each_weight([](float& whole, float part) { whole = part; });
}

std::vector<std::uint32_t> Cohorts::admit() {
  // The few labels that are left over miss one turn.
  if (queue_.size() < seated_.size()) {
    queue_.resize(rows_of_.size());
    std::iota(queue_.begin(), queue_.end(), 0);
  }
  for (std::uint32_t& label : seated_) {
    label = std::exchange(queue_[random_.below(queue_.size())], queue_.back());
    queue_.pop_back();
  }
  std::ranges::sort(seated_);
  for_each_weight([](float whole, float& part) { part = whole; });
  std::vector<std::uint32_t> order;
  for (std::int32_t seat = 0; const std::uint32_t label : seated_) {
    seat_of_[label] = seat++;
    order.insert(order.end(), rows_of_[label].begin(), rows_of_[label].end());
  }
  return order;
}

void Cohorts::fetch(std::size_t first, Window<std::int32_t> labels, View numbers) const {
  rows_.fetch(first, labels, numbers);
  for (std::size_t row = 0; row < labels.rows; ++row) *labels.row(row) = seat_of_[*labels.row(row)];
}

}  // namespace ludovec::vae
