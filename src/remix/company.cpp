#include "remix/company.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/text.h"
#include "remix/playtest.h"
#include "remix/traits.h"

namespace ludovec::remixing {
namespace {

Cast checked_cast(const Model& model, const Game& game) {
  validate_game(game);
  Cast cast = cast_of(model, game);
  if (cast.classes.empty() || game.width <= 0 || game.height <= 0) {
    throw InputError(fmt::format("game {} has no class to remix", io::quote(game.name)));
  }
  return cast;
}

}  // namespace

Company::Company(const Model& model, const Game& host_game, std::span<const Game> donor_games) {
  if (donor_games.empty()) throw InputError("a remix needs another game to take a class from");
  games.push_back(mechanics_of(host_game));
  for (const Game& game : donor_games) games.push_back(mechanics_of(game));
  host = checked_cast(model, games.front());
  for (const Game& game : std::span(games).subspan(1)) donors.push_back(checked_cast(model, game));
}

Remix make_remix(const Model& model, const Pairing& pairing, std::optional<double> weight,
                 std::uint64_t seed) {
  const Game& host = *pairing.host.game;
  Draft draft = weight ? blend(model, pairing, *weight) : graft(pairing);
  Remix result;
  result.replaced = pairing.host.name(pairing.slot);
  result.brought = {pairing.donor.game->name, pairing.donor.name(pairing.guest)};
  result.weight = weight;
  const std::string guest = fmt::format("{} of {}", result.brought.entity, result.brought.game);
  result.title =
      weight ? fmt::format("{} blended {:.0f}% with {}", result.replaced, 100 * *weight, guest)
             : fmt::format("{} in place of {}", guest, result.replaced);
  result.changes = std::move(draft.changes);
  result.game = std::move(draft.game);
  result.game.name = fmt::format("{}_with_{}", host.name, result.game.classes[pairing.slot].name);
  std::ranges::stable_sort(result.game.rules, {},
                           [](const Rule& rule) { return std::pair(rule.cls, rule.aspect); });
  const bool had_player = std::ranges::any_of(host.profiles, &ClassProfile::player);
  result.playtest = playtest_remix(result.game, pairing.slot, had_player, seed);
  return result;
}

}  // namespace ludovec::remixing
