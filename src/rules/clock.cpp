#include "rules/clock.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ludovec::rules {
namespace {

// The chance in each step that the game resets or pauses its counter.
constexpr double kSlip = 0.001;
// Added to each count of a beat, for what was not seen but may happen.
constexpr double kUnseen = 1;
constexpr double kOffBeat = 0.1;
// Successive events are not independent, so each is only half believed.
constexpr double kTemper = 0.6;

}  // namespace

Clock::Clock(std::span<const std::vector<int>> beats) : odds_(beats.size()) {
  for (std::size_t i = 0; i < beats.size(); ++i) {
    const double mean = std::accumulate(beats[i].begin(), beats[i].end(), 0.0) / kClockPeriod;
    for (const int events : beats[i]) {
      odds_[i].push_back(
          static_cast<float>(std::pow((events + kUnseen) / (mean + kUnseen) + kOffBeat, kTemper)));
    }
  }
  restart();
}

void Clock::restart() {
  belief_.fill(1.0F / kClockPeriod);
  count_ = 0;
}

void Clock::set(int count) {
  count_ = count % kClockPeriod;
  belief_.fill(0);
  belief_[count_] = 1;
}

void Clock::tick() {
  std::rotate(belief_.begin(), belief_.end() - 1, belief_.end());
  for (float& belief : belief_) belief += static_cast<float>(kSlip / kClockPeriod);
  count_ = (count_ + 1) % kClockPeriod;
}

void Clock::hear(int beat) {
  if (!listens_to(beat)) return;
  float sum = 0;
  for (int count = 0; count < kClockPeriod; ++count) sum += belief_[count] *= odds_[beat][count];
  for (int count = 0; count < kClockPeriod; ++count) belief_[count] /= sum;
  const auto* likeliest = std::ranges::max_element(belief_);
  if (*likeliest > belief_[count_]) count_ = static_cast<int>(likeliest - belief_.data());
}

}  // namespace ludovec::rules
