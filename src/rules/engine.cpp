#include "ludovec/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"
#include "random/random.h"
#include "rules/edges.h"
#include "rules/rulebook.h"
#include "rules/timeline.h"

namespace ludovec {
namespace {

// A player that comes back cannot die for this many steps, as what killed it may still be there.
constexpr int kStepsOfGrace = 20;

Game validated(Game game) {
  validate_game(game);
  return game;
}

// Counters wrap round rather than overflow, so that a run can go on for ever.
std::int32_t successor(std::int32_t count) { return count == INT32_MAX ? 0 : count + 1; }

}  // namespace

struct Engine::State {
  explicit State(Game given)
      : game(validated(std::move(given))),
        rulebook(game, rules::Details::kWithout),
        world(game, rulebook.buttons()) {}

  void begin(std::uint64_t new_seed);
  void step(const std::string& action);
  [[nodiscard]] float roll(const Rule& rule, int entity) const;
  void add(int cls, Box box, int sprite, int previous);
  void carry_over();
  void add_births();
  void bring_back(int cls);
  void recall_returned();

  Game game;
  rules::Rulebook rulebook;
  rules::World world;
  rules::Plan plan;
  std::vector<Sighting> entities;  // in the order of the world's
  std::vector<Sighting> coming;
  std::vector<rules::Entrant> entrants;
  std::vector<std::pair<int, const StartEntity*>> returned;
  std::vector<Firing> fired;
  std::vector<int> counts;   // of each class in the coming frame
  std::vector<int> absence;  // steps for which there was none
  std::uint64_t seed = 0;
  std::int32_t steps = 0;
  std::int32_t next_id = 0;
  int grace = 0;                                 // steps that are left of it
  std::int32_t fallen_player = Sighting::kNoId;  // The player keeps its id from life to life.
};

void Engine::State::begin(std::uint64_t new_seed) {
  seed = scramble(new_seed);
  steps = next_id = grace = 0;
  fallen_player = Sighting::kNoId;
  counts.assign(game.classes.size(), 0);
  absence = counts;
  fired.clear();
  coming.clear();
  entrants.clear();
}

float Engine::State::roll(const Rule& rule, int entity) const {
  const int formation = rules::is_motion(rule.aspect) ? game.profiles[rule.cls].formation : 0;
  const std::int64_t who = formation != 0 ? -1 - formation : entity < 0 ? -1 : entities[entity].id;
  const int what = rule.aspect == Aspect::kSpawn ? -1 - rule.cls : static_cast<int>(rule.aspect);
  const std::uint64_t bits = scramble(scramble(scramble(seed + steps) + who) + what);
  constexpr int kFloatBits = 24;
  return static_cast<float>(bits >> (64 - kFloatBits)) / (1 << kFloatBits);
}

void Engine::State::add(int cls, Box box, int sprite, int previous) {
  const std::int32_t id =
      previous < 0 ? std::exchange(next_id, successor(next_id)) : entities[previous].id;
  coming.push_back({steps, id, static_cast<std::int16_t>(cls), static_cast<std::int16_t>(sprite)});
  coming.back().set_box(box);
  entrants.push_back({cls, box, previous});
  ++counts[cls];
}

void Engine::State::carry_over() {
  for (int index = 0; index < world.size(); ++index) {
    rules::Fate& fate = plan.fates[index];
    const rules::Entity& entity = world.entity(index);
    if (grace > 0 && game.profiles[entity.cls].player) fate.vanishes = false;
    for (const int rule : fate.rules) {
      const bool came_to_nothing = rule == fate.rule(Aspect::kVanish) && !fate.vanishes;
      if (rule != rules::kNoRule && !came_to_nothing) fired.push_back({rule, entities[index].id});
    }
    const int longest_life = game.profiles[entity.cls].bounds.longest_life;
    if (fate.vanishes && game.profiles[entity.cls].player) fallen_player = entities[index].id;
    if (fate.vanishes || (longest_life > 0 && entity.age >= longest_life)) continue;
    add(fate.cls, fate.box, fate.cls == entity.cls ? entities[index].sprite : -1, index);
  }
}

void Engine::State::add_births() {
  for (const rules::Birth& birth : plan.births) {
    const int cls = game.rules[birth.rule].cls;
    const int most = game.profiles[cls].bounds.most;
    const bool full =
        (most > 0 && counts[cls] >= most) || coming.size() >= limits::kEntitiesPerFrame;
    // A parent at the edge may aim at a place that is off the screen.
    const bool unseen = game.rules[birth.rule].parent != kNoClass && !game.background.empty() &&
                        rules::gap_between(birth.box, {0, 0, game.width, game.height}) >= 0;
    if (!birth.happens || full || unseen) continue;
    add(cls, birth.box, -1, -1);
    fired.push_back({birth.rule, coming.back().id});
  }
}

// Returns to their start state a class that has been gone too long, with all of its formation.
void Engine::State::bring_back(int cls) {
  const ClassProfile& profile = game.profiles[cls];
  absence[cls] = counts[cls] > 0 ? 0 : std::min(absence[cls] + 1, limits::kFrames);
  if (profile.bounds.longest_absence == 0 || absence[cls] <= profile.bounds.longest_absence) return;
  const auto is_kin = [&](int other) {
    return other == cls ||
           (profile.formation != 0 && game.profiles[other].formation == profile.formation);
  };
  for (int other = 0; other < std::ssize(counts); ++other) {
    if (is_kin(other) && counts[other] > 0) return;
  }
  absence[cls] = 0;
  if (profile.player) grace = kStepsOfGrace;
  for (const StartEntity& start : game.start.entities) {
    if (!is_kin(start.cls) || coming.size() >= limits::kEntitiesPerFrame) continue;
    returned.emplace_back(static_cast<int>(coming.size()), &start);
    add(start.cls, start.box, start.sprite, -1);
    if (profile.player && fallen_player != Sighting::kNoId)
      coming.back().id = std::exchange(fallen_player, Sighting::kNoId);
  }
}

void Engine::State::recall_returned() {
  for (const auto& [index, start] : returned) world.recall(index, *start);
  returned.clear();
}

void Engine::State::step(const std::string& action) {
  world.press(action);
  rulebook.decide(world, plan, [this](const Rule& rule, int entity) { return roll(rule, entity); });
  rules::keep_within_areas(game, world, plan.fates);
  steps = successor(steps);
  fired.clear();
  coming.clear();
  entrants.clear();
  std::ranges::fill(counts, 0);
  carry_over();
  grace = std::max(grace - 1, 0);
  add_births();
  for (int cls = 0; cls < std::ssize(counts); ++cls) bring_back(cls);
  const int clock = world.clock();
  world.advance(entrants);
  world.set_clock(clock + 1);
  recall_returned();
  std::swap(entities, coming);
}

Engine::Engine(Game game, std::uint64_t seed) : state_(std::make_unique<State>(std::move(game))) {
  reset(seed);
}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::reset(std::uint64_t seed) {
  State& state = *state_;
  state.begin(seed);
  for (const StartEntity& start : state.game.start.entities) {
    state.returned.emplace_back(static_cast<int>(state.coming.size()), &start);
    state.add(start.cls, start.box, start.sprite, -1);
  }
  state.world.restart(state.entrants);
  state.world.set_clock(state.game.start.clock);
  state.recall_returned();
  std::swap(state.entities, state.coming);
}

void Engine::reset(const Tracks& clip, int frame, std::uint64_t seed) {
  if (frame < 0 || frame >= clip.frames) {
    throw InputError(fmt::format("clip {}: there is no frame {} among its {}", io::quote(clip.name),
                                 frame, clip.frames));
  }
  State& state = *state_;
  const Tracks known = rules::with_classes(clip, state.game.classes);
  const rules::Timeline timeline(known, state.game.classes);
  state.begin(seed);
  int first = frame;
  while (timeline.follows(first)) --first;
  for (int shown = first; shown <= frame; ++shown) {
    timeline.show(shown, state.world);
    if (shown < frame) state.world.press(timeline.action(shown));
  }
  // The entities keep the clip's ids, and new ones get ids that the clip does not use.
  for (const Sighting& row : known.rows) state.next_id = std::max(state.next_id, successor(row.id));
  const std::span<const Sighting> rows = known.at(frame);
  state.entities.assign(rows.begin(), rows.end());
  for (Sighting& entity : state.entities) entity.frame = 0;
}

void Engine::step(const std::string& action) { state_->step(action); }
std::span<const Sighting> Engine::entities() const { return state_->entities; }
std::span<const Firing> Engine::fired() const { return state_->fired; }
Image Engine::render() const { return ludovec::render(state_->game, state_->entities); }
const Game& Engine::game() const { return state_->game; }

}  // namespace ludovec
