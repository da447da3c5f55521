// The weights that training starts from.
#pragma once

#include <cstdint>

#include "ludovec/matrix.h"
#include "vae/network.h"

namespace ludovec::vae {

/// Glorot's uniform weights and zero biases, as Keras gives a network with every idle place.
void start_at_random(Network& network, std::uint64_t seed);

/// For a network with shortcuts and one label column. `profiles` holds, for each label, the mean
/// of the numbers that are not direct, and each of its columns sums to zero.
///
/// The anchor becomes `gain` times the profiles' principal axes. Each label gets a short random
/// code on top of that, and the decoder starts by naming the label whose point is nearest. So a
/// label with a handful of rows is told from a thousand others, which gradient descent alone is
/// very slow to achieve.
void start_from_profiles(Network& network, const Matrix& profiles, float gain, std::uint64_t seed);

}  // namespace ludovec::vae
