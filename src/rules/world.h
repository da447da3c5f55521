// The present frame with all that facts need of the past. It never holds anything of the future.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ludovec/game.h"
#include "rules/clock.h"
#include "rules/geometry.h"
#include "rules/history.h"

namespace ludovec::rules {

struct Entity {
  int cls = 0;
  Box box;
  int age = 0;
  int since_resize = 0;
  Point next;  ///< The velocity it is expected to have: its rhythm, or what its rules decided.
  std::array<MotionHistory, 2> motion;

  [[nodiscard]] const MotionHistory& on(Axis axis) const { return motion[static_cast<int>(axis)]; }
  [[nodiscard]] Point velocity() const { return {motion[0].velocity(), motion[1].velocity()}; }
};

/// An entity of the coming frame.
struct Entrant {
  int cls = 0;
  Box box;
  int previous = -1;  ///< Its index in the present frame, or -1 if it is new.
};

/// Backwards and forwards along x, then along y.
inline constexpr std::array<std::string_view, 4> kStickButtons = {"LEFT", "RIGHT", "UP", "DOWN"};

struct ButtonState {
  static constexpr int kMemory = 32;

  std::string name;
  std::uint32_t history = 0;  ///< Bit k: held k steps ago.
  int held_for = 0;
};

/// Queries fill caches, so a world belongs to one thread.
class World {
 public:
  /// `game` must outlive the world. One class more than it has stands for any that it does not
  /// know.
  /// The stick's directions are followed besides `buttons`.
  World(const Game& game, const std::vector<std::string>& buttons);

  /// Forgets everything, as at a cut.
  void restart(std::span<const Entrant> entities);
  void advance(std::span<const Entrant> entities);
  /// Gives a new entity the past that it had in the start state.
  void recall(int index, const StartEntity& start);
  /// Says what is held from this frame to the next. Once for each frame.
  void press(const std::string& action);
  /// Without this, the count is inferred from the beats.
  void set_clock(int count) { clock_.set(count); }
  /// Without this, the scroll is taken to be the commonest velocity.
  void set_scroll(Point scroll) { scroll_ = scroll; }
  void set_next(int index, Point velocity) { pool_[slots_[index]].next = velocity; }
  /// The x move of the entity whose rules are being tried.
  void set_coming_x(int velocity) { coming_x_ = velocity; }

  [[nodiscard]] int coming_x() const { return coming_x_; }
  [[nodiscard]] int size() const { return static_cast<int>(slots_.size()); }
  [[nodiscard]] const Entity& entity(int index) const { return pool_[slots_[index]]; }
  [[nodiscard]] int count(int cls) const { return static_cast<int>(classes_[cls].members.size()); }
  [[nodiscard]] int since_spawn(int cls) const { return since(classes_[cls].spawned_at); }
  [[nodiscard]] int since_vanish(int cls) const { return since(classes_[cls].vanished_at); }
  [[nodiscard]] Point launch(int cls) const { return classes_[cls].launch; }
  [[nodiscard]] int clock() const { return clock_.count(); }
  /// Null for a class that the game does not know.
  [[nodiscard]] const ClassProfile* profile(int cls) const { return classes_[cls].profile; }
  [[nodiscard]] int stick(Axis axis, int steps_ago) const;
  [[nodiscard]] int stick_for(Axis axis) const { return along(stick_for_, axis); }
  [[nodiscard]] Point scroll() const;
  [[nodiscard]] const ButtonState* button(const std::string& name) const;

  /// The box round a class that is present, and round all that march with it.
  [[nodiscard]] Box formation_box(int cls) const;
  /// The nearest entity of `cls` other than `subject`, or null.
  [[nodiscard]] const Entity* nearest(const Entity& subject, int cls) const;
  /// The least gap to an entity of `cls` during the next step, if all keep their rhythms.
  [[nodiscard]] int gap_ahead(const Entity& subject, int cls) const;

  /// The gap that one more move would leave to the first entity of `cls` in its path.
  [[nodiscard]] int clearance(const Entity& subject, int cls, Axis axis) const;

 private:
  static constexpr std::int64_t kLongAgo = -kFar;

  struct Member {
    Box box;
    Point rhythm;
    int slot;
  };
  struct ClassState {
    mutable std::vector<Member> members;
    mutable int reach = -1;  // once sorted by x: the most that a member's width and speed add up to
    mutable std::optional<Box> formation_box;
    const ClassProfile* profile = nullptr;
    int formation = 0;
    Point launch;  // the first velocity of the latest member
    std::int64_t spawned_at = kLongAgo;
    std::int64_t vanished_at = kLongAgo;
  };
  struct NearestCache {
    const Entity* subject = nullptr;
    int cls = kNoClass;
    const Entity* found = nullptr;
  };

  [[nodiscard]] int since(std::int64_t step) const {
    return static_cast<int>(std::min<std::int64_t>(step_ - step, kFar));
  }
  /// Its rhythm; a new entity is expected to set off as the last of its class did.
  [[nodiscard]] Point course(const Entity& entity) const;
  int take_slot(const Entrant& entrant);
  void index_classes();
  void advance_clock();
  template <typename Visit>
  void visit_near(const Entity& subject, int cls, Visit visit) const;

  std::vector<Entity> pool_;
  std::vector<int> slots_;  // of the present entities, in the caller's order
  std::vector<int> earlier_slots_;
  std::vector<int> free_slots_;
  std::vector<ClassState> classes_;
  std::vector<int> present_classes_;
  std::vector<ButtonState> buttons_;
  std::unordered_map<std::string, std::vector<bool>> held_by_action_;
  std::int64_t step_ = 0;
  Clock clock_;
  Point stick_for_;
  int coming_x_ = 0;

  mutable std::optional<Point> scroll_;
  mutable NearestCache nearest_;
};

}  // namespace ludovec::rules
