#include "tracking/endings.h"

#include <cstdlib>
#include <optional>

namespace ludovec::tracking {
namespace {

constexpr int kDyingFrames = 20;
constexpr int kLeastDeaths = 3;  // In which a sprite must be seen.
constexpr int kDyingDrift = 4;   // Pixels.
constexpr int kLastingTrail = 10;
constexpr int kRestartBirths = 5;
constexpr int kRestartSpacing = 20;
constexpr int kOpeningFrames = 3;  // A display may take a moment to appear.
constexpr int kPlayedFrames = 60;  // A display that returns sooner only blinks.

/// For each sprite, whether it ends several trails and is hardly seen otherwise.
std::vector<bool> dying_sprites(const Cast& cast) {
  std::vector<int> early(cast.dictionary.size());
  std::vector<int> deaths(cast.dictionary.size());
  for (const Trail& trail : cast.trails) {
    const int dying_from = std::max(trail.end() - kDyingFrames, (trail.first() + trail.end()) / 2);
    for (const Stay& stay : trail.stays) ++(stay.frame >= dying_from ? deaths : early)[stay.sprite];
  }
  std::vector<bool> dying(early.size());
  for (std::size_t i = 0; i < dying.size(); ++i)
    dying[i] = deaths[i] > 0 && 5 * early[i] <= deaths[i];
  return dying;
}

std::vector<int> mass_turnovers(const Cast& cast) {
  struct Turnover {
    int born = 0;
    int movers_born = 0;
    int movers_gone = 0;
  };
  std::vector<Turnover> at(cast.frames + 2);
  for (const Trail& trail : cast.trails) {
    if (cast.roles[trail.cls] == Role::kHud || trail.end() - trail.first() < kLastingTrail)
      continue;
    ++at[trail.first()].born;
    if (!trail.roams()) continue;
    ++at[trail.first()].movers_born;
    ++at[trail.end()].movers_gone;
  }
  std::vector<int> restarts;
  int movers = at[0].movers_born;
  for (int t = 1; t < cast.frames; ++t) {
    // Flicker spreads the change over two frames.
    const int born = at[t].born + at[t + 1].born;
    const int gone = at[t].movers_gone + at[t - 1].movers_gone;
    const bool spaced = t - (restarts.empty() ? 0 : restarts.back()) >= kRestartSpacing;
    const bool scrolling = !cast.camera.empty() && cast.camera[t] != cast.camera[t - 1];
    if (spaced && !scrolling && at[t].born > 0 && born >= kRestartBirths && gone > 0 &&
        3 * gone >= movers) {
      restarts.push_back(t);
    }
    movers += at[t].movers_born - at[t].movers_gone;
  }
  return restarts;
}

/// For each frame, a hash of what the displays show.
std::vector<std::uint64_t> display_states(const Cast& cast) {
  std::vector<std::uint64_t> states(cast.frames + 1);
  for (const Trail& trail : cast.trails) {
    if (cast.roles[trail.cls] != Role::kHud) continue;
    for (std::size_t i = 0; i < trail.stays.size(); ++i) {
      const Stay& stay = trail.stays[i];
      const std::uint64_t hash = mix(stay.sprite, stay.at() + stay.inset);
      states[stay.frame] += hash;
      states[i + 1 < trail.stays.size() ? trail.stays[i + 1].frame : stay.end()] -= hash;
    }
  }
  std::partial_sum(states.begin(), states.end(), states.begin());
  states.pop_back();
  return states;
}

}  // namespace

void split_explosions(Cast& cast) {
  const std::vector<bool> dying = dying_sprites(cast);
  std::map<int, std::vector<std::pair<Trail*, std::ptrdiff_t>>> tails;  // By their first sprite.
  for (Trail& trail : cast.trails) {
    const std::vector<Stay>& stays = trail.stays;
    auto tail = stays.end();
    while (tail != stays.begin() && dying[tail[-1].sprite]) --tail;
    if (cast.roles[trail.cls] == Role::kHud || tail == stays.begin() || stays.end() - tail < 2)
      continue;
    // What slides off the screen shows new sprites too, but keeps moving.
    const Point drift = stays.back().at() - tail->at();
    const Box box = stays.back().box;
    const bool within = box.x > 0 && box.x + box.w < cast.screen.x;
    if (within && std::abs(drift.x) + std::abs(drift.y) <= kDyingDrift &&
        !cast.dictionary[tail->sprite].solid()) {
      tails[tail->sprite].emplace_back(&trail, tail - stays.begin());
    }
  }
  std::map<int, int> deaths_of_class;
  for (const auto& [sprite, ended] : tails) {
    if (std::ssize(ended) < kLeastDeaths) continue;
    for (const auto& [trail, start] : ended) ++deaths_of_class[trail->cls];
  }
  const int explosion = cast.add_class(Role::kExplosion);
  std::vector<Trail> added;
  for (const auto& [sprite, ended] : tails) {
    for (const auto& [trail, start] : ended) {
      if (!deaths_of_class.contains(trail->cls)) continue;
      added.push_back({{trail->stays.begin() + start, trail->stays.end()}, explosion});
      trail->stays.resize(start);
    }
  }
  std::ranges::move(added, std::back_inserter(cast.trails));
  cast.renumber();
}

std::vector<int> find_restarts(const Cast& cast) {
  const std::vector<std::uint64_t> states = display_states(cast);
  const auto opening = std::span(states).first(std::min(kOpeningFrames, cast.frames));
  std::vector<int> restarts;
  for (int t = 0, last = 0; t < cast.frames; ++t) {
    if (states[t] == 0 || std::ranges::find(opening, states[t]) == opening.end()) continue;
    if (t - last > kPlayedFrames) restarts.push_back(t);
    last = t;
  }
  const std::vector<int> by_display = restarts;
  for (const int t : mass_turnovers(cast)) {
    const auto near = std::ranges::lower_bound(by_display, t - kOpeningFrames);
    if (near == by_display.end() || *near > t + kOpeningFrames) restarts.push_back(t);
  }
  return restarts;
}

}  // namespace ludovec::tracking
