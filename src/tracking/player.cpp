#include <array>
#include <bit>
#include <cmath>

#include "tracking/roles.h"

namespace ludovec::tracking {
namespace {

constexpr int kButtons = 16;
constexpr int kLags = 2;     // A game may answer a button a frame late.
constexpr int kSignals = 3;  // Steps in x, steps in y, and changes of sprite (a ship that turns).
constexpr double kLeastCorrelation = 0.15;
constexpr double kLeastEvidence = 5;  // Standard errors.
constexpr double kMostAtOnce = 3;

/// For each frame, a bit for each button held.
std::vector<unsigned> held_buttons(const Inputs& inputs) {
  std::map<std::string, unsigned> bit_of;
  std::map<std::string, unsigned> bits_of_action;
  std::vector<unsigned> held;
  held.reserve(inputs.actions.size());
  for (const std::string& action : inputs.actions) {
    const auto [entry, is_new] = bits_of_action.try_emplace(action);
    for (const std::string& button : is_new ? buttons_of(action) : std::vector<std::string>{}) {
      const unsigned bit = bit_of.try_emplace(button, bit_of.size()).first->second;
      if (bit < kButtons) entry->second |= 1U << bit;
    }
    held.push_back(entry->second);
  }
  return held;
}

/// The sums from which the correlation of each button with each signal follows.
class Response {
 public:
  void add(unsigned held, const std::array<int, kSignals>& signals) {
    ++steps_;
    for (int s = 0; s < kSignals; ++s) {
      sum_[s] += signals[s];
      squares_[s] += signals[s] * signals[s];
    }
    for (; held != 0; held &= held - 1) {
      const int button = std::countr_zero(held);
      ++pressed_[button];
      for (int s = 0; s < kSignals; ++s) products_[button][s] += signals[s];
    }
  }

  /// The strongest correlation that is not chance, or 0.
  [[nodiscard]] double strength() const {
    double best = 0;
    for (int button = 0; button < kButtons; ++button) {
      for (int s = 0; s < kSignals; ++s) {
        const double spread = pressed_[button] * (steps_ - pressed_[button]) *
                              (steps_ * squares_[s] - sum_[s] * sum_[s]);
        if (spread <= 0) continue;
        const double r = std::abs(steps_ * products_[button][s] - pressed_[button] * sum_[s]) /
                         std::sqrt(spread);
        if (r >= kLeastCorrelation && r * std::sqrt(steps_) >= kLeastEvidence)
          best = std::max(best, r);
      }
    }
    return best;
  }

 private:
  double steps_ = 0;
  std::array<double, kSignals> sum_{};
  std::array<double, kSignals> squares_{};
  std::array<double, kButtons> pressed_{};
  std::array<std::array<double, kSignals>, kButtons> products_{};
};

void add_trail(const Trail& trail, const std::vector<unsigned>& held, int lag, Response& response) {
  const auto sign = [](int value) { return std::clamp(value, -1, 1); };
  for (std::size_t i = 1; i < trail.stays.size(); ++i) {
    const Stay& before = trail.stays[i - 1];
    const Stay& now = trail.stays[i];
    for (int t = std::max(before.frame, lag); t < before.end() - 1; ++t) {
      response.add(held[t - lag], {});
    }
    const Point step = now.at() - before.at();
    response.add(held[std::max(0, now.frame - 1 - lag)],
                 {sign(step.x), sign(step.y), static_cast<int>(now.sprite != before.sprite)});
  }
}

}  // namespace

void mark_player(Cast& cast, const Inputs& inputs) {
  if (inputs.empty()) return;
  const std::vector<unsigned> held = held_buttons(inputs);
  const std::vector<Profile> profiles = profiles_of(cast);
  const auto share_of_clip = [&](int cls) {
    return static_cast<double>(profiles[cls].seen) / cast.frames;
  };
  std::map<int, std::array<Response, kLags>> responses;
  for (const Trail& trail : cast.trails) {
    if (cast.roles[trail.cls] == Role::kHud || share_of_clip(trail.cls) > kMostAtOnce) continue;
    for (int lag = 0; lag < kLags; ++lag) add_trail(trail, held, lag, responses[trail.cls][lag]);
  }
  std::map<int, double> scores;
  for (const auto& [cls, by_lag] : responses) {
    // A shot that rides on the player, or its dot on a map, follows the buttons too, but is
    // smaller.
    const double weight = std::sqrt(std::min(1.0, share_of_clip(cls))) *
                          std::pow(std::min(profiles[cls].sprite->area, 40), 0.3);
    for (const Response& response : by_lag) {
      scores[cls] = std::max(scores[cls], weight * response.strength());
    }
  }
  if (!scores.empty() && winner(scores).second > 0)
    cast.roles[winner(scores).first] = Role::kPlayer;
}

}  // namespace ludovec::tracking
