#include "embedding/vocabulary.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <set>

#include "embedding/measure.h"

namespace ludovec::embedding {
namespace {

// A field that hardly varies in training may well vary later, so its unit has a floor.
constexpr double kLeastLogUnit = 0.5;
constexpr double kLeastPixelUnit = 8;
constexpr float kPaperNumericUnit = 20;  // Keeps -100..99 within vae::kNumberLimit.
constexpr float kWidestBehaviour = 2;
constexpr std::size_t kSlotsPerClass = 4;

std::int32_t look_up(const std::unordered_map<std::string, std::int32_t>& map,
                     const std::string& key) {
  const auto found = map.find(key);
  return found == map.end() ? vae::kNoLabel : found->second;
}

// Appends the labels that classes use to `used`, and gives each label's index there.
std::vector<std::int32_t> keep_used(const std::vector<std::string>& labels,
                                    const std::vector<ClassRows>& classes,
                                    std::int32_t ClassRows::*column,
                                    std::vector<std::string>& used) {
  std::vector<std::int32_t> index(labels.size(), vae::kNoLabel);
  for (const ClassRows& group : classes) index[group.*column] = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (index[i] == vae::kNoLabel) continue;
    index[i] = static_cast<std::int32_t>(used.size());
    used.push_back(labels[i]);
  }
  return index;
}

void fit_values(const EntityTable& table, Vocabulary& vocabulary) {
  for (std::size_t field = 0; field < kStateSize; ++field) {
    std::set<int> seen;
    for (const EntityRow& row : table.rows) {
      seen.insert(row.state.*kStateFields[field].member);
    }
    vocabulary.values[field].assign(seen.begin(), seen.end());
  }
}

void fit_state_scale(const EntityTable& table, Vocabulary& vocabulary) {
  const auto count = static_cast<double>(table.rows.size());
  for (std::size_t field = 0; field < kStateSize; ++field) {
    double sum = 0;
    double squares = 0;
    for (const EntityRow& row : table.rows) {
      const double measure =
          measure_of(Preset::kDefault, field, row.state.*kStateFields[field].member);
      sum += measure;
      squares += measure * measure;
    }
    const double mean = sum / count;
    const double least = field < kFirstPosition ? kLeastLogUnit : kLeastPixelUnit;
    vocabulary.centre.push_back(static_cast<float>(mean));
    vocabulary.unit.push_back(
        static_cast<float>(std::sqrt(std::max(squares / count - mean * mean, least * least))));
  }
}

// The columns come weighted against each other, so they share one unit: 1, unless they are large.
void fit_behaviour(const EntityTable& table, const std::vector<ClassRows>& classes,
                   Vocabulary& vocabulary) {
  const std::size_t columns = table.behaviour_names.size();
  vocabulary.behaviour_names = table.behaviour_names;
  vocabulary.class_behaviour = Matrix(classes.size(), columns);
  auto& low = vocabulary.behaviour_low;
  auto& high = vocabulary.behaviour_high;
  low.assign(columns, std::numeric_limits<float>::max());
  high.assign(columns, std::numeric_limits<float>::lowest());
  std::vector<double> centre(columns);
  for (std::size_t c = 0; c < classes.size(); ++c) {
    std::vector<double> sums(columns);
    for (const std::size_t row : classes[c].rows) {
      for (std::size_t i = 0; i < columns; ++i) {
        const float value = table.behaviour[row * columns + i];
        sums[i] += value;
        low[i] = std::min(low[i], value);
        high[i] = std::max(high[i], value);
      }
    }
    for (std::size_t i = 0; i < columns; ++i) {
      const double mean = sums[i] / static_cast<double>(classes[c].rows.size());
      vocabulary.class_behaviour.row(c)[i] = static_cast<float>(mean);
      centre[i] += mean / static_cast<double>(classes.size());
    }
  }
  float unit = 1;
  for (std::size_t i = 0; i < columns; ++i) {
    unit = std::max(unit, (high[i] - low[i]) / kWidestBehaviour);
  }
  vocabulary.centre.insert(vocabulary.centre.end(), centre.begin(), centre.end());
  vocabulary.unit.insert(vocabulary.unit.end(), columns, unit);
}

}  // namespace

void Vocabulary::build_index() {
  for (std::size_t i = 0; i < games.size(); ++i) game_index_.emplace(games[i], i);
  for (std::size_t i = 0; i < entities.size(); ++i) entity_index_.emplace(entities[i], i);
  class_slots_.resize(std::bit_ceil(kSlotsPerClass * classes.size()));
  slot_shift_ = std::countl_zero(class_slots_.size() - 1);
  for (std::int32_t i = 0; i < std::ssize(classes); ++i) {
    class_slots_[slot_of(classes[i])] = {std::bit_cast<std::uint64_t>(classes[i]), i};
  }
}

std::int32_t Vocabulary::game_index(const std::string& game) const {
  return look_up(game_index_, game);
}

std::int32_t Vocabulary::entity_index(const std::string& entity) const {
  return look_up(entity_index_, entity);
}

std::int32_t Vocabulary::value_index(std::size_t field, int value) const {
  const auto found = std::ranges::lower_bound(values[field], value);
  if (found == values[field].end() || *found != value) return vae::kNoLabel;
  return static_cast<std::int32_t>(found - values[field].begin());
}

std::vector<ClassName> Vocabulary::class_names() const {
  std::vector<ClassName> names;
  names.reserve(classes.size());
  for (const ClassId id : classes) names.push_back({games[id.game], entities[id.entity]});
  return names;
}

Vocabulary fit_vocabulary(const EntityTable& table, const std::vector<ClassRows>& classes,
                          Preset preset) {
  Vocabulary vocabulary;
  vocabulary.preset = preset;
  const auto games = keep_used(table.games, classes, &ClassRows::game, vocabulary.games);
  const auto labels = keep_used(table.entities, classes, &ClassRows::entity, vocabulary.entities);
  for (const ClassRows& group : classes) {
    vocabulary.classes.push_back({games[group.game], labels[group.entity]});
  }
  vocabulary.class_behaviour = Matrix(classes.size(), 0);
  if (preset == Preset::kDefault) {
    fit_state_scale(table, vocabulary);
    fit_behaviour(table, classes, vocabulary);
  } else if (preset == Preset::kPaper) {
    fit_values(table, vocabulary);
  } else {
    vocabulary.centre.assign(kStateSize, 0);
    vocabulary.unit.assign(kStateSize, kPaperNumericUnit);
  }
  vocabulary.build_index();
  return vocabulary;
}

}  // namespace ludovec::embedding
