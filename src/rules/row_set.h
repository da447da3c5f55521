// A set of rows of a fact table, as a bitset.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace ludovec::rules {

struct RowSet {
  static constexpr std::size_t kWordBits = 64;

  std::vector<std::uint64_t> words;

  RowSet() = default;
  explicit RowSet(std::size_t rows) : words((rows + kWordBits - 1) / kWordBits) {}

  void insert(std::size_t row) { words[row / kWordBits] |= std::uint64_t{1} << row % kWordBits; }
  [[nodiscard]] bool contains(std::size_t row) const {
    return (words[row / kWordBits] >> row % kWordBits & 1U) != 0;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) {
        visit(i * kWordBits + std::countr_zero(rest));
      }
    }
  }

  /// The rows of this set for which `keep` is true.
  template <typename Predicate>
  [[nodiscard]] RowSet where(Predicate keep) const {
    RowSet kept(words.size() * kWordBits);
    for_each([&](std::size_t row) {
      kept.words[row / kWordBits] |= std::uint64_t{keep(row)} << row % kWordBits;
    });
    return kept;
  }

  RowSet& operator&=(const RowSet& other) {
    for (std::size_t i = 0, n = words.size(); i < n; ++i) words[i] &= other.words[i];
    return *this;
  }
  RowSet& operator|=(const RowSet& other) {
    for (std::size_t i = 0, n = words.size(); i < n; ++i) words[i] |= other.words[i];
    return *this;
  }
  RowSet& operator-=(const RowSet& other) {
    for (std::size_t i = 0, n = words.size(); i < n; ++i) words[i] &= ~other.words[i];
    return *this;
  }
  friend RowSet operator&(RowSet a, const RowSet& b) { return std::move(a &= b); }
  friend RowSet operator|(RowSet a, const RowSet& b) { return std::move(a |= b); }
  friend RowSet operator-(RowSet a, const RowSet& b) { return std::move(a -= b); }
  bool operator==(const RowSet&) const = default;
};

}  // namespace ludovec::rules
