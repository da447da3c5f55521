// The six numeric fields of a row, listed once for all code that treats them alike.
#pragma once

#include <array>
#include <string_view>

#include "ludovec/entity_state.h"

namespace ludovec::entities {

struct StateField {
  std::string_view name;
  int EntityState::*member;
};

inline constexpr std::array<StateField, 6> kStateFields = {{
    {"size_x", &EntityState::size_x},
    {"size_y", &EntityState::size_y},
    {"velocity_x", &EntityState::velocity_x},
    {"velocity_y", &EntityState::velocity_y},
    {"position_x", &EntityState::position_x},
    {"position_y", &EntityState::position_y},
}};

}  // namespace ludovec::entities
