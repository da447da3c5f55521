// The paper's notation for what is not a rule.
#pragma once

#include <string>

#include "ludovec/game.h"

namespace ludovec::rules {

/// An entity's five facts, on one line.
std::string state_facts(const std::string& name, const EntityState& state);

}  // namespace ludovec::rules
