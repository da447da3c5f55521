// Finds what kills the player. A death is played out for a set time, so a deadly touch comes before
// a setback by much the same number of steps each time, which other touches do not.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A tracker may lose two things as they merge, so a near miss can stand for a hit.
constexpr std::array kHitGaps = {-1, 2};
// A touch is new after this many steps without one.
constexpr int kStepsApart = 6;
// How much the delay may vary.
constexpr std::array kDelaySpreads = {4, 8, 16, 32};
// What touches a player that has been out of play for longer than this did not put it there.
constexpr int kLongestIdle = 24;
constexpr int kFewestDeaths = 2;
// The share of new touches that must kill. Scenery is touched all the time, also while dying.
constexpr double kFatalShare = 0.3;
constexpr double kFatalShareOfScenery = 0.65;
// Log-likelihood ratios against luck. Less is needed once the delay is known from another class.
constexpr double kProofOfKiller = 7;
constexpr double kProofOfAccomplice = 3.5;

// Counts for each number of steps until the next setback; the last is for all that are longer.
using Delays = std::array<int, Setbacks::kLongestDelay + 2>;

// A range of delays.
struct Window {
  int first = 0;
  int end = 0;
};

struct Suspect {
  int cls = 0;
  int gap = 0;
  bool is_scenery = false;
  Delays touches{};
  int last_touch = -kFar;  // a frame
};

int count_between(const Delays& delays, int first, int end) {
  return std::reduce(delays.begin() + first, delays.begin() + end);
}

bool comes_from_player(const Study& study, int cls) {
  constexpr double kMostBirths = 0.5;
  return std::ranges::any_of(study.sources, [&](const BirthSource& source) {
    return source.cls == cls && source.parent == study.player && source.share >= kMostBirths;
  });
}

class DeathFinder {
 public:
  explicit DeathFinder(const Study& study) : study_(study) {
    for (int cls = 0; cls < std::ssize(study.game.classes); ++cls) {
      for (const int gap : kHitGaps)
        suspects_.push_back({cls, gap, study.survey.classes[cls].is_still()});
    }
    for (std::size_t i = 0; i < study.clips.size(); ++i) tally(study.clips[i], study.setbacks[i]);
    std::erase_if(suspects_, [&](const Suspect& suspect) {
      return suspect.cls == study.player || !study.survey.classes[suspect.cls].learned ||
             is_fired(study.game, suspect.cls) || comes_from_player(study, suspect.cls);
    });
  }

  [[nodiscard]] std::vector<Rule> run() const {
    Window delay;
    double best = kProofOfKiller;
    for (const Suspect& suspect : suspects_) {
      const Window own = best_delay(suspect);
      if (const double found = proof(suspect, own); found > best)
        std::tie(delay, best) = std::pair(own, found);
    }
    // Other killers may be seen a little sooner or later.
    constexpr int kLeeway = 2;
    if (delay.end == 0) return {};
    delay = {std::max(delay.first - kLeeway, 0),
             std::min(delay.end + kLeeway, Setbacks::kLongestDelay + 1)};
    std::vector<Rule> rules;
    for (const Suspect& suspect : suspects_) {
      if (proof(suspect, delay) < kProofOfAccomplice &&
          proof(suspect, best_delay(suspect)) < kProofOfKiller)
        continue;
      // The gaps of a class come in rising order, and the least that is proven will do.
      if (!rules.empty() && rules.back().conditions.front().fact.other == suspect.cls) continue;
      const Condition hit = at_most({FactKind::kGapAhead, {}, 0, suspect.cls}, suspect.gap);
      rules.push_back(event_rule(study_.player, Aspect::kVanish, {hit}));
      rules.back().outcomes.emplace_back();
    }
    return rules;
  }

 private:
  [[nodiscard]] Window best_delay(const Suspect& suspect) const {
    Window delay;
    double best = 0;
    for (const int spread : kDelaySpreads) {
      for (int end = spread; end <= Setbacks::kLongestDelay + 1; ++end) {
        const Window tried = {end - spread, end};
        if (const double found = proof(suspect, tried); found > best)
          std::tie(delay, best) = std::pair(tried, found);
      }
    }
    return delay;
  }

  void tally(const Timeline& clip, const Setbacks& setbacks) {
    for (Suspect& suspect : suspects_) suspect.last_touch = -kFar;
    int out_of_play = 0;
    for (int frame = 0; frame < clip.frames(); ++frame) {
      out_of_play = setbacks.is_lull(frame) ? out_of_play + 1 : 0;
      if (out_of_play > kLongestIdle) continue;
      const int delay = std::min(setbacks.steps_until(frame), Setbacks::kLongestDelay + 1);
      for (const int row : clip.rows(frame)) {
        if (clip.cls(row) != study_.player) continue;
        ++frames_[delay];
        for (const int other : clip.rows(frame)) note_touch(clip, row, other, delay);
      }
    }
  }

  void note_touch(const Timeline& clip, int row, int other, int delay) {
    const Point closing = {clip.velocity(row).x - clip.velocity(other).x,
                           clip.velocity(row).y - clip.velocity(other).y};
    const Box swept = enclosing(clip.box(row), shifted(clip.box(row), closing));
    const int gap = gap_between(swept, clip.box(other));
    const int frame = clip.clip().rows[row].frame;
    for (std::size_t i = 0; i < kHitGaps.size(); ++i) {
      if (gap > kHitGaps[i]) continue;
      Suspect& suspect = suspects_[clip.cls(other) * kHitGaps.size() + i];
      // What appears on the player, such as its own explosion, did not hit it.
      if (frame - suspect.last_touch > kStepsApart && clip.previous(other) != Timeline::kNoRow)
        ++suspect.touches[delay];
      suspect.last_touch = frame;
    }
  }

  // Touches that come later than the delay are of a player that is dying already.
  [[nodiscard]] double proof(const Suspect& suspect, Window delay) const {
    const int end = static_cast<int>(frames_.size());
    const int deaths = count_between(suspect.touches, delay.first, delay.end);
    if (deaths < kFewestDeaths) return 0;
    const int escapes = count_between(suspect.touches, delay.end, end);
    const double share = 1.0 * deaths / (deaths + escapes);
    const double luck = 1.0 * count_between(frames_, delay.first, delay.end) /
                        count_between(frames_, delay.first, end);
    if (share <= std::max(luck, suspect.is_scenery ? kFatalShareOfScenery : kFatalShare)) return 0;
    return deaths * std::log(share / luck) +
           (escapes == 0 ? 0 : escapes * std::log((1 - share) / (1 - luck)));
  }

  const Study& study_;
  std::vector<Suspect> suspects_;  // for each class, one for each of kHitGaps
  Delays frames_{};
};

}  // namespace

void add_deaths(Study& study) {
  if (study.player == kNoClass) return;
  std::vector<Rule>& rules = study.game.rules;
  for (const Rule& death : DeathFinder(study).run()) {
    const auto is_same = [&](const Rule& rule) {
      return rule.cls == death.cls && rule.aspect == death.aspect && !rule.detail &&
             rule.conditions.front().fact == death.conditions.front().fact;
    };
    if (std::ranges::none_of(rules, is_same)) rules.push_back(death);
  }
}

}  // namespace ludovec::rules
