#include "tracking/assignment.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace ludovec::tracking {
namespace {

/// The Hungarian method by shortest augmenting paths. Each row has a spare column of its own, of
/// no gain, which stands for staying unpaired.
class PathSolver {
 public:
  PathSolver(std::span<const Pairing> options, int rows, int columns)
      : options_(options),
        real_(columns),
        starts_(rows + 1),
        rows_(rows),
        columns_(columns + rows) {
    for (const Pairing& option : options) ++starts_[option.row + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  void add_row(int start) {
    reached_.clear();
    reach_from(start, 0);
    int column = settle_nearest();
    while (columns_[column].row != kUnpaired) {
      const Column& taken = columns_[column];
      reach_from(taken.row, taken.distance + rows_[taken.row].gain - taken.price);
      column = settle_nearest();
    }
    const int length = columns_[column].distance;
    for (const int c : reached_) {
      if (columns_[c].settled) columns_[c].price += length - columns_[c].distance;
      columns_[c].settled = false;
      columns_[c].distance = kFar;
    }
    while (column != kUnpaired) {
      Column& taken = columns_[column];
      taken.row = taken.from;
      rows_[taken.row].gain = taken.from_gain;
      std::swap(rows_[taken.row].column, column);
    }
  }

  [[nodiscard]] int column_of(int row) const {
    return rows_[row].column < real_ ? rows_[row].column : kUnpaired;
  }

 private:
  static constexpr int kFar = std::numeric_limits<int>::max();

  struct Row {
    int column = kUnpaired;
    int gain = 0;
  };
  struct Column {
    int row = kUnpaired;
    int price = 0;
    int distance = kFar;
    int from = 0;
    int from_gain = 0;
    bool settled = false;
  };

  void reach_from(int row, int distance) {
    const auto reach = [&](int c, int gain) {
      Column& column = columns_[c];
      if (column.settled || distance - gain + column.price >= column.distance) return;
      if (column.distance == kFar) reached_.push_back(c);
      column.distance = distance - gain + column.price;
      column.from = row;
      column.from_gain = gain;
    };
    for (int i = starts_[row]; i < starts_[row + 1]; ++i)
      reach(options_[i].column, options_[i].gain);
    reach(real_ + row, 0);
  }

  int settle_nearest() {
    const int nearest = *std::ranges::min_element(
        reached_, {}, [&](int c) { return columns_[c].settled ? kFar : columns_[c].distance; });
    columns_[nearest].settled = true;
    return nearest;
  }

  std::span<const Pairing> options_;
  int real_;
  std::vector<int> starts_;
  std::vector<Row> rows_;
  std::vector<Column> columns_;
  std::vector<int> reached_;
};

}  // namespace

std::vector<int> assign(std::span<const Pairing> options, int rows, int columns) {
  PathSolver solver(options, rows, columns);
  for (int row = 0; row < rows; ++row) solver.add_row(row);
  std::vector<int> chosen(rows);
  for (int row = 0; row < rows; ++row) chosen[row] = solver.column_of(row);
  return chosen;
}

}  // namespace ludovec::tracking
