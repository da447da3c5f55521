// Operations on whole entity tables.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <unordered_map>

#include "entities/builder.h"
#include "ludovec/entities.h"
#include "ludovec/error.h"

namespace ludovec {
namespace entities {
namespace {

constexpr int kPaperLowest = -100;
constexpr int kPaperHighest = 99;

int divide_outward(int value, int factor) {
  const int magnitude = value == 0 ? 0 : (std::abs(value) - 1) / factor + 1;
  return value < 0 ? -magnitude : magnitude;
}

int divide_down(int value, int factor) {
  return value < 0 ? divide_outward(value, factor) : value / factor;
}

bool fits_paper(const EntityState& state) {
  return std::ranges::all_of(kStateFields, [&](const StateField& field) {
    return state.*field.member >= kPaperLowest && state.*field.member <= kPaperHighest;
  });
}

std::vector<std::string> shared_behaviour(std::span<const EntityTable> tables) {
  const auto filled = std::ranges::find_if(tables, [](const auto& t) { return !t.rows.empty(); });
  if (filled == tables.end()) return {};
  std::vector<std::string> names = filled->behaviour_names;
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::any_of(tables, [&](const EntityTable& table) {
      return !table.rows.empty() && std::ranges::count(table.behaviour_names, name) == 0;
    });
  });
  return names;
}

}  // namespace
}  // namespace entities

EntityTable numbered_entities(std::span<const EntityRow> rows) {
  entities::TableBuilder builder;
  for (const EntityRow& row : rows) {
    builder.add(std::to_string(row.game), std::to_string(row.entity), row.state);
  }
  return std::move(builder).finish();
}

EntityTable select_rows(const EntityTable& table, std::span<const std::size_t> rows) {
  entities::TableBuilder builder(table.behaviour_names);
  for (const std::size_t row : rows) {
    if (row >= table.rows.size()) {
      throw InputError(fmt::format("no row {} in a table of {} rows", row, table.rows.size()));
    }
    builder.add(table, row);
  }
  return std::move(builder).finish();
}

EntityTable distinct_rows(const EntityTable& table) {
  std::vector<std::size_t> order(table.rows.size());
  std::iota(order.begin(), order.end(), 0);
  const auto row_at = [&](std::size_t i) -> const EntityRow& { return table.rows[i]; };
  std::ranges::stable_sort(order, {}, row_at);
  order.erase(std::ranges::unique(order, {}, row_at).begin(), order.end());
  std::ranges::sort(order);
  return select_rows(table, order);
}

EntityTable concatenate(std::span<const EntityTable> tables) {
  const std::vector<std::string> names = entities::shared_behaviour(tables);
  entities::TableBuilder builder(names);
  std::vector<float> values(names.size());
  std::vector<std::size_t> columns(names.size());
  for (const EntityTable& table : tables) {
    std::ranges::transform(names, columns.begin(), [&](const std::string& name) {
      return std::ranges::find(table.behaviour_names, name) - table.behaviour_names.begin();
    });
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      const auto all = entities::behaviour_of(table, i);
      std::ranges::transform(columns, values.begin(), [&](std::size_t c) { return all[c]; });
      const EntityRow& row = table.rows[i];
      builder.add(table.games[row.game], table.entities[row.entity], row.state, values);
    }
  }
  return std::move(builder).finish();
}

EntityState downscaled(const EntityState& state, int factor) {
  using entities::divide_down;
  using entities::divide_outward;
  return {divide_outward(state.size_x, factor),     divide_outward(state.size_y, factor),
          divide_outward(state.velocity_x, factor), divide_outward(state.velocity_y, factor),
          divide_down(state.position_x, factor),    divide_down(state.position_y, factor)};
}

EntityTable downscaled(EntityTable table, int factor) {
  if (factor < 1) throw InputError(fmt::format("cannot downscale by {}: the least is 1", factor));
  if (factor == 1) return table;
  for (EntityRow& row : table.rows) row.state = downscaled(row.state, factor);
  return table;
}

int smallest_paper_downscale(const EntityTable& table) {
  int factor = 1;
  for (const EntityRow& row : table.rows) {
    while (!entities::fits_paper(downscaled(row.state, factor))) ++factor;
  }
  return factor;
}

std::vector<ClassRows> classes_of(const EntityTable& table) {
  std::vector<ClassRows> classes;
  std::unordered_map<std::int64_t, std::size_t> index;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const EntityRow& row = table.rows[i];
    const std::int64_t key = (std::int64_t{row.game} << 32) + row.entity;
    const auto [found, added] = index.try_emplace(key, classes.size());
    if (added) classes.push_back({row.game, row.entity, {}});
    classes[found->second].rows.push_back(i);
  }
  return classes;
}

}  // namespace ludovec
