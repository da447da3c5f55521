// What a model knows of its training table: the labels, the values, and the scale of each number.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "ludovec/embedding.h"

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
  [[nodiscard]] std::int32_t class_index(ClassId id) const;
  [[nodiscard]] std::int32_t value_index(std::size_t field, int value) const;

  [[nodiscard]] std::vector<ClassName> class_names() const;

 private:
  std::unordered_map<std::string, std::int32_t> game_index_;
  std::unordered_map<std::string, std::int32_t> entity_index_;
  std::unordered_map<std::uint64_t, std::int32_t> class_index_;
};

/// `classes` are the table's, in order of game, then entity.
Vocabulary fit_vocabulary(const EntityTable& table, const std::vector<ClassRows>& classes,
                          Preset preset);

}  // namespace ludovec::embedding
