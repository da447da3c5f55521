#include "rules/places.h"

#include "rules/count_simd.h"
#include "rules/rulebook.h"

namespace ludovec::rules {

BirthPlaces::BirthPlaces(const FactTable& table, const BirthSource& source) {
  std::map<std::pair<int, int>, Box> by_parent;
  for (const SeenBirth& birth : source.births)
    by_parent[{birth.clip, birth.parent_row}] = birth.box;
  born_ = table.rows.where([&](std::size_t row) {
    const auto found = by_parent.find({table.transitions[row].clip, table.transitions[row].row});
    if (found != by_parent.end()) boxes_[row] = found->second;
    return found != by_parent.end();
  });
}

std::vector<Place> BirthPlaces::places(const RowSet& rows) const {
  constexpr std::size_t kMaxPlaces = 10;
  std::vector<Box> boxes;
  (rows & born_).for_each([&](std::size_t row) { boxes.push_back(boxes_.at(row)); });
  return common_places(std::move(boxes), kMaxPlaces);
}

std::vector<ListRule> BirthPlaces::split(const ConditionIndex& index, const RowSet& rows,
                                         const ListOptions& options) const {
  const RowSet births = rows & born_;
  std::vector<Choice> choices;
  for (const Place& place : places(births)) {
    choices.emplace_back().right =
        births.where([&](std::size_t row) { return same_place(place.box, boxes_.at(row)); });
  }
  return choices.size() < 2 ? std::vector<ListRule>(1)
                            : learn_list(index, births, choices, 0, options);
}

std::vector<Outcome> BirthPlaces::outcomes(const RowSet& rows) const {
  const auto total = static_cast<float>(count_bits((rows & born_).words));
  std::vector<Outcome> result;
  for (const auto& [box, count] : places(rows)) {
    Outcome& outcome = result.emplace_back();
    outcome.effect.size = {box.w, box.h};
    outcome.effect.at = {box.x, box.y};
    outcome.chance = static_cast<float>(count) / total;
  }
  return result;
}

}  // namespace ludovec::rules
