// The host and its donors, embedded once for any number of remixes.
#pragma once

#include "ludovec/remix.h"
#include "remix/draft.h"

namespace ludovec::remixing {

/// The games must outlive it.
struct Company {
  Cast host;
  std::vector<Cast> donors;

  /// Throws InputError if a game is not valid, or if there is nothing to replace or to bring.
  Company(const Model& model, const Game& host_game, std::span<const Game> donor_games);
};

/// Makes the swap or the blend, names it and simulates it.
Remix make_remix(const Model& model, const Pairing& pairing, std::optional<double> weight,
                 std::uint64_t seed);

}  // namespace ludovec::remixing
