#include "embedding/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/text.h"
#include "vae/kernels.h"

namespace ludovec::embedding {
namespace {

using entities::kStateFields;

constexpr std::size_t kIdColumns = 2;
constexpr std::size_t kSizeFields = 2;

struct FieldRange {
  int low;
  int high;
};

constexpr FieldRange range_of(Preset preset) {
  return preset == Preset::kDefault ? FieldRange{-kLargestField, kLargestField}
                                    : FieldRange{-100, 99};
}

[[noreturn]] void refuse_value(const EntityTable& table, std::size_t index,
                               const entities::StateField& field, Preset preset) {
  const EntityRow& row = table.rows[index];
  const auto [low, high] = range_of(preset);
  const std::string factor =
      preset == Preset::kDefault ? "" : fmt::format(" {}", smallest_paper_downscale(table));
  throw InputError(fmt::format(
      "row {} ({}): {} is {}, outside the {} preset's range of {} to {}; use --downscale{}",
      index + 1, io::quote(table.games[row.game] + ":" + table.entities[row.entity]), field.name,
      row.state.*field.member, preset_name(preset), low, high, factor));
}

void check_behaviour(const EntityTable& table) {
  const std::size_t columns = table.behaviour_names.size();
  if (table.behaviour.size() != table.rows.size() * columns) {
    throw InputError(fmt::format("{} behaviour values do not fill {} rows of {} columns",
                                 table.behaviour.size(), table.rows.size(), columns));
  }
  const auto is_wild = [](float value) { return !(std::abs(value) <= entities::kLargestValue); };
  // Counting is vectorised, and searching is not.
  if (std::count_if(table.behaviour.begin(), table.behaviour.end(), is_wild) == 0) return;
  const std::size_t at = std::ranges::find_if(table.behaviour, is_wild) - table.behaviour.begin();
  throw InputError(fmt::format("row {}: {} is {}, not a number within {} of 0", at / columns + 1,
                               io::quote(table.behaviour_names[at % columns]), table.behaviour[at],
                               entities::kLargestValue));
}

}  // namespace

void check_table(const EntityTable& table, Preset preset) {
  const auto [low, high] = range_of(preset);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const EntityRow& row = table.rows[i];
    if (static_cast<std::size_t>(row.game) >= table.games.size() ||
        static_cast<std::size_t>(row.entity) >= table.entities.size()) {
      throw InputError(
          fmt::format("row {}: its game or entity is not in the table's lists", i + 1));
    }
    for (const entities::StateField& field : kStateFields) {
      const int value = row.state.*field.member;
      if (value < low || value > high) refuse_value(table, i, field, preset);
    }
  }
  check_behaviour(table);
}

TableRows::TableRows(const Vocabulary& vocabulary, const EntityTable& table)
    : vocabulary_(vocabulary),
      table_(table),
      games_(table.games.size()),
      entities_(table.entities.size()),
      behaviour_(vocabulary.behaviour_names.size()) {
  std::ranges::transform(table.games, games_.begin(),
                         [&](const std::string& game) { return vocabulary.game_index(game); });
  std::ranges::transform(table.entities, entities_.begin(),
                         [&](const std::string& name) { return vocabulary.entity_index(name); });
  std::ranges::transform(vocabulary.behaviour_names, behaviour_.begin(), [&](const auto& name) {
    return std::ranges::find(table.behaviour_names, name) - table.behaviour_names.begin();
  });
}

void TableRows::fetch(std::size_t row, std::span<std::int32_t> labels,
                      std::span<float> numbers) const {
  const EntityState& state = table_.rows[row].state;
  const ClassId id = class_of(table_.rows[row]);
  const Preset preset = vocabulary_.preset;
  if (preset == Preset::kDefault) {
    labels[0] = vocabulary_.class_index(id);
    fetch_behaviour(row, labels[0], numbers.subspan(kStateSize));
  } else {
    labels[0] = id.entity;
    labels[1] = id.game;
  }
  for (std::size_t i = 0; i < kStateSize; ++i) {
    const int value = state.*kStateFields[i].member;
    if (preset == Preset::kPaper) {
      labels[kIdColumns + i] = vocabulary_.value_index(i, value);
    } else {
      numbers[i] = static_cast<float>((measure_of(preset, i, value) - vocabulary_.centre[i]) /
                                      vocabulary_.unit[i]);
    }
  }
}

void TableRows::fetch_behaviour(std::size_t row, std::int32_t known_class,
                                std::span<float> numbers) const {
  const float* given = table_.behaviour.data() + row * table_.behaviour_names.size();
  const float* centre = vocabulary_.centre.data() + kStateSize;
  const float* unit = vocabulary_.unit.data() + kStateSize;
  const float* usual =
      known_class == vae::kNoLabel ? centre : vocabulary_.class_behaviour.row(known_class).data();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = ((has_behaviour(i) ? given[behaviour_[i]] : usual[i]) - centre[i]) / unit[i];
  }
}

void store_row(const Vocabulary& vocabulary, std::span<const std::int32_t> labels,
               std::span<const float> numbers, EntityTable& table, std::size_t row) {
  const Preset preset = vocabulary.preset;
  const auto unscaled = [&](std::size_t i) {
    return static_cast<double>(numbers[i]) * vocabulary.unit[i] + vocabulary.centre[i];
  };
  const ClassId id = preset == Preset::kDefault ? vocabulary.classes[labels[0]]
                                                : ClassId{.game = labels[1], .entity = labels[0]};
  EntityRow& out = table.rows[row];
  out.game = id.game;
  out.entity = id.entity;
  const auto [low, high] = range_of(preset);
  for (std::size_t i = 0; i < kStateSize; ++i) {
    const double value = preset == Preset::kPaper ? vocabulary.values[i][labels[kIdColumns + i]]
                                                  : value_of(preset, i, unscaled(i));
    out.state.*kStateFields[i].member =
        static_cast<int>(std::lround(std::clamp<double>(value, i < kSizeFields ? 0 : low, high)));
  }
  const std::size_t columns = vocabulary.behaviour_names.size();
  for (std::size_t i = 0; i < columns; ++i) {
    table.behaviour[row * columns + i] = static_cast<float>(std::clamp<double>(
        unscaled(kStateSize + i), vocabulary.behaviour_low[i], vocabulary.behaviour_high[i]));
  }
}

}  // namespace ludovec::embedding
