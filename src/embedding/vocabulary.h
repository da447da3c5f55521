// What a model knows of its training table: the labels, the values, and the scale of each number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "ludovec/embedding.h"
#include "random/random.h"
#include "vae/kernels.h"

namespace ludovec::embedding {

inline constexpr std::size_t kStateSize = kStateFields.size();

/// Indexes into a list of games and a list of entities.
struct ClassId {
  std::int32_t game = 0;
  std::int32_t entity = 0;
  auto operator<=>(const ClassId&) const = default;
};

struct Vocabulary {
  Preset preset = Preset::kDefault;
  int downscale = 1;  ///< All below is of rows that have been divided by this.
  std::vector<std::string> games;
  std::vector<std::string> entities;
  std::vector<ClassId> classes;
  /// For Preset::kPaper, each field's values in use, ascending.
  std::array<std::vector<int>, kStateSize> values;

  std::vector<std::string> behaviour_names;
  Matrix class_behaviour;  ///< Stands in where a table lacks a column.
  std::vector<float> behaviour_low;
  std::vector<float> behaviour_high;

  /// The network's numbers are (value - centre) / unit: the six fields, then the behaviour.
  std::vector<float> centre;
  std::vector<float> unit;

  /// To be called once the lists above are filled in.
  void build_index();

  /// Each of these gives vae::kNoLabel for what is not known.
  [[nodiscard]] std::int32_t game_index(const std::string& game) const;
  [[nodiscard]] std::int32_t entity_index(const std::string& entity) const;
  [[nodiscard]] std::int32_t class_index(ClassId id) const {
    return class_slots_[slot_of(id)].index;
  }
  [[nodiscard]] std::int32_t value_index(std::size_t field, int value) const;

  [[nodiscard]] std::vector<ClassName> class_names() const;

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::int32_t index = vae::kNoLabel;
  };

  /// The slot that holds this class, or else the empty one that would. Fibonacci hashing.
  [[nodiscard]] std::size_t slot_of(ClassId id) const {
    const auto key = std::bit_cast<std::uint64_t>(id);
    std::size_t slot = key * kSplitMixStep >> slot_shift_;
    while (class_slots_[slot].key != key && class_slots_[slot].index != vae::kNoLabel) {
      slot = (slot + 1) % class_slots_.size();
    }
    return slot;
  }

  std::unordered_map<std::string, std::int32_t> game_index_;
  std::unordered_map<std::string, std::int32_t> entity_index_;
  // Open addressing, since each row to embed looks its class up.
  std::vector<Slot> class_slots_;
  int slot_shift_ = 0;
};

/// `classes` are the table's, in order of game, then entity.
Vocabulary fit_vocabulary(const EntityTable& table, const std::vector<ClassRows>& classes,
                          Preset preset);

}  // namespace ludovec::embedding
