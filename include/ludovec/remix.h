// New games out of old ones: a class is swapped for another game's, or for a blend of the two.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludovec/embedding.h"
#include "ludovec/game.h"
#include "ludovec/progress.h"

namespace ludovec {

inline constexpr int kMostProposals = 100;

/// What came of a minute of random play.
struct Playtest {
  bool player_responds = false;     ///< The buttons change where the player goes.
  bool on_screen = false;           ///< Nothing lingers outside the screen.
  bool bounded = false;             ///< No class multiplies without end.
  bool interacts = false;           ///< A rule fires because one entity meets another.
  bool takes_part = false;          ///< The new class shows up. True where there is none.
  std::vector<std::string> faults;  ///< A sentence for each check that failed.
  int meetings = 0;                 ///< How often such a rule fired.
  int newcomer_meetings = 0;        ///< How often the new class was one of the two.

  [[nodiscard]] bool passed() const { return faults.empty(); }
  bool operator==(const Playtest&) const = default;
};

struct RemixOptions {
  /// The host's class that makes way. Empty: the one nearest to `bring`.
  std::string replace{};
  /// The class that comes in, as find_class() reads it. Empty: the one nearest to `replace`.
  std::string bring{};
  /// Unset for a swap. Otherwise a blend, from 0 (like `replace`) to 1 (like `bring`).
  std::optional<double> weight{};
  std::uint64_t seed = 0;  ///< Of the playtest.
};

struct Remix {
  Game game;                         ///< Valid, whether or not it passed its playtest.
  std::string title;                 ///< "spider of centipede in place of saucer"
  std::string replaced;              ///< The host's class that made way.
  ClassName brought;                 ///< The class that came in.
  std::optional<double> weight;      ///< Unset for a swap.
  std::vector<std::string> changes;  ///< Sentences.
  Playtest playtest;
};

/// A model of just these games, for a caller that has no better one.
Model train_for_remix(const Game& host, std::span<const Game> donors, std::uint64_t seed = 0,
                      const Progress& progress = {});

/// One swap or blend, simulated. `donors` are the games that `bring` may come from; the model need
/// not have seen any of them. Throws InputError for an unknown class, or if neither is named.
Remix remix(const Model& model, const Game& host, std::span<const Game> donors,
            const RemixOptions& options);

struct ProposalOptions {
  int count = 3;  ///< From 1 to kMostProposals.
  std::uint64_t seed = 0;
  int tries = 0;  ///< The most ideas to simulate. At 0, a few for each remix asked for.
};

struct Proposals {
  std::vector<Remix> remixes;   ///< All passed. Fewer than asked for if the ideas ran out.
  std::vector<Remix> rejected;  ///< Those that were tried on the way, and failed.
};

/// Chooses swaps and blends by itself, and simulates them until `count` have passed.
Proposals propose_remixes(const Model& model, const Game& host, std::span<const Game> donors,
                          const ProposalOptions& options = {}, const Progress& progress = {});

/// Plays any game at random for a minute.
Playtest playtest(const Game& game, std::uint64_t seed = 0);

/// A JSON object with everything but the game itself, and with `file` if that is given.
std::string remix_summary_json(const Remix& remix, const std::string& file = {});

}  // namespace ludovec
