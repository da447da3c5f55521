// Applies a game's rules to a world, and says what happens in the next step.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "ludovec/game.h"
#include "rules/world.h"

namespace ludovec::rules {

inline constexpr int kNoRule = -1;

/// Without dice, an event is called from this chance on. It lies under a half because a missed
/// event and a false alarm cost the same only where events are as common as their absence.
inline constexpr float kCallEventsFrom = 0.35F;

/// Whether a spawn is where it was called.
constexpr bool same_place(Box a, Box b) {
  constexpr int kTolerance = 4;
  return gap_between({a.x, a.y, 0, 0}, {b.x, b.y, 0, 0}) <= kTolerance;
}

/// What becomes of one entity.
struct Fate {
  Box box;
  int cls = 0;
  bool vanishes = false;
  std::array<int, 4> rules{};  ///< For each aspect but spawning, the first match or kNoRule.

  [[nodiscard]] int rule(Aspect aspect) const { return rules[static_cast<int>(aspect)]; }
};

/// A spawn rule whose conditions hold.
struct Birth {
  int rule = kNoRule;
  Point origin;  ///< The corner from which the rule's places are measured.
  Box box;
  bool happens = false;
};

struct Plan {
  std::vector<Fate> fates;  ///< For each entity of the world.
  std::vector<Birth> births;
};

/// A number in [0, 1) for a rule that fires for the entity with this index, or -1 for none.
/// Where there are no dice, the likeliest outcome is taken.
using Dice = std::function<float(const Rule& rule, int entity)>;

/// With details, those of vanishing and spawning take the place of their list's mechanics. Those of
/// motion come before the mechanics, which catch what they leave.
enum class Details : std::uint8_t { kWithout, kWith };

class Rulebook {
 public:
  /// `game` must outlive the rulebook, and its rules must stay as they are.
  Rulebook(const Game& game, Details details);

  /// The buttons that the rules name.
  [[nodiscard]] std::vector<std::string> buttons() const;

  /// Decides the player's move and tells the world, so that others can move along with it.
  void lead(World& world, const Dice& dice = {}) const;

  /// Leads, then decides everything else.
  void decide(World& world, Plan& plan, const Dice& dice = {}) const;

 private:
  using RuleList = std::vector<int>;
  struct ClassRules {
    std::array<RuleList, 4> own;
    std::vector<RuleList> children;  // a list for each class that spawns beside it
    bool player = false;
  };
  struct Turn {
    World& world;
    const Dice& dice;
    int index;  // of the subject, or -1
    [[nodiscard]] const Entity* subject() const {
      return index < 0 ? nullptr : &world.entity(index);
    }
  };

  [[nodiscard]] int first_match(const RuleList& list, const Turn& turn) const;
  [[nodiscard]] const Effect* choose(int rule, const Turn& turn) const;
  [[nodiscard]] int velocity(int rule, Axis axis, const Turn& turn) const;
  /// Notes the motion rules in `fate`. An entity that has led keeps the move that it then chose.
  [[nodiscard]] Point move(const Turn& turn, Fate& fate, bool has_led) const;
  [[nodiscard]] Fate fate(const Turn& turn) const;
  void spawn(const std::vector<RuleList>& lists, const Turn& turn, Point origin, Plan& plan) const;

  const Game* game_;
  std::vector<ClassRules> classes_;
  std::vector<RuleList> without_parent_;
};

}  // namespace ludovec::rules
