// The classes of a game as points of the embedding, and who stands for whom in another game.
#pragma once

#include <span>
#include <vector>

#include "ludovec/embedding.h"
#include "ludovec/game.h"

namespace ludovec::remixing {

struct Cast {
  const Game* game = nullptr;
  std::vector<int> classes;  ///< Those that have a point: no hud, and seen in some state.
  std::vector<std::vector<float>> points;  ///< For each class of the game; empty for the others.

  [[nodiscard]] const std::string& name(int cls) const { return game->classes[cls].name; }
  [[nodiscard]] const ClassProfile& profile(int cls) const { return game->profiles[cls]; }
};

/// `game` must outlive the result.
Cast cast_of(const Model& model, const Game& game);

float squared_distance(std::span<const float> a, std::span<const float> b);

/// The class of `among` that is nearest to class `cls` of `from`, leaving out `except`. A player
/// stands for a player, and for nothing else, wherever there is the choice. One that never shows
/// up comes last. kNoClass if none is left.
int nearest_class(const Cast& from, int cls, const Cast& among, int except = kNoClass);

/// For each class of one game, its counterpart in another, or kNoClass.
using Counterparts = std::vector<int>;

/// `guest` of `donor` takes the place `slot` of `host`; every other class goes to its nearest.
Counterparts find_counterparts(const Cast& donor, int guest, const Cast& host, int slot);

}  // namespace ludovec::remixing
