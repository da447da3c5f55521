// An entity table as the VAE's labels and numbers, and back.
//
// | Preset        | Labels                       | Numbers                   |
// | default       | class                        | six fields, behaviour     |
// | paper         | entity, game, the six fields |                           |
// | paper-numeric | entity, game                 | six fields                |
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "embedding/vocabulary.h"
#include "vae/schema.h"

namespace ludovec::embedding {

/// Throws InputError for a table that is malformed, or has a value that the preset cannot hold.
void check_table(const EntityTable& table, Preset preset, int downscale);

/// Both arguments must outlive this.
class TableRows final : public vae::Rows {
 public:
  TableRows(const Vocabulary& vocabulary, const EntityTable& table);

  [[nodiscard]] std::size_t count() const override { return table_.rows.size(); }
  void check(std::size_t begin, std::size_t end) const override;
  void fetch(std::size_t first, vae::Window<std::int32_t> labels, vae::View numbers) const override;

  /// In the vocabulary's terms; vae::kNoLabel for a label that it lacks.
  [[nodiscard]] ClassId class_of(const EntityRow& row) const {
    return {games_[row.game], entities_[row.entity]};
  }
  /// Whether the table has this behaviour column of the vocabulary.
  [[nodiscard]] bool has_behaviour(std::size_t column) const {
    return behaviour_[column] < table_.behaviour_names.size();
  }

 private:
  void fetch_labels(std::span<const EntityRow> rows, vae::Window<std::int32_t> labels) const;
  void fetch_state(std::span<const EntityRow> rows, vae::View numbers) const;
  void fetch_behaviour(std::size_t first, vae::Places classes, vae::View numbers) const;

  const Vocabulary& vocabulary_;
  const EntityTable& table_;
  std::vector<std::int32_t> games_;
  std::vector<std::int32_t> entities_;
  std::vector<std::size_t> behaviour_;
  bool same_behaviour_;
  std::array<double, kStateSize> per_unit_{};
};

/// Fills in one row of a table that has the vocabulary's labels and behaviour columns.
void store_row(const Vocabulary& vocabulary, std::span<const std::int32_t> labels,
               std::span<const float> numbers, EntityTable& table, std::size_t row);

}  // namespace ludovec::embedding
