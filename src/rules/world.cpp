#include "rules/world.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ludovec/limits.h"

namespace ludovec::rules {
namespace {

// Up to this many members, looking at each is quicker than sorting them.
constexpr std::size_t kFewMembers = 48;

std::vector<std::vector<int>> beats_of(const Game& game) {
  std::vector<std::vector<int>> beats;
  for (const ClassProfile& profile : game.profiles)
    beats.insert(beats.end(), profile.beats.begin(), profile.beats.end());
  beats.resize(2 * (game.classes.size() + 1));
  return beats;
}

Point rhythm_of(const Entity& entity) {
  return {entity.motion[0].rhythm(), entity.motion[1].rhythm()};
}

void push_velocity(Entity& entity, Point velocity) {
  entity.motion[0].push(velocity.x);
  entity.motion[1].push(velocity.y);
  entity.next = rhythm_of(entity);
}

void move_entity(Entity& entity, const Entrant& entrant) {
  push_velocity(entity, displacement(entity.box, entrant.box));
  const bool resized = entity.box.w != entrant.box.w || entity.box.h != entrant.box.h;
  entity.since_resize = resized ? 0 : std::min(entity.since_resize + 1, kFar);
  entity.age = std::min(entity.age + 1, limits::kFrames);
  entity.cls = entrant.cls;
  entity.box = entrant.box;
}

}  // namespace

World::World(const Game& game, const std::vector<std::string>& buttons)
    : classes_(game.classes.size() + 1), clock_(beats_of(game)) {
  for (std::size_t cls = 0; cls < game.profiles.size(); ++cls) {
    classes_[cls].profile = &game.profiles[cls];
    classes_[cls].formation = game.profiles[cls].formation;
  }
  for (const std::string_view name : kStickButtons) buttons_.push_back({std::string(name)});
  for (const std::string& name : buttons) {
    if (button(name) == nullptr) buttons_.push_back({name});
  }
}

void World::restart(std::span<const Entrant> entities) {
  pool_.clear();
  slots_.clear();
  free_slots_.clear();
  for (const Entrant& entrant : entities) slots_.push_back(take_slot(entrant));
  clock_.restart();
  for (ClassState& state : classes_) state.launch = {};
  step_ += kFar;  // Puts every earlier spawn and vanishing long ago.
  for (ButtonState& button : buttons_) button = {button.name};
  stick_for_ = {};
  index_classes();
}

Point World::course(const Entity& entity) const {
  return entity.age == 0 ? classes_[entity.cls].launch : rhythm_of(entity);
}

int World::take_slot(const Entrant& entrant) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<int>(pool_.size()));
    pool_.emplace_back();
  }
  const int slot = free_slots_.back();
  free_slots_.pop_back();
  pool_[slot] = {};
  pool_[slot].cls = entrant.cls;
  pool_[slot].box = entrant.box;
  return slot;
}

void World::advance(std::span<const Entrant> entities) {
  ++step_;
  std::swap(slots_, earlier_slots_);
  slots_.clear();
  for (const Entrant& entrant : entities) {
    if (entrant.previous < 0) {
      slots_.push_back(take_slot(entrant));
      classes_[entrant.cls].spawned_at = step_;
    } else {
      slots_.push_back(std::exchange(earlier_slots_[entrant.previous], -1));
      Entity& moved = pool_[slots_.back()];
      move_entity(moved, entrant);
      if (moved.age == 1) classes_[moved.cls].launch = moved.velocity();
    }
  }
  for (const int slot : earlier_slots_) {
    if (slot < 0) continue;
    classes_[pool_[slot].cls].vanished_at = step_;
    free_slots_.push_back(slot);
  }
  index_classes();
  advance_clock();
}

void World::advance_clock() {
  clock_.tick();

  for (const int cls : present_classes_) {
    for (const Axis axis : kAxes) {
      const auto sped_up = [&](const Member& member) {
        const MotionHistory& motion = pool_[member.slot].on(axis);
        return std::abs(motion.velocity()) > std::abs(motion.velocity(1)) &&
               pool_[member.slot].age > 1;
      };
      const int beat = beat_index(cls, axis);
      if (clock_.listens_to(beat) && std::ranges::any_of(classes_[cls].members, sped_up))
        clock_.hear(beat);
    }
  }
}

void World::recall(int index, const StartEntity& start) {
  Entity& recalled = pool_[slots_[index]];
  const int untold = std::max(0, start.age - static_cast<int>(start.velocities.size()));
  for (MotionHistory& motion : recalled.motion) motion.set_rest(std::min(untold, kFar));
  for (const Point velocity : start.velocities) push_velocity(recalled, velocity);
  recalled.age = start.age;
  recalled.since_resize = std::min(start.age, kFar);
  for (Member& member : classes_[recalled.cls].members) {
    if (member.slot == slots_[index]) member.rhythm = recalled.next;
  }
}

void World::index_classes() {
  for (const int cls : present_classes_) {
    classes_[cls].members.clear();
    classes_[cls].reach = -1;
    classes_[cls].formation_box.reset();
  }
  present_classes_.clear();
  for (const int slot : slots_) {
    const Entity& present = pool_[slot];
    std::vector<Member>& members = classes_[present.cls].members;
    if (members.empty()) present_classes_.push_back(present.cls);
    members.push_back({present.box, course(present), slot});
  }
  scroll_.reset();
  nearest_ = {};
}

void World::press(const std::string& action) {
  const auto [known, is_new] = held_by_action_.try_emplace(action);
  if (is_new) {
    const std::vector<std::string> held = buttons_of(action);
    for (const ButtonState& button : buttons_) {
      known->second.push_back(std::ranges::find(held, button.name) != held.end());
    }
  }
  for (std::size_t i = 0; i < buttons_.size(); ++i) {
    const bool held = known->second[i];
    buttons_[i].history = buttons_[i].history << 1U | static_cast<std::uint32_t>(held);
    buttons_[i].held_for = held ? std::min(buttons_[i].held_for + 1, kFar) : 0;
  }
  for (const Axis axis : kAxes) {
    int& steps = component(stick_for_, axis);
    steps = stick(axis, 0) == stick(axis, 1) ? std::min(steps + 1, kFar) : 0;
  }
}

const ButtonState* World::button(const std::string& name) const {
  const auto found = std::ranges::find(buttons_, name, &ButtonState::name);
  return found == buttons_.end() ? nullptr : &*found;
}

int World::stick(Axis axis, int steps_ago) const {
  const auto held = [&](int direction) {
    return static_cast<int>(buttons_[2 * static_cast<int>(axis) + direction].history >> steps_ago &
                            1U);
  };
  return held(1) - held(0);
}

Point World::scroll() const {
  if (scroll_) return *scroll_;
  // Boyer and Moore's vote, which finds the velocity of the majority where there is one.
  Point leader;
  int lead = 0;
  for (const int slot : slots_) {
    if (pool_[slot].age == 0) continue;
    if (lead == 0) leader = pool_[slot].velocity();
    lead += pool_[slot].velocity() == leader ? 1 : -1;
  }
  return *(scroll_ = leader);
}

Box World::formation_box(int cls) const {
  const ClassState& own = classes_[cls];
  if (own.formation_box) return *own.formation_box;
  Box box = own.members.front().box;
  for (const int other : present_classes_) {
    if (other != cls && (own.formation == 0 || classes_[other].formation != own.formation))
      continue;
    for (const Member& member : classes_[other].members) box = enclosing(box, member.box);
  }
  return *(own.formation_box = box);
}

// Calls `visit`, which returns the least gap so far, on each member that might come closer.
template <typename Visit>
void World::visit_near(const Entity& subject, int cls, Visit visit) const {
  const ClassState& state = classes_[cls];
  std::vector<Member>& members = state.members;
  const int own_slot = static_cast<int>(&subject - pool_.data());
  int least = INT16_MAX * 4;
  const auto look_at = [&](const Member& member) {
    if (member.slot != own_slot) least = visit(member);
  };
  if (members.size() <= kFewMembers) {
    std::ranges::for_each(members, look_at);
    return;
  }
  const auto left_of = [](const Member& member) { return member.box.x; };
  if (state.reach < 0) {
    std::ranges::sort(members, {}, left_of);
    for (const Member& member : members) {
      state.reach = std::max(state.reach, member.box.w + std::abs(member.rhythm.x));
    }
  }
  const int slack = state.reach + subject.box.w + std::abs(course(subject).x);
  const auto in_range = [&](const Member& member) {
    return std::abs(member.box.x - subject.box.x) - slack <= least;
  };
  auto right = std::ranges::lower_bound(members, subject.box.x, {}, left_of);
  auto left = std::make_reverse_iterator(right);
  for (bool open = true; open;) {
    const bool to_right = right != members.end() && in_range(*right);
    const bool to_left = left != members.rend() && in_range(*left);
    if (to_right) look_at(*right++);
    if (to_left) look_at(*left++);
    open = to_right || to_left;
  }
}

const Entity* World::nearest(const Entity& subject, int cls) const {
  if (nearest_.subject == &subject && nearest_.cls == cls) return nearest_.found;
  const Member* best = nullptr;
  int best_gap = INT32_MAX;
  // Ties go by position, so that the order of the rows does not matter.
  const auto tie_break = [&](Box box) {
    const int distance = std::abs(centre(box, Axis::kX) - centre(subject.box, Axis::kX)) +
                         std::abs(centre(box, Axis::kY) - centre(subject.box, Axis::kY));
    return std::array{distance, box.y, box.x};
  };
  visit_near(subject, cls, [&](const Member& member) {
    const int gap = gap_between(subject.box, member.box);
    if (best == nullptr || gap < best_gap ||
        (gap == best_gap && tie_break(member.box) < tie_break(best->box))) {
      best = &member;
      best_gap = gap;
    }
    return best_gap;
  });
  nearest_ = {&subject, cls, best == nullptr ? nullptr : &pool_[best->slot]};
  return nearest_.found;
}

int World::clearance(const Entity& subject, int cls, Axis axis) const {
  constexpr int kSight = 32;
  const int move = subject.on(axis).last_move();
  if (move == 0) return kFar;
  Point sideways;
  component(sideways, across(axis)) = subject.on(across(axis)).rhythm();
  const Box box = enclosing(subject.box, shifted(subject.box, sideways));
  int least = kFar;
  visit_near(subject, cls, [&](const Member& member) {
    const bool in_path = gap_along(box, member.box, across(axis)) < 0 &&
                         sign(centre(member.box, axis) - centre(box, axis)) == sign(move);
    const int gap = gap_along(box, member.box, axis) - std::abs(move);
    if (in_path && gap <= kSight) least = std::min(least, gap);
    return kSight + std::abs(move);
  });
  return least;
}

int World::gap_ahead(const Entity& subject, int cls) const {
  const Point own = course(subject);
  int least = kFar;
  visit_near(subject, cls, [&](const Member& member) {
    const Point relative = {own.x - member.rhythm.x, own.y - member.rhythm.y};
    const Box swept = enclosing(subject.box, shifted(subject.box, relative));
    return least = std::min(least, gap_between(swept, member.box));
  });
  return least;
}

}  // namespace ludovec::rules
