#include <array>
#include <bit>
#include <cmath>

#include "tracking/roles.h"

namespace ludovec::tracking {
namespace {

constexpr int kButtons = 16;
constexpr int kLags = 2;     // A game may answer a button a frame late.
constexpr int kSignals = 2;  // Steps in x and in y.
constexpr double kLeastCorrelation = 0.15;
constexpr double kLeastWhileMoving = 0.5;
constexpr double kLeastEvidence = 5;  // Standard errors.
constexpr double kLastingLife = 60;   // Frames.
constexpr double kLeastScore = 0.05;
constexpr double kMostAtOnce = 3;
constexpr double kMostlyThere = 0.5;
constexpr double kLeastTurns = 3;
constexpr double kChancePerKind = 2;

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
  [[nodiscard]] double strength(double least) const {
    double best = 0;
    for (int button = 0; button < kButtons; ++button) {
      for (int s = 0; s < kSignals; ++s) {
        const double spread = pressed_[button] * (steps_ - pressed_[button]) *
                              (steps_ * squares_[s] - sum_[s] * sum_[s]);
        if (spread <= 0) continue;
        const double r = std::abs(steps_ * products_[button][s] - pressed_[button] * sum_[s]) /
                         std::sqrt(spread);
        if (r >= least && r * std::sqrt(steps_) >= kLeastEvidence) best = std::max(best, r);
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

/// How far each button is told by the way in which a sprite changes, as when a ship turns.
class Turning {
 public:
  void add(unsigned held, int from, int to) {
    for (Tally* tally : {&all_, from == to ? &unturned_ : &turns_[mix(from, Point{to, 0})]}) {
      ++tally->steps;
      for (unsigned rest = held; rest != 0; rest &= rest - 1) {
        ++tally->pressed[std::countr_zero(rest)];
      }
    }
  }

  /// The strongest correlation ratio, less what chance would give; or 0. `copies` show at once.
  [[nodiscard]] double strength(double copies) const {
    double best = 0;
    for (int button = 0; button < kButtons; ++button) {
      const double share = all_.pressed[button] / all_.steps;
      if (all_.pressed[button] == 0 || share == 1) continue;
      const auto surprise = [&](const Tally& tally) {
        const double excess = tally.pressed[button] - share * tally.steps;
        return excess * excess / (std::max(1.0, tally.steps) * share * (1 - share));
      };
      double sum = surprise(unturned_);
      double kinds = 1;
      for (const auto& [turn, tally] : turns_) {
        if (tally.steps < kLeastTurns) continue;
        sum += surprise(tally);
        ++kinds;
      }
      // A button is held for some frames, and copies may turn in step: both add to chance.
      const double beyond = sum - kChancePerKind * kinds * std::max(1.0, copies);
      if (beyond >= kLeastEvidence * kLeastEvidence) {
        best = std::max(best, std::sqrt(beyond / all_.steps));
      }
    }
    return best >= kLeastCorrelation ? best : 0;
  }

 private:
  struct Tally {
    double steps = 0;
    std::array<double, kButtons> pressed{};
  };

  Tally all_;
  Tally unturned_;
  std::map<std::uint64_t, Tally> turns_;
};

/// How one class answers the buttons of `lag` frames before.
struct Answers {
  Response always;
  Turning turning;
  /// In the steps in which it moves in x, or in y: it may obey only now and then.
  std::array<Response, 2> moving;

  /// What always obeys comes first.
  [[nodiscard]] double strength(double at_once) const {
    const double steadily = std::max(always.strength(kLeastCorrelation), turning.strength(at_once));
    if (at_once <= kMostlyThere) return steadily;
    const double at_times =
        std::max(moving[0].strength(kLeastWhileMoving), moving[1].strength(kLeastWhileMoving));
    return std::max(steadily, kLeastCorrelation * at_times);
  }
};

/// Steps are in the world: where the camera follows the player, it is the scenery that stands.
void add_trail(const Trail& trail, const Cast& cast, const std::vector<unsigned>& held, int lag,
               Answers& answers) {
  const auto sign = [](int value) { return std::clamp(value, -1, 1); };
  const Stay* last = trail.stays.data();
  int last_frame = last->frame;
  for (const Stay& stay : trail.stays) {
    for (int t = std::max(stay.frame, last_frame + 1); t < stay.end(); last_frame = t++) {
      Point step = stay.at() - last->at();
      if (!cast.camera.empty()) step = step + cast.camera[t] - cast.camera[last_frame];
      const unsigned buttons = held[std::max(0, t - 1 - lag)];
      answers.always.add(buttons, {sign(step.x), sign(step.y)});
      answers.turning.add(buttons, last->sprite, stay.sprite);
      if (step.x != 0) answers.moving[0].add(buttons, {sign(step.x)});
      if (step.y != 0) answers.moving[1].add(buttons, {sign(step.y)});
      last = &stay;
    }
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
  std::map<int, std::array<Answers, kLags>> responses;
  std::map<int, int> lives;
  for (const Trail& trail : cast.trails) {
    if (cast.roles[trail.cls] == Role::kHud || share_of_clip(trail.cls) > kMostAtOnce) continue;
    ++lives[trail.cls];
    for (int lag = 0; lag < kLags; ++lag) {
      add_trail(trail, cast, held, lag, responses[trail.cls][lag]);
    }
  }
  std::map<int, double> scores;
  for (const auto& [cls, by_lag] : responses) {
    // A shot that rides on the player, or its dot on a map, follows the buttons too, but is
    // smaller. So do scraps of scenery that scrolls with it, but they do not last.
    const double life = static_cast<double>(profiles[cls].seen) / lives[cls] / kLastingLife;
    const auto& when = profiles[cls].when;
    const double present = static_cast<double>(when.count()) / static_cast<double>(when.size());
    const double weight = std::sqrt(std::min(present, share_of_clip(cls))) * std::min(1.0, life) *
                          std::pow(std::min(profiles[cls].sprite->area, 40), 0.3);
    for (const Answers& response : by_lag) {
      scores[cls] = std::max(scores[cls], weight * response.strength(share_of_clip(cls)));
    }
  }
  if (!scores.empty() && winner(scores).second > kLeastScore)
    cast.roles[winner(scores).first] = Role::kPlayer;
}

}  // namespace ludovec::tracking
