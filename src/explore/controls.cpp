#include "explore/controls.h"

#include <cstdlib>
#include <optional>

#include "ludovec/engine.h"

namespace ludovec::explorer {
namespace {

constexpr int kProbeSteps = 12;

std::optional<Point> player_after_holding(Engine& engine, const std::string& action) {
  engine.reset();
  for (int step = 0; step < kProbeSteps; ++step) engine.step(action);
  for (const Sighting& entity : engine.entities()) {
    if (engine.game().profiles[entity.cls].player) return Point{entity.x, entity.y};
  }
  return std::nullopt;
}

std::string direction_between(Point from, Point to) {
  if (from == to) return {};
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) return to.x < from.x ? "LEFT" : "RIGHT";
  return to.y < from.y ? "UP" : "DOWN";
}

}  // namespace

std::map<std::string, std::string> controls_of(const Game& game) {
  std::map<std::string, std::string> controls;
  for (const std::string& action : game.actions) {
    for (const std::string& button : buttons_of(action)) controls.try_emplace(button);
  }
  // A remix's rules may bring buttons along.
  for (const Rule& rule : game.rules) {
    for (const Condition& condition : rule.conditions) controls.try_emplace(condition.fact.button);
  }
  controls.erase("");

  Engine engine(game);
  const std::optional<Point> idle = player_after_holding(engine, "NOOP");
  for (auto& [button, direction] : controls) {
    const std::optional<Point> moved = player_after_holding(engine, button);
    if (idle && moved) direction = direction_between(*idle, *moved);
  }
  return controls;
}

}  // namespace ludovec::explorer
