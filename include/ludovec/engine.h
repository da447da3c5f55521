// Runs a game on its own, and draws it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "ludovec/game.h"

namespace ludovec {

/// A rule that took effect in a step.
struct Firing {
  int rule = 0;             ///< Index into Game::rules.
  std::int32_t entity = 0;  ///< The id of the entity that moved, changed, vanished or appeared.
  bool operator==(const Firing&) const = default;
};

class Engine {
 public:
  /// Starts as after reset(seed). Throws InputError if the game is not valid.
  explicit Engine(Game game, std::uint64_t seed = 0);
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Back to the game's start state. The same seed and actions give the same run.
  void reset(std::uint64_t seed = 0);

  /// To the state at one frame of a clip, with all that the earlier frames tell.
  void reset(const Tracks& clip, int frame, std::uint64_t seed = 0);

  /// One step with `action` held: "NOOP", "UPRIGHTFIRE". Buttons that no rule names do nothing.
  void step(const std::string& action);

  /// Valid until the next step or reset. `frame` counts the steps since the reset.
  [[nodiscard]] std::span<const Sighting> entities() const;
  [[nodiscard]] std::span<const Firing> fired() const;
  [[nodiscard]] Image render() const;
  [[nodiscard]] const Game& game() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Draws entities of the game's classes on its background. A class without sprites is a box.
Image render(const Game& game, std::span<const Sighting> entities);

}  // namespace ludovec
