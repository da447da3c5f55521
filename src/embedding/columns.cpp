#include "embedding/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "embedding/measure.h"
#include "io/text.h"
#include "ludovec/limits.h"
#include "vae/kernels.h"

namespace ludovec::embedding {
namespace {

constexpr std::size_t kIdColumns = 2;
constexpr std::size_t kSizeFields = 2;

struct FieldRange {
  int low;
  int high;
};

constexpr FieldRange range_of(Preset preset) {
  return preset == Preset::kDefault ? FieldRange{-limits::kEmbeddedValue, limits::kEmbeddedValue}
                                    : FieldRange{-100, 99};
}

EntityState seen_state(const EntityRow& row, int downscale) {
  return downscale == 1 ? row.state : downscaled(row.state, downscale);
}

[[noreturn]] void refuse_value(const EntityTable& table, std::size_t index, const StateField& field,
                               Preset preset, int downscale) {
  const EntityRow& row = table.rows[index];
  const auto [low, high] = range_of(preset);
  const std::string factor =
      preset == Preset::kDefault ? "" : fmt::format(" {}", smallest_paper_downscale(table));
  throw InputError(fmt::format(
      "row {} ({}): {} is {}, outside the {} preset's range of {} to {}; train with --downscale{}",
      index + 1, io::quote(table.games[row.game] + ":" + table.entities[row.entity]), field.name,
      row.state.*field.member, preset_name(preset), std::int64_t{low} * downscale,
      std::int64_t{high} * downscale, factor));
}

void check_shape(const EntityTable& table) {
  const std::size_t columns = table.behaviour_names.size();
  if (table.behaviour.size() != table.rows.size() * columns) {
    throw InputError(fmt::format("{} behaviour values do not fill {} rows of {} columns",
                                 table.behaviour.size(), table.rows.size(), columns));
  }
}

void check_behaviour(const EntityTable& table, std::size_t begin, std::size_t end) {
  const std::size_t columns = table.behaviour_names.size();
  const auto values = std::span(table.behaviour).subspan(begin * columns, (end - begin) * columns);
  const auto is_wild = [](float value) { return !(std::abs(value) <= limits::kEntityValue); };
  int wild = 0;  // This loop is vectorised, and a search is not.
  for (const float value : values) wild |= is_wild(value) ? 1 : 0;
  if (wild == 0) return;
  const std::size_t at = std::ranges::find_if(values, is_wild) - values.begin();
  throw InputError(fmt::format(
      "row {}: {} is {}, not a number within {} of 0", begin + at / columns + 1,
      io::quote(table.behaviour_names[at % columns]), values[at], limits::kEntityValue));
}

void check_rows(const EntityTable& table, Preset preset, int downscale, std::size_t begin,
                std::size_t end) {
  const auto [low, high] = range_of(preset);
  for (std::size_t i = begin; i < end; ++i) {
    const EntityRow& row = table.rows[i];
    if (static_cast<std::size_t>(row.game) >= table.games.size() ||
        static_cast<std::size_t>(row.entity) >= table.entities.size()) {
      throw InputError(
          fmt::format("row {}: its game or entity is not in the table's lists", i + 1));
    }
    const EntityState state = seen_state(row, downscale);
#pragma GCC unroll 6
    for (const StateField& field : kStateFields) {
      const int value = state.*field.member;
      if (value < low || value > high) refuse_value(table, i, field, preset, downscale);
    }
  }
  check_behaviour(table, begin, end);
}

}  // namespace

void check_table(const EntityTable& table, Preset preset, int downscale) {
  check_shape(table);
  check_rows(table, preset, downscale, 0, table.rows.size());
}

TableRows::TableRows(const Vocabulary& vocabulary, const EntityTable& table)
    : vocabulary_(vocabulary),
      table_(table),
      games_(table.games.size()),
      entities_(table.entities.size()),
      behaviour_(vocabulary.behaviour_names.size()),
      same_behaviour_(table.behaviour_names == vocabulary.behaviour_names) {
  check_shape(table);
  for (std::size_t i = 0; i < std::min(kStateSize, vocabulary.unit.size()); ++i) {
    per_unit_[i] = 1.0 / vocabulary.unit[i];
  }
  std::ranges::transform(table.games, games_.begin(),
                         [&](const std::string& game) { return vocabulary.game_index(game); });
  std::ranges::transform(table.entities, entities_.begin(),
                         [&](const std::string& name) { return vocabulary.entity_index(name); });
  std::ranges::transform(vocabulary.behaviour_names, behaviour_.begin(), [&](const auto& name) {
    return std::ranges::find(table.behaviour_names, name) - table.behaviour_names.begin();
  });
}

void TableRows::check(std::size_t begin, std::size_t end) const {
  check_rows(table_, vocabulary_.preset, vocabulary_.downscale, begin, end);
  // The rows after these come next, and can arrive from memory while the network runs.
  for (std::size_t row = end; row < std::min(2 * end - begin, count()); ++row) {
    __builtin_prefetch(&table_.rows[row]);
    __builtin_prefetch(table_.behaviour.data() + row * table_.behaviour_names.size());
  }
}

void TableRows::fetch(std::size_t first, vae::Window<std::int32_t> labels,
                      vae::View numbers) const {
  const auto rows = std::span(table_.rows).subspan(first, labels.rows);
  fetch_labels(rows, labels);
  if (vocabulary_.preset != Preset::kPaper) fetch_state(rows, numbers);
  if (!behaviour_.empty())
    fetch_behaviour(first, labels, numbers.band(kStateSize, behaviour_.size()));
}

void TableRows::fetch_labels(std::span<const EntityRow> rows,
                             vae::Window<std::int32_t> labels) const {
  const Preset preset = vocabulary_.preset;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const ClassId id = class_of(rows[row]);
    std::int32_t* out = labels.row(row);
    if (preset == Preset::kDefault) {
      out[0] = vocabulary_.class_index(id);
      continue;
    }
    out[0] = id.entity;
    out[1] = id.game;
    if (preset != Preset::kPaper) continue;
    const EntityState state = seen_state(rows[row], vocabulary_.downscale);
    for (std::size_t i = 0; i < kStateSize; ++i) {
      out[kIdColumns + i] = vocabulary_.value_index(i, state.*kStateFields[i].member);
    }
  }
}

void TableRows::fetch_state(std::span<const EntityRow> rows, vae::View numbers) const {
  std::vector<EntityRow> divided;
  if (vocabulary_.downscale > 1) {
    divided.assign(rows.begin(), rows.end());
    for (EntityRow& row : divided) row.state = seen_state(row, vocabulary_.downscale);
    rows = divided;
  }
  // Field by field, so that the inner loop has nothing to decide.
  const Preset preset = vocabulary_.preset;
  for (std::size_t i = 0; i < kStateSize; ++i) {
    const auto member = kStateFields[i].member;
    const double centre = vocabulary_.centre[i];
    const double per_unit = per_unit_[i];
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const double measure = measure_of(preset, i, rows[row].state.*member);
      numbers.row(row)[i] = static_cast<float>((measure - centre) * per_unit);
    }
  }
}

void TableRows::fetch_behaviour(std::size_t first, vae::Places classes, vae::View numbers) const {
  const float* centre = vocabulary_.centre.data() + kStateSize;
  const float* unit = vocabulary_.unit.data() + kStateSize;
  for (std::size_t row = 0; row < numbers.rows; ++row) {
    const float* values = table_.behaviour.data() + (first + row) * table_.behaviour_names.size();
    float* out = numbers.row(row);
    if (!same_behaviour_) {
      const std::int32_t known = *classes.row(row);
      const float* usual =
          known == vae::kNoLabel ? centre : vocabulary_.class_behaviour.row(known).data();
      for (std::size_t i = 0; i < numbers.columns; ++i) {
        out[i] = has_behaviour(i) ? values[behaviour_[i]] : usual[i];
      }
      values = out;
    }
#pragma omp simd
    for (std::size_t i = 0; i < numbers.columns; ++i) out[i] = (values[i] - centre[i]) / unit[i];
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
    const std::int64_t pixels =
        std::lround(std::clamp<double>(value, i < kSizeFields ? 0 : low, high)) *
        vocabulary.downscale;
    out.state.*kStateFields[i].member = static_cast<int>(
        std::clamp<std::int64_t>(pixels, -limits::kEntityValue, limits::kEntityValue));
  }
  const std::size_t columns = vocabulary.behaviour_names.size();
  for (std::size_t i = 0; i < columns; ++i) {
    table.behaviour[row * columns + i] = static_cast<float>(std::clamp<double>(
        unscaled(kStateSize + i), vocabulary.behaviour_low[i], vocabulary.behaviour_high[i]));
  }
}

}  // namespace ludovec::embedding
