#include "remix/toy_games.h"

#include <algorithm>

#include "ludovec/engine.h"

namespace ludovec::testing {
namespace {

struct ToyClass {
  std::string name;
  Point size;
  Point velocity;
  ClassBounds bounds;
  Behaviour behaviour;
  std::vector<Point> starts{};
};

Behaviour role(float player, float moves, float shot) {
  return {{"follows_buttons", player},
          {"moves", moves},
          {"projectile", shot},
          {"spawns_at_player", shot}};
}

int add_class(Game& game, const ToyClass& toy) {
  const int cls = static_cast<int>(game.classes.size());
  const Colour colour = game.name == "gallery" ? rgb(200, 0, 0) : rgb(0, 0, 200);
  game.classes.push_back({toy.name, false, {Image(toy.size.x, toy.size.y, colour)}});
  ClassProfile profile;
  profile.behaviour = toy.behaviour;
  profile.bounds = toy.bounds;
  profile.player = toy.behaviour.at("follows_buttons") > 0;
  constexpr int kPlaces = 8;
  const Box area = toy.bounds.area;
  for (int i = 0; i < kPlaces; ++i) {
    profile.states.push_back({toy.size.x, toy.size.y, toy.velocity.x, toy.velocity.y,
                              area.x + i * (area.w - toy.size.x) / kPlaces,
                              area.y + i * (area.h - toy.size.y) / kPlaces});
  }
  game.profiles.push_back(profile);
  for (const Point at : toy.starts)
    game.start.entities.push_back({cls, 0, {at.x, at.y, toy.size.x, toy.size.y}, 0, {}});
  return cls;
}

Condition held(const std::string& button) {
  return {{.kind = FactKind::kButton, .button = button}, 1, 1};
}
Condition touches(int other) {
  return {{.kind = FactKind::kGap, .other = other}, Condition::kNoMin, 0};
}

void add_rule(Game& game, int cls, Aspect aspect, std::vector<Condition> conditions,
              const Effect& effect = {}, int parent = kNoClass) {
  constexpr int kSupport = 500;
  game.rules.push_back({cls, aspect, parent, std::move(conditions), {{effect}}, kSupport});
}

// To and fro between two places.
void add_patrol(Game& game, int cls, Axis axis, int low, int high, int speed) {
  const Aspect aspect = axis == Axis::kX ? Aspect::kMoveX : Aspect::kMoveY;
  const Fact position{FactKind::kPosition, axis};
  add_rule(game, cls, aspect, {{position, high}}, {.amount = -speed});
  add_rule(game, cls, aspect, {{position, Condition::kNoMin, low}}, {.amount = speed});
  add_rule(game, cls, aspect, {{{FactKind::kVelocity, axis}, Condition::kNoMin, -1}},
           {.amount = -speed});
  add_rule(game, cls, aspect, {}, {.amount = speed});
}

// A player that fires one shot at a time from its top middle, at a target.
void add_shooting(Game& game, int player, int shot, int target) {
  const EntityState body = game.profiles[player].states.front();
  const EntityState bullet = game.profiles[shot].states.front();
  add_rule(game, player, Aspect::kMoveX, {held("LEFT")}, {.amount = -body.velocity_x});
  add_rule(game, player, Aspect::kMoveX, {held("RIGHT")}, {.amount = body.velocity_x});
  add_rule(game, player, Aspect::kMoveX, {});
  add_rule(game, shot, Aspect::kSpawn,
           {held("FIRE"), {{.kind = FactKind::kCount, .other = shot}, 0, 0}},
           {.size = {bullet.size_x, bullet.size_y},
            .at = {(body.size_x - bullet.size_x) / 2, -bullet.size_y}},
           player);
  add_rule(game, shot, Aspect::kMoveY, {}, {.amount = bullet.velocity_y});
  add_rule(game, shot, Aspect::kVanish, {touches(target)});
  add_rule(game, target, Aspect::kVanish, {touches(shot)});
}

Game empty_game(const std::string& name, int width) {
  Game game;
  game.name = name;
  game.width = width;
  game.height = 100;
  game.actions = {"FIRE", "LEFT", "LEFTFIRE", "NOOP", "RIGHT", "RIGHTFIRE"};
  return game;
}

}  // namespace

Game gallery() {
  Game game = empty_game("gallery", 100);
  const int cannon = add_class(game, {"cannon",
                                      {8, 6},
                                      {2, 0},
                                      {{0, 90, 100, 6}, AtEdge::kStops, 1, 0, 20},
                                      role(1, 1, 0),
                                      {{46, 90}}});
  const int bolt = add_class(
      game, {"bolt", {2, 4}, {0, -4}, {{0, 4, 100, 86}, AtEdge::kVanishes, 1}, role(0, 1, 1)});
  const int drone = add_class(game, {"drone",
                                     {16, 6},
                                     {1, 0},
                                     {{0, 20, 100, 6}, AtEdge::kTurns, 1, 0, 20},
                                     role(0, 1, 0),
                                     {{10, 20}}});
  add_class(game, {"wall",
                   {10, 4},
                   {},
                   {{0, 70, 100, 4}, AtEdge::kStops, 2},
                   role(0, 0, 0),
                   {{0, 70}, {90, 70}}});
  add_shooting(game, cannon, bolt, drone);
  add_patrol(game, drone, Axis::kX, 4, 80, 1);
  return game;
}

Game garden() {
  Game game = empty_game("garden", 120);
  // In another order than the gallery's, so that an index that was not re-aimed shows.
  const int leaf = add_class(game, {"leaf",
                                    {6, 4},
                                    {},
                                    {{10, 60, 100, 10}, AtEdge::kStops, 3, 0, 20},
                                    role(0, 0, 0),
                                    {{10, 60}, {50, 66}, {100, 62}}});
  const int moth = add_class(game, {"moth",
                                    {8, 10},
                                    {5, 5},
                                    {{0, 30, 120, 50}, AtEdge::kTurns, 1, 0, 20},
                                    role(0, 1, 0),
                                    {{20, 40}}});
  const int gnome = add_class(game, {"gnome",
                                     {4, 8},
                                     {3, 0},
                                     {{0, 88, 120, 8}, AtEdge::kStops, 1, 0, 20},
                                     role(1, 1, 0),
                                     {{60, 88}}});
  const int dart = add_class(
      game, {"dart", {2, 6}, {0, -6}, {{0, 0, 120, 88}, AtEdge::kVanishes, 1}, role(0, 1, 1)});
  const int egg = add_class(
      game, {"egg", {3, 3}, {0, 2}, {{0, 30, 120, 66}, AtEdge::kVanishes, 2}, role(0, 1, 0.4F)});
  add_shooting(game, gnome, dart, moth);
  add_patrol(game, moth, Axis::kX, 10, 100, 5);
  add_patrol(game, moth, Axis::kY, 35, 65, 5);
  add_rule(game, leaf, Aspect::kVanish, {touches(moth)});
  add_rule(game, egg, Aspect::kSpawn, {{{FactKind::kAgePhase, {}, 16}, 3, 3}},
           {.size = {3, 3}, .at = {2, 10}}, moth);
  add_rule(game, egg, Aspect::kMoveY, {}, {.amount = 2});
  return game;
}

const Model& toy_model() {
  static const Model model = train_for_remix(gallery(), std::vector{garden()});
  return model;
}

int class_index(const Game& game, std::string_view name) {
  const auto found = std::ranges::find(game.classes, name, &EntityClass::name);
  return found == game.classes.end() ? kNoClass : static_cast<int>(found - game.classes.begin());
}

std::vector<std::vector<Sighting>> hold(const Game& game, const std::string& action, int steps) {
  Engine engine(game);
  std::vector<std::vector<Sighting>> run;
  for (int step = 0; step < steps; ++step) {
    engine.step(action);
    run.emplace_back(engine.entities().begin(), engine.entities().end());
  }
  return run;
}

std::vector<Box> boxes_of(const std::vector<Sighting>& entities, int cls) {
  std::vector<Box> boxes;
  for (const Sighting& entity : entities) {
    if (entity.cls == cls) boxes.push_back(entity.box());
  }
  return boxes;
}

}  // namespace ludovec::testing
