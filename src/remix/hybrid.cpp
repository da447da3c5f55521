#include "remix/hybrid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "ludovec/entities.h"
#include "remix/traits.h"

namespace ludovec::remixing {
namespace {

constexpr std::size_t kStatesSampled = 32;

// Some states of a class, as vectors. If it ever moves, they are all states in motion.
Matrix embed_some_states(const Model& model, const Game& game, int cls) {
  Game alone{.name = game.name,
             .classes = {{game.classes[cls].name, false, {}}},
             .profiles = {game.profiles[cls]},
             .actions = {},
             .background = {},
             .start = {},
             .rules = {}};
  std::vector<EntityState>& states = alone.profiles.front().states;
  if (usual_speed(states) > 0) {
    std::erase_if(states, [](const EntityState& state) { return speed_of(state) == 0; });
  }
  const std::size_t count = std::min(kStatesSampled, states.size());
  for (std::size_t i = 0; i < count; ++i)
    states[i] = states[(2 * i + 1) * states.size() / (2 * count)];
  states.resize(count);
  return embed(model, entities_of({&alone, 1}));
}

// Half way between going left and going right lies standing still. So each state is paired with the
// other class's nearest, which mostly goes the same way.
void add_blends(const Matrix& from, const Matrix& to, float weight, Matrix& blends) {
  std::vector<std::size_t> targets(to.rows);
  std::iota(targets.begin(), targets.end(), 0);
  for (std::size_t row = 0; row < from.rows; ++row, ++blends.rows) {
    const std::size_t nearest = std::ranges::min(targets, {}, [&](std::size_t other) {
      return squared_distance(from.row(row), to.row(other));
    });
    std::ranges::transform(from.row(row), to.row(nearest), std::back_inserter(blends.values),
                           [&](float a, float b) { return std::lerp(a, b, weight); });
  }
}

Behaviour mean_behaviour(const EntityTable& table) {
  Behaviour mean;
  for (std::size_t i = 0; i < table.behaviour.size(); ++i) {
    mean[table.behaviour_names[i % table.behaviour_names.size()]] +=
        table.behaviour[i] / static_cast<float>(table.rows.size());
  }
  return mean;
}

double misfit(const Behaviour& decoded, const Behaviour& measured) {
  double sum = 0;
  for (const auto& [name, value] : decoded) {
    if (const auto found = measured.find(name); found != measured.end())
      sum += std::pow(value - found->second, 2);
  }
  return sum;
}

// The measure "crowd" is on a scale of its own, so it is read as a share of the way from the slot's
// to the guest's. Numbers blend by their ratio: between 1 and 36 lies 6.
int crowd_between(const Pairing& pairing, const Behaviour& decoded, double weight) {
  const auto crowd = [](const Behaviour& behaviour) {
    const auto found = behaviour.find("crowd");
    return found == behaviour.end() ? NAN : found->second;
  };
  const double from = crowd(pairing.host.profile(pairing.slot).behaviour);
  const double to = crowd(pairing.donor.profile(pairing.guest).behaviour);
  const double measured = (crowd(decoded) - from) / (to - from);
  const bool at_an_end = weight == 0 || weight == 1;
  const double share =
      std::isfinite(measured) && !at_an_end ? std::clamp(measured, 0.0, 1.0) : weight;
  const double slots = std::max(1, count_at_start(*pairing.host.game, pairing.slot));
  const double guests = std::max(1, count_at_start(*pairing.donor.game, pairing.guest));
  return static_cast<int>(std::lround(slots * std::pow(guests / slots, share)));
}

}  // namespace

Hybrid decode_hybrid(const Model& model, const Pairing& pairing, double weight) {
  const Matrix slot = embed_some_states(model, *pairing.host.game, pairing.slot);
  const Matrix guest = embed_some_states(model, *pairing.donor.game, pairing.guest);
  Matrix blends(0, slot.columns);
  // From the nearer end, so that weights 0 and 1 give that class's own states.
  const bool nearer_guest = weight > 0.5;
  add_blends(nearer_guest ? guest : slot, nearer_guest ? slot : guest,
             static_cast<float>(nearer_guest ? 1 - weight : weight), blends);
  const EntityTable decoded = decode(model, blends);
  std::vector<EntityState> states;
  states.reserve(decoded.rows.size());
  for (const EntityRow& row : decoded.rows) states.push_back(row.state);

  Hybrid hybrid{usual_size(states), usual_speed(states), 0, mean_behaviour(decoded)};
  hybrid.crowd = crowd_between(pairing, hybrid.behaviour, weight);
  const double from_slot = misfit(hybrid.behaviour, pairing.host.profile(pairing.slot).behaviour);
  const double from_guest =
      misfit(hybrid.behaviour, pairing.donor.profile(pairing.guest).behaviour);
  hybrid.takes_after_guest = from_guest == from_slot ? nearer_guest : from_guest < from_slot;
  return hybrid;
}

}  // namespace ludovec::remixing
