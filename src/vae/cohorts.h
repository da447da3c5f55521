// A softmax over all of very many labels would make each step cost as much as there are labels.
// Instead they take turns, in random cohorts, in a network that has room for one cohort.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "random/random.h"
#include "vae/network.h"

namespace ludovec::vae {

/// As Rows, it names each label by its seat in the cohort.
class Cohorts final : public Rows {
 public:
  /// `whole` has one label column, with more than `seats` values. It and `rows` must outlive this.
  Cohorts(Network& whole, const Rows& rows, std::span<const std::uint32_t> order, std::size_t seats,
          std::uint64_t seed);

  /// The network to train.
  Network& part() { return part_; }

  /// Writes what the seated cohort has learned to the whole network.
  void dismiss();
  /// Seats the next cohort, and gives those rows of `order` that are its own.
  std::vector<std::uint32_t> admit();

  [[nodiscard]] std::size_t count() const override { return rows_.count(); }
  void fetch(std::size_t first, Window<std::int32_t> labels, View numbers) const override;

 private:
  template <typename Visit>
  void for_each_weight(const Visit& visit);

  Network& whole_;
  Network part_;
  const Rows& rows_;
  Random random_;
  std::vector<std::vector<std::uint32_t>> rows_of_;  // By label.
  std::vector<std::uint32_t> queue_;                 // Labels that wait for their turn.
  std::vector<std::uint32_t> seated_;
  std::vector<std::int32_t> seat_of_;  // By label.
};

}  // namespace ludovec::vae
