// How a game file spells facts, aspects and edges.
#pragma once

#include <array>
#include <string>

#include "rules/facts.h"

namespace ludovec::rules {

/// In the order of Aspect, and of AtEdge.
inline const std::array<std::string, 5> kAspectNames = {"move_x", "move_y", "look", "vanish",
                                                        "spawn"};
inline const std::array<std::string, 3> kEdgeNames = {"stops", "turns", "vanishes"};

inline const std::array<std::string, 2> kBeatNames = {"beat_x", "beat_y"};

/// "gap", "velocity_x".
inline std::string fact_name(const Fact& fact) {
  const FactSpec& spec = spec_of(fact.kind);
  const char* suffix = fact.axis == Axis::kX ? "_x" : "_y";
  return std::string(spec.name) + (spec.uses(FactSpec::kAxis) ? suffix : "");
}

}  // namespace ludovec::rules
