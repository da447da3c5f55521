// What the paper records of an entity at one moment, and what a class does over a whole clip.
#pragma once

#include <compare>
#include <map>
#include <string>

namespace ludovec {

struct EntityState {
  int size_x = 0;
  int size_y = 0;
  int velocity_x = 0;
  int velocity_y = 0;
  int position_x = 0;
  int position_y = 0;
  auto operator<=>(const EntityState&) const = default;
};

/// Named measures of what a class does, such as "follows_buttons".
using Behaviour = std::map<std::string, float>;

}  // namespace ludovec
