// A first look at the clips: how much there is of each class, what it meets, and where it stays.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludovec/game.h"
#include "rules/mends.h"

namespace ludovec::rules {

/// Kinds of transition, from the rare that the learner must see to the common that it may sample.
enum class Stratum : std::uint8_t { kEvent, kClose, kChanging, kSteady, kUnused };
inline constexpr int kStrata = 4;

struct ClassSurvey {
  bool learned = true;  ///< False for the hud.
  std::int64_t rows = 0;
  std::int64_t frames = 0;  ///< With at least one.
  std::int64_t moves = 0;
  std::int64_t events = 0;  ///< Vanishings and changes of look.
  /// For each class: how often something happened to one of this class while close to it.
  std::vector<float> encounters;

  [[nodiscard]] bool is_mobile() const {
    constexpr int kStepsPerMove = 5;
    return kStepsPerMove * moves > rows;
  }
  /// It does not move, but for slips of a tracker.
  [[nodiscard]] bool is_still() const {
    constexpr int kRowsPerSlip = 50;
    return kRowsPerSlip * moves < rows;
  }
  /// As bricks or pellets are.
  [[nodiscard]] bool is_still_crowd() const {
    constexpr double kCrowd = 8;
    return is_still() && crowd() >= kCrowd;
  }
  [[nodiscard]] double crowd() const {
    return frames == 0 ? 0 : static_cast<double>(rows) / static_cast<double>(frames);
  }
};

struct Survey {
  std::int64_t frames = 0;
  std::vector<ClassSurvey> classes;
  std::vector<std::vector<Stratum>> strata;  ///< For each clip and row.
  std::vector<Mends> mends;                  ///< For each clip.
};

Survey survey_clips(std::span<const Timeline> clips, const Game& game, bool with_hud);

/// These fill in the bounds, the formation and the beats of each class. `game` has its player
/// marked.
void measure_bounds(std::span<const Timeline> clips, const Survey& survey, Game& game);
void find_beats(std::span<const Timeline> clips, const Survey& survey, Game& game);
void find_formations(std::span<const Timeline> clips, const Survey& survey, Game& game);

}  // namespace ludovec::rules
