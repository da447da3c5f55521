// A trained VAE at work: rows to latent vectors and back.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "ludovec/matrix.h"
#include "vae/network.h"

namespace ludovec::vae {

/// The mean of each row's posterior.
Matrix encode(const Network& network, const Rows& rows);

/// Is given each decoded row once, from any thread.
using RowSink = std::function<void(std::size_t row, std::span<const std::int32_t> labels,
                                   std::span<const float> numbers)>;

/// The likeliest value of each label, and the mean of each number.
void decode(const Network& network, MatrixView latents, const RowSink& sink);

}  // namespace ludovec::vae
