// Reads a game file, which a person may have edited.
#include <fmt/format.h>

#include <algorithm>

#include "io/files.h"
#include "io/png.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/game.h"
#include "ludovec/limits.h"
#include "rules/json_node.h"
#include "rules/spelling.h"

namespace ludovec {
namespace rules {
namespace {

ClassBounds read_bounds(const JsonNode& node) {
  node.allow_only({"area", "at_edge", "most", "longest_life", "longest_absence"});
  ClassBounds bounds;
  if (const auto area = node.find("area")) bounds.area = area->box();
  if (const auto edge = node.find("at_edge"))
    bounds.at_edge = static_cast<AtEdge>(edge->one_of(kEdgeNames, "edge"));
  bounds.most = node.integer_or("most", 0);
  bounds.longest_life = node.integer_or("longest_life", 0);
  bounds.longest_absence = node.integer_or("longest_absence", 0);
  return bounds;
}

ClassProfile read_profile(const JsonNode& node) {
  ClassProfile profile;
  profile.player = node.flag("player");
  profile.formation = node.integer_or("formation", 0);
  if (const auto bounds = node.find("bounds")) profile.bounds = read_bounds(*bounds);
  for (std::size_t axis = 0; axis < kBeatNames.size(); ++axis) {
    for (const JsonNode& count : node.list(kBeatNames[axis], "count"))
      profile.beats[axis].push_back(count.integer());
  }
  if (const auto behaviour = node.find("behaviour")) {
    const std::vector<std::string> names = behaviour->keys();
    if (names.size() > limits::kTableColumns) behaviour->fail("too many measures");
    for (const std::string& name : names) profile.behaviour[name] = behaviour->at(name).number();
  }
  for (const JsonNode& group : node.list("states", "state")) {
    const Point size = group.at("size").point();
    const Point velocity = group.at("velocity").point();
    for (const Point at : group.at("positions").points()) {
      profile.states.push_back({size.x, size.y, velocity.x, velocity.y, at.x, at.y});
    }
  }
  return profile;
}

void check_version(const JsonNode& root, const io::Json& json) {
  if (!json.is_object() || !json.contains("format_version"))
    root.fail("not a game file: it has no 'format_version'");
  const int version = root.at("format_version").integer();
  if (version < 1) root.fail(fmt::format("there is no format version {}", version));
  if (version > kGameFormatVersion) {
    root.fail(fmt::format("format version {} is newer than this ludovec reads ({}); update ludovec",
                          version, kGameFormatVersion));
  }
}

class GameReader {
 public:
  GameReader() {
    for (const FactSpec& spec : fact_specs()) {
      for (const Axis axis : kAxes) {
        if (axis == Axis::kY && !spec.uses(FactSpec::kAxis)) continue;
        fact_names_.push_back(fact_name(facts_.emplace_back(Fact{spec.kind, axis})));
      }
    }
  }

  Game read(const JsonNode& root) {
    game_.name = root.at("name").text();
    game_.width = root.at("width").integer();
    game_.height = root.at("height").integer();
    for (const char* key : {"classes", "rules"}) std::ignore = root.at(key);
    for (const JsonNode& action : root.list("actions", "action"))
      game_.actions.push_back(action.text());
    for (const JsonNode& cls : root.list("classes", "class")) read_class(cls);
    for (const JsonNode& rule : root.list("rules", "rule")) game_.rules.push_back(read_rule(rule));
    if (const auto start = root.find("start")) read_start(*start);
    if (const auto background = root.find("background")) game_.background = read_image(*background);
    return std::move(game_);
  }

 private:
  Image read_image(const JsonNode& node) {
    Image image = io::decode_png_url(node.text(), node.place());
    pixels_ += std::ssize(image.pixels);
    if (pixels_ > limits::kGamePixels)
      node.fail(fmt::format("the pictures have over {} pixels in all", limits::kGamePixels));
    return image;
  }

  void read_class(const JsonNode& node) {
    if (game_.classes.size() == limits::kClasses)
      node.fail(fmt::format("the limit is {} classes", limits::kClasses));
    node.allow_only({"name", "hud", "player", "formation", "bounds", "beat_x", "beat_y",
                     "behaviour", "sprites", "states"});
    EntityClass cls{node.at("name").text(), node.flag("hud"), {}};
    for (const JsonNode& sprite : node.list("sprites", "sprite"))
      cls.sprites.push_back(read_image(sprite));
    class_names_.push_back(cls.name);
    game_.classes.push_back(std::move(cls));
    game_.profiles.push_back(read_profile(node));
  }

  [[nodiscard]] int class_or_none(const JsonNode& node, const std::string& key) const {
    const auto name = node.find(key);
    return name ? name->one_of(class_names_, "class") : kNoClass;
  }

  void read_start(const JsonNode& node) {
    node.allow_only({"clock", "entities"});
    game_.start.clock = node.integer_or("clock", 0);
    for (const JsonNode& entity : node.list("entities", "entity")) {
      entity.allow_only({"class", "box", "age", "sprite", "velocities"});
      const auto velocities = entity.find("velocities");
      game_.start.entities.push_back({entity.at("class").one_of(class_names_, "class"),
                                      entity.integer_or("sprite", -1), entity.at("box").box(),
                                      entity.integer_or("age", 0),
                                      velocities ? velocities->points() : std::vector<Point>()});
    }
  }

  [[nodiscard]] Fact read_fact(const JsonNode& node) const {
    Fact fact = facts_[node.at("fact").one_of(fact_names_, "fact")];
    fact.other = class_or_none(node, "class");
    fact.steps = node.integer_or("steps", 0);
    if (const auto button = node.find("button")) fact.button = io::upper_case(button->text());
    return fact;
  }

  [[nodiscard]] Condition read_condition(const JsonNode& node) const {
    node.allow_only({"fact", "class", "button", "steps", "is", "min", "max", "not"});
    Condition condition{read_fact(node), node.integer_or("min", Condition::kNoMin),
                        node.integer_or("max", Condition::kNoMax), node.flag("not")};
    const auto exact = node.find("is");
    if (exact.has_value() == (node.find("min") || node.find("max")))
      node.fail("give either 'is', or 'min' or 'max' or both");
    if (exact) condition.min = condition.max = exact->integer();
    return condition;
  }

  [[nodiscard]] Effect read_effect(const JsonNode& node, Aspect aspect) const {
    Effect effect;
    if (is_motion(aspect) && node.find("velocity")) {
      node.allow_only({"chance", "velocity", "sum"});
      effect.amount = node.at("velocity").integer();
    } else if (is_motion(aspect) && node.find("sum") && !node.find("fact")) {
      node.allow_only({"chance", "sum", "plus"});
      effect.amount = node.integer_or("plus", 0);
    } else if (is_motion(aspect)) {
      node.allow_only(
          {"chance", "velocity", "fact", "class", "button", "steps", "times", "plus", "sum"});
      effect.source = read_fact(node);
      effect.factor = node.number_or("times", 1);
      effect.amount = node.integer_or("plus", 0);
    } else if (aspect == Aspect::kSpawn) {
      node.allow_only({"chance", "at", "size"});
      effect.size = node.at("size").point();
      effect.at = node.at("at").point();
    } else if (aspect == Aspect::kLook) {
      node.allow_only({"chance", "size", "becomes"});
      if (const auto size = node.find("size")) effect.size = size->point();
      effect.becomes = class_or_none(node, "becomes");
    } else {
      node.allow_only({"chance"});
    }
    for (const JsonNode& term : node.list("sum", "term")) {
      term.allow_only({"fact", "class", "button", "steps", "times"});
      effect.terms.push_back({read_fact(term), term.number_or("times", 1)});
    }
    return effect;
  }

  [[nodiscard]] Rule read_rule(const JsonNode& node) const {
    node.allow_only({"class", "does", "parent", "detail", "support", "confidence", "borne_out",
                     "conditions", "outcomes"});
    Rule rule;
    rule.cls = node.at("class").one_of(class_names_, "class");
    rule.aspect = static_cast<Aspect>(node.at("does").one_of(kAspectNames, "aspect"));
    rule.parent = class_or_none(node, "parent");
    if (const auto support = node.find("support")) rule.support = support->long_integer();
    rule.detail = node.flag("detail");
    rule.confidence = node.number_or("confidence", 1);
    if (node.find("borne_out")) rule.borne_out = node.number_or("borne_out", 1);
    for (const JsonNode& condition : node.list("conditions", "condition"))
      rule.conditions.push_back(read_condition(condition));
    for (const JsonNode& outcome : node.list("outcomes", "outcome")) {
      rule.outcomes.push_back({read_effect(outcome, rule.aspect), outcome.number_or("chance", 1)});
    }
    if (rule.aspect == Aspect::kVanish && !node.find("outcomes")) rule.outcomes.emplace_back();
    return rule;
  }

  Game game_;
  std::vector<Fact> facts_;
  std::vector<std::string> fact_names_;
  std::vector<std::string> class_names_;
  std::int64_t pixels_ = 0;
};

}  // namespace
}  // namespace rules

Game game_from_json(std::string_view text, std::string_view source) {
  const io::Json json = io::parse_json(text, source);
  const rules::JsonNode root(json, std::string(source));
  rules::check_version(root, json);
  Game game = rules::GameReader().read(root);
  try {
    validate_game(game);
  } catch (const InputError& error) {
    root.fail(error.what());
  }
  return game;
}

Game load_game(const std::filesystem::path& path) {
  return game_from_json(io::read_text(path, limits::kJsonBytes), path.string());
}

}  // namespace ludovec
