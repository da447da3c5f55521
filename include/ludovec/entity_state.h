// What the paper records of an entity at one moment, and what a class does over a whole clip.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <string>
#include <string_view>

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

struct StateField {
  std::string_view name;
  int EntityState::*member;
};

/// Listed once for all code that treats the fields alike.
inline constexpr std::array<StateField, 6> kStateFields = {{
    {"size_x", &EntityState::size_x},
    {"size_y", &EntityState::size_y},
    {"velocity_x", &EntityState::velocity_x},
    {"velocity_y", &EntityState::velocity_y},
    {"position_x", &EntityState::position_x},
    {"position_y", &EntityState::position_y},
}};

/// Named measures of what a class does, such as "follows_buttons".
using Behaviour = std::map<std::string, float>;

}  // namespace ludovec
