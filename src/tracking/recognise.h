// Finds a learned game's classes among those of a new clip.
#pragma once

#include <span>
#include <string>

#include "tracking/cast.h"
#include "tracking/reel.h"

namespace ludovec::tracking {

inline constexpr int kUnrecognised = -1;

/// For each class of `cast`, the one of `like` that it looks like, or kUnrecognised. Sprites
/// decide, since the user may have renamed anything; `names`, the classes' own, only settle ties.
std::vector<int> recognise(const Cast& cast, const Palette& palette,
                           std::span<const EntityClass> like, std::span<const std::string> names);

}  // namespace ludovec::tracking
