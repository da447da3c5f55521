// The paper's third claim as a number: are mechanically alike entities of different games nearer in
// the latent space than unlike ones of the same game?
#pragma once

#include <cstdint>
#include <optional>

#include "ludovec/embedding.h"

namespace ludovec::analysis {

/// Rows in threes: a test entity; the training entity of another game that is most like it in size,
/// velocity and position; and a random one of another class of its own game that is less like it.
EntityTable likeness_triples(const EntityTable& train, const EntityTable& test, std::uint64_t seed);

/// The share of triples whose first row lies nearer to the second than to the third.
std::optional<double> alike_nearer(const Model& model, const EntityTable& triples);

}  // namespace ludovec::analysis
