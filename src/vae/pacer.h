// Finds out, as training goes, whether threads pay. They do not on a busy machine, or on cores that
// share no cache. The answer decides who does the work, and never what comes out.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>

namespace ludovec::vae {

class Pacer {
 public:
  [[nodiscard]] bool together() const { return together_; }

  /// To be called once a step.
  void tick() {
    if (++steps_ % kBlockSteps != 0) return;
    const auto now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - block_start_).count();
    block_start_ = now;
    double& cost = costs_[together_ ? 1 : 0];
    cost = on_trial_ ? seconds : cost + (seconds - cost) * kSmoothing;
    on_trial_ = steps_ / kBlockSteps % kBlocksPerTrial == 2;
    together_ = (costs_[1] <= costs_[0]) != on_trial_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kBlockSteps = 20;
  static constexpr std::size_t kBlocksPerTrial = 24;  // How often the slower way gets a new try.
  static constexpr double kSmoothing = 0.25;

  std::array<double, 2> costs_{1e9, 0};  // Of a block: alone, and together.
  Clock::time_point block_start_ = Clock::now();
  std::size_t steps_ = 0;
  bool together_ = true;
  bool on_trial_ = true;
};

}  // namespace ludovec::vae
