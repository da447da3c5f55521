// Learns the beats that the clock follows. A stretch of a clip gives a first guess; the clock then
// follows that guess through the clips, which gives a better one.
#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "rules/clock.h"
#include "rules/survey.h"

namespace ludovec::rules {
namespace {

constexpr std::size_t kFramesHeard = 12'000;
constexpr std::size_t kFirstGuessFrames = 256;
constexpr std::size_t kFirstGuesses = 4;
constexpr int kRefinements = 3;
// Chi-squared of a beat against an even spread. With 31 degrees of freedom, chance seldom gives 60.
constexpr double kClearBeat = 70;

using Beats = std::vector<std::vector<int>>;

struct HeardFrame {
  bool follows = false;
  std::vector<int> beats;  // sorted and distinct
};

std::vector<HeardFrame> listen(std::span<const Timeline> clips, const Survey& survey) {
  std::vector<HeardFrame> frames;
  for (const Timeline& clip : clips) {
    for (int frame = 0; frame < clip.frames() && frames.size() < kFramesHeard; ++frame) {
      std::vector<int>& beats = frames.emplace_back(HeardFrame{clip.follows(frame), {}}).beats;
      for (const int row : clip.rows(frame)) {
        const int previous = clip.previous(row);
        if (previous == Timeline::kNoRow || clip.previous(previous) == Timeline::kNoRow) continue;
        if (!survey.classes[clip.cls(row)].learned) continue;
        for (const Axis axis : kAxes) {
          if (std::abs(along(clip.velocity(row), axis)) >
              std::abs(along(clip.velocity(previous), axis))) {
            beats.push_back(beat_index(clip.cls(row), axis));
          }
        }
      }
      std::ranges::sort(beats);
      beats.erase(std::unique(beats.begin(), beats.end()), beats.end());
    }
  }
  return frames;
}

// Counts each event at the count that the clock showed before it heard it.
Beats follow(std::span<const HeardFrame> frames, const Beats& guess) {
  Clock clock(guess);
  Beats beats(guess.size());
  for (const HeardFrame& frame : frames) {
    frame.follows ? clock.tick() : clock.restart();
    for (const int beat : frame.beats) {
      beats[beat].resize(kClockPeriod);
      ++beats[beat][clock.count()];
    }
    for (const int beat : frame.beats) clock.hear(beat);
  }
  return beats;
}

double clarity(const std::vector<int>& beat) {
  const double mean = std::accumulate(beat.begin(), beat.end(), 0.0) / kClockPeriod;
  double chi_squared = 0;
  for (const int events : beat) chi_squared += (events - mean) * (events - mean) / mean;
  return chi_squared;
}

// Returns the clarity of those that are left.
double drop_unclear(Beats& beats) {
  double sum = 0;
  for (std::vector<int>& beat : beats) {
    if (clarity(beat) < kClearBeat) beat.clear();
    sum += clarity(beat);
  }
  return sum;
}

}  // namespace

void find_beats(std::span<const Timeline> clips, const Survey& survey, Game& game) {
  const std::vector<HeardFrame> frames = listen(clips, survey);
  Beats best(2 * game.classes.size());
  double best_clarity = 0;
  for (std::size_t guess = 0; guess < kFirstGuesses; ++guess) {
    const std::span<const HeardFrame> rest =
        std::span(frames).subspan(guess * frames.size() / kFirstGuesses);
    Beats beats = follow(rest.first(std::min(rest.size(), kFirstGuessFrames)), Beats(best.size()));
    double sum = 0;
    for (int round = 0; round < kRefinements; ++round) {
      beats = follow(frames, beats);
      sum = drop_unclear(beats);
    }
    if (sum > best_clarity) std::tie(best, best_clarity) = std::pair(beats, sum);
  }
  for (int cls = 0; cls < std::ssize(game.classes); ++cls) {
    game.profiles[cls].beats = {best[beat_index(cls, Axis::kX)], best[beat_index(cls, Axis::kY)]};
  }
}

}  // namespace ludovec::rules
