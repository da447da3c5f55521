// What a game must satisfy before anything runs it, whether it was read, edited or built in code.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/game.h"
#include "ludovec/limits.h"
#include "rules/spelling.h"

namespace ludovec {
namespace {

constexpr std::size_t kMostStartVelocities = 1024;

bool is_coordinate(int value) {
  return value >= -limits::kCoordinate && value <= limits::kCoordinate;
}
bool is_point(Point point) { return is_coordinate(point.x) && is_coordinate(point.y); }
bool is_size(Point size) { return is_point(size) && size.x >= 0 && size.y >= 0; }
bool is_share(float value) { return value >= 0 && value <= 1; }
bool is_duration(int steps) { return steps >= 0 && steps <= limits::kFrames; }
bool is_whole_image(const Image& image) {
  return image.width >= 0 && image.height >= 0 &&
         std::ssize(image.pixels) == 1LL * image.width * image.height;
}

class GameChecker {
 public:
  explicit GameChecker(const Game& game) : game_(game) {}

  void run() {
    constexpr int kLongestSide = 2 * limits::kCoordinate;
    require(game_.width > 0 && game_.height > 0 && game_.width <= kLongestSide &&
                game_.height <= kLongestSide,
            "the width and the height must lie in 1..{}", kLongestSide);
    require(game_.classes.size() <= limits::kClasses, "more than {} classes", limits::kClasses);
    require(game_.rules.size() <= limits::kRules, "more than {} rules", limits::kRules);
    require(game_.profiles.size() == game_.classes.size(), "each class needs a profile");
    require(is_whole_image(game_.background), "the background lacks pixels");
    require(game_.start.entities.size() <= limits::kEntitiesPerFrame,
            "more than {} entities at the start", limits::kEntitiesPerFrame);
    require(game_.start.clock >= 0, "the start's clock is negative");
    std::set<std::string> names;
    for (std::size_t i = 0; i < game_.classes.size(); ++i) {
      place_ = fmt::format("class {}: ", io::quote(game_.classes[i].name));
      require(names.insert(game_.classes[i].name).second, "two classes have this name");
      require(std::ranges::all_of(game_.classes[i].sprites, is_whole_image),
              "a sprite lacks pixels");
      check_profile(game_.profiles[i]);
    }
    for (std::size_t i = 0; i < game_.start.entities.size(); ++i) {
      place_ = fmt::format("start entity {}: ", i + 1);
      check_start(game_.start.entities[i]);
    }
    for (std::size_t i = 0; i < game_.rules.size(); ++i) {
      place_ = fmt::format("rule {}: ", i + 1);
      check_rule(game_.rules[i]);
    }
  }

 private:
  template <typename... Values>
  void require(bool sound, fmt::format_string<Values...> fault, Values&&... values) const {
    if (!sound) throw InputError(place_ + fmt::format(fault, std::forward<Values>(values)...));
  }

  void check_class(int cls) const {
    require(cls >= 0 && cls < std::ssize(game_.classes), "there is no class number {}", cls);
  }

  void check_profile(const ClassProfile& profile) const {
    const ClassBounds& bounds = profile.bounds;
    const Box area = bounds.area;
    require(is_point({area.x, area.y}) && is_size({area.w / 4, area.h / 4}),
            "its area is out of range");
    require(
        bounds.most >= 0 && is_duration(bounds.longest_life) && is_duration(bounds.longest_absence),
        "a bound is out of range");
    require(profile.formation >= 0, "its formation is negative");
    for (const std::vector<int>& beat : profile.beats) {
      require(beat.empty() || (beat.size() == kClockPeriod && std::ranges::min(beat) >= 0),
              "a beat needs {} counts, none negative", kClockPeriod);
    }
    for (const auto& [name, value] : profile.behaviour) {
      require(std::isfinite(value), "its behaviour {} is not a number", io::quote(name));
    }
  }

  void check_start(const StartEntity& entity) const {
    check_class(entity.cls);
    require(is_point({entity.box.x, entity.box.y}) && is_size({entity.box.w, entity.box.h}),
            "its box is out of range");
    require(is_duration(entity.age), "its age is out of range");
    require(entity.sprite >= -1 && entity.sprite <= INT16_MAX, "its sprite is out of range");
    require(entity.velocities.size() <= kMostStartVelocities, "more than {} velocities",
            kMostStartVelocities);
    for (const Point velocity : entity.velocities) {
      require(is_point({velocity.x / 4, velocity.y / 4}), "a velocity is out of range");
    }
  }

  void check_fact(const Fact& fact, bool has_subject) const {
    using rules::FactSpec;
    require(
        static_cast<std::size_t>(fact.kind) < rules::fact_specs().size() && fact.axis <= Axis::kY,
        "a fact is of no known kind");
    const FactSpec& spec = rules::spec_of(fact.kind);
    const std::string name = rules::fact_name(fact);
    require(has_subject || !spec.uses(FactSpec::kSubject),
            "'{}' is a fact about an entity, and this rule has no parent", name);
    require(spec.uses(FactSpec::kOther) == (fact.other != kNoClass), "'{}' {} class", name,
            spec.uses(FactSpec::kOther) ? "needs a" : "takes no");
    require(spec.uses(FactSpec::kButton) != fact.button.empty(), "'{}' {} button", name,
            spec.uses(FactSpec::kButton) ? "needs a" : "takes no");
    require(spec.max_steps > 0 || fact.steps == 0, "'{}' takes no steps", name);
    require(fact.steps >= spec.min_steps && fact.steps <= spec.max_steps,
            "the steps of '{}' must lie in {}..{}", name, spec.min_steps, spec.max_steps);
  }

  void check_factor(float factor) const {
    require(std::abs(factor) <= limits::kEffectFactor, "a factor must lie within {}",
            limits::kEffectFactor);
  }

  void check_outcome(const Outcome& outcome, bool has_subject) const {
    const Effect& effect = outcome.effect;
    check_fact(effect.source, has_subject);
    require(is_share(outcome.chance), "a chance must lie in 0..1");
    check_factor(effect.factor);
    for (const Term& term : effect.terms) {
      check_fact(term.fact, has_subject);
      check_factor(term.factor);
    }
    require(is_coordinate(effect.amount / 4) && is_point({effect.at.x / 2, effect.at.y / 2}) &&
                is_size(effect.size),
            "a velocity, a place or a size is out of range");
  }

  void check_rule(const Rule& rule) const {
    for_each_class(rule, [&](int cls) { check_class(cls); });
    require(rule.aspect <= Aspect::kSpawn, "it does nothing known");
    require(rule.aspect == Aspect::kSpawn || rule.parent == kNoClass, "only a spawn has a parent");
    require(!rule.outcomes.empty(), "it has no outcome");
    require(rule.support >= 0 && is_share(rule.confidence) && is_share(rule.borne_out.value_or(0)),
            "its support or confidence is out of range");
    const bool has_subject = rule.aspect != Aspect::kSpawn || rule.parent != kNoClass;
    for (const Condition& condition : rule.conditions) {
      check_fact(condition.fact, has_subject);
      require(condition.min <= condition.max, "min {} is above max {}", condition.min,
              condition.max);
    }
    for (const Outcome& outcome : rule.outcomes) check_outcome(outcome, has_subject);
  }

  const Game& game_;
  std::string place_;
};

}  // namespace

void validate_game(const Game& game) { GameChecker(game).run(); }

}  // namespace ludovec
