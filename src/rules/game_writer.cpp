// Writes a game file. The rules come first, since they are what a person opens it for.
#include <fmt/format.h>

#include <algorithm>

#include "io/files.h"
#include "io/png.h"
#include "ludovec/game.h"
#include "rules/json_text.h"
#include "rules/spelling.h"

namespace ludovec {
namespace rules {
namespace {

template <typename Number>
std::string number_member(std::string_view key, Number value) {
  return fmt::format("\"{}\": {}", key, value);
}

std::string text_member(std::string_view key, std::string_view text) {
  return json_member(key, json_string(text));
}

std::string point_member(std::string_view key, Point point) {
  return fmt::format("\"{}\": [{}, {}]", key, point.x, point.y);
}

std::string box_member(std::string_view key, Box box) {
  return fmt::format("\"{}\": [{}, {}, {}, {}]", key, box.x, box.y, box.w, box.h);
}

std::string numbers_member(std::string_view key, const std::vector<int>& numbers) {
  return fmt::format("\"{}\": [{}]", key, fmt::join(numbers, ","));
}

template <typename Range, typename ToJson>
JsonItems each_as_json(const Range& range, ToJson to_json) {
  JsonItems items;
  for (const auto& item : range) items.push_back(to_json(item));
  return items;
}

// States that differ only in position share one line.
JsonItems states_json(const std::vector<EntityState>& states) {
  JsonItems lines;
  for (auto first = states.begin(); first != states.end();) {
    const Point size = {first->size_x, first->size_y};
    const Point velocity = {first->velocity_x, first->velocity_y};
    std::vector<int> positions;
    for (; first != states.end() && Point{first->size_x, first->size_y} == size &&
           Point{first->velocity_x, first->velocity_y} == velocity;
         ++first) {
      positions.insert(positions.end(), {first->position_x, first->position_y});
    }
    lines.push_back(json_line({point_member("size", size), point_member("velocity", velocity),
                               numbers_member("positions", positions)},
                              "{}"));
  }
  return lines;
}

std::string bounds_json(const ClassBounds& bounds) {
  return json_line(
      {box_member("area", bounds.area),
       text_member("at_edge", kEdgeNames.at(static_cast<int>(bounds.at_edge))),
       number_member("most", bounds.most), number_member("longest_life", bounds.longest_life),
       number_member("longest_absence", bounds.longest_absence)},
      "{}");
}

std::string class_json(const EntityClass& cls, const ClassProfile& profile) {
  JsonItems items = {text_member("name", cls.name)};
  if (cls.hud) items.push_back(number_member("hud", true));
  if (profile.player) items.push_back(number_member("player", true));
  if (profile.formation != 0) items.push_back(number_member("formation", profile.formation));
  const JsonItems behaviour = each_as_json(profile.behaviour, [](const auto& measure) {
    return json_member(measure.first, fmt::to_string(measure.second));
  });
  const JsonItems sprites = each_as_json(
      cls.sprites, [](const Image& sprite) { return json_string(io::encode_png_url(sprite)); });
  items.push_back(json_member("bounds", bounds_json(profile.bounds)));
  for (const Axis axis : kAxes) {
    const std::vector<int>& beat = profile.beats[static_cast<int>(axis)];
    if (!beat.empty()) items.push_back(numbers_member(kBeatNames[static_cast<int>(axis)], beat));
  }
  items.push_back(json_member("behaviour", json_line(behaviour, "{}")));
  items.push_back(json_member("sprites", json_block(sprites, "[]")));
  items.push_back(json_member("states", json_block(states_json(profile.states), "[]")));
  return json_block(items, "{}");
}

class GameWriter {
 public:
  explicit GameWriter(const Game& game) : game_(game) {}

  [[nodiscard]] std::string text() const {
    JsonItems classes;
    for (std::size_t i = 0; i < game_.classes.size(); ++i) {
      classes.push_back(class_json(game_.classes[i], game_.profiles[i]));
    }
    const JsonItems rules =
        each_as_json(game_.rules, [&](const Rule& rule) { return rule_json(rule); });
    const JsonItems entities =
        each_as_json(game_.start.entities, [&](const auto& entity) { return start_json(entity); });
    const JsonItems start = {number_member("clock", game_.start.clock),
                             json_member("entities", json_block(entities, "[]"))};
    JsonItems items = {
        number_member("format_version", kGameFormatVersion),
        text_member("name", game_.name),
        number_member("width", game_.width),
        number_member("height", game_.height),
        json_member("actions", json_line(each_as_json(game_.actions, json_string), "[]")),
        json_member("rules", json_block(rules, "[]")),
        json_member("start", json_block(start, "{}")),
        json_member("classes", json_block(classes, "[]"))};
    if (!game_.background.empty())
      items.push_back(text_member("background", io::encode_png_url(game_.background)));
    return json_block(items, "{}") + "\n";
  }

 private:
  [[nodiscard]] std::string class_member(std::string_view key, int cls) const {
    return text_member(key, game_.classes[cls].name);
  }

  [[nodiscard]] JsonItems fact_members(const Fact& fact) const {
    JsonItems items = {text_member("fact", fact_name(fact))};
    if (fact.other != kNoClass) items.push_back(class_member("class", fact.other));
    if (!fact.button.empty()) items.push_back(text_member("button", fact.button));
    if (fact.steps != 0) items.push_back(number_member("steps", fact.steps));
    return items;
  }

  [[nodiscard]] std::string condition_json(const Condition& condition) const {
    JsonItems items = fact_members(condition.fact);
    if (condition.min == condition.max) {
      items.push_back(number_member("is", condition.min));
    } else {
      const bool has_max = condition.max != Condition::kNoMax;
      if (condition.min != Condition::kNoMin || !has_max) {  // The reader needs one of them.
        items.push_back(number_member("min", condition.min));
      }
      if (has_max) items.push_back(number_member("max", condition.max));
    }
    if (condition.negated) items.push_back(number_member("not", true));
    return json_line(items, "{}");
  }

  [[nodiscard]] std::string outcome_json(const Outcome& outcome, Aspect aspect) const {
    const Effect& effect = outcome.effect;
    JsonItems items;
    if (is_motion(aspect) && effect.factor == 0) {
      if (effect.amount != 0 || effect.terms.empty())
        items.push_back(number_member("velocity", effect.amount));
    } else if (is_motion(aspect)) {
      items = fact_members(effect.source);
      if (effect.factor != 1) items.push_back(number_member("times", effect.factor));
      if (effect.amount != 0) items.push_back(number_member("plus", effect.amount));
    } else if (aspect == Aspect::kSpawn) {
      items = {point_member("at", effect.at), point_member("size", effect.size)};
    } else if (aspect == Aspect::kLook) {
      if (effect.size != Point{}) items.push_back(point_member("size", effect.size));
      if (effect.becomes != kNoClass) items.push_back(class_member("becomes", effect.becomes));
    }
    if (is_motion(aspect) && !effect.terms.empty()) {
      const JsonItems terms = each_as_json(effect.terms, [&](const Term& term) {
        JsonItems members = fact_members(term.fact);
        members.push_back(number_member("times", term.factor));
        return json_line(members, "{}");
      });
      items.push_back(json_member("sum", json_line(terms, "[]")));
    }
    if (outcome.chance != 1) items.push_back(number_member("chance", outcome.chance));
    return json_line(items, "{}");
  }

  [[nodiscard]] std::string rule_json(const Rule& rule) const {
    const auto list = [](const JsonItems& items) {
      return items.size() > 1 ? json_block(items, "[]") : json_line(items, "[]");
    };
    JsonItems head = {class_member("class", rule.cls),
                      text_member("does", kAspectNames.at(static_cast<int>(rule.aspect)))};
    if (rule.parent != kNoClass) head.push_back(class_member("parent", rule.parent));
    if (rule.detail) head.push_back(number_member("detail", true));
    head.push_back(number_member("support", rule.support));
    head.push_back(number_member("confidence", rule.confidence));
    if (rule.borne_out) head.push_back(number_member("borne_out", *rule.borne_out));
    const JsonItems conditions =
        each_as_json(rule.conditions, [&](const Condition& test) { return condition_json(test); });
    const JsonItems outcomes = each_as_json(
        rule.outcomes, [&](const Outcome& outcome) { return outcome_json(outcome, rule.aspect); });
    return json_block(
        {fmt::to_string(fmt::join(head, ", ")), json_member("conditions", list(conditions)),
         json_member("outcomes", list(outcomes))},
        "{}");
  }

  [[nodiscard]] std::string start_json(const StartEntity& entity) const {
    JsonItems items = {class_member("class", entity.cls), box_member("box", entity.box),
                       number_member("age", entity.age)};
    if (entity.sprite >= 0) items.push_back(number_member("sprite", entity.sprite));
    std::vector<int> velocities;
    for (const Point velocity : entity.velocities)
      velocities.insert(velocities.end(), {velocity.x, velocity.y});
    if (!velocities.empty()) items.push_back(numbers_member("velocities", velocities));
    return json_line(items, "{}");
  }

  const Game& game_;
};

}  // namespace
}  // namespace rules

std::string game_to_json(const Game& game) {
  validate_game(game);
  return rules::GameWriter(game).text();
}

void save_game(const Game& game, const std::filesystem::path& path) {
  io::write_file(path, game_to_json(game));
}

}  // namespace ludovec
