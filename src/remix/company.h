// The host and its donors, embedded once for any number of remixes.
#pragma once

#include "ludovec/remix.h"
#include "remix/draft.h"

namespace ludovec::remixing {

struct Company {
  std::vector<Game>
      games;  ///< The mechanics of the host, then of each donor. The casts point here.
  Cast host;
  std::vector<Cast> donors;

  /// Throws InputError if a game is not valid, or if there is nothing to replace or to bring.
  Company(const Model& model, const Game& host_game, std::span<const Game> donor_games);
  Company(const Company&) = delete;
  Company& operator=(const Company&) = delete;
};

/// Makes the swap or the blend, names it and simulates it.
Remix make_remix(const Model& model, const Pairing& pairing, std::optional<double> weight,
                 std::uint64_t seed);

}  // namespace ludovec::remixing
