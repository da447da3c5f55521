// Which facts the learner tries for a class, and what it charges for each.
#include <algorithm>

#include "rules/study.h"

namespace ludovec::rules {
namespace {

// Costs. A cause is what the game's own code would test; a symptom merely goes along with it, and
// holds up less well when the engine runs on its own.
constexpr float kCause = 1;
constexpr float kPlain = 1.5F;
constexpr float kTrend = 1.8F;  // A symptom that reads the same whichever way the entity heads.
constexpr float kSymptom = 2.2F;
constexpr float kEffectOnly = 0;

// How far out every value of a fact can be a bound.
constexpr int kAnyPosition = 320;
constexpr int kAnySpeed = 16;
constexpr int kLongWait = 64;
constexpr int kShortWait = 16;
constexpr int kNear = 10;

constexpr std::size_t kMaxOthers = 7;
constexpr std::size_t kMaxOthersWithoutSubject = 32;
constexpr std::array kClockPeriods = {2, 4, 8, 16, kClockPeriod};

class CandidateList {
 public:
  CandidateList(const Study& study, int cls) : study_(study), cls_(cls) {}

  std::vector<Candidate> build() {
    if (cls_ != kNoClass) {
      for (const Axis axis : kAxes) add_own(axis);
      for (const Axis axis : kAxes) add_trends(axis);
      add_across_axes();
      add({FactKind::kAge}, kCause, kLongWait, true);
      for (const int period : {2, 3, 4})
        add({FactKind::kAgePhase, {}, period}, kSymptom, period, true);
      add({FactKind::kSinceResize}, kSymptom, kShortWait, true);
    }
    const std::vector<int> others = relevant_classes();
    for (const int other : others) {
      if (cls_ != kNoClass) add_pair(other);
      add({FactKind::kCount, {}, 0, other}, kPlain, kLongWait);
      const bool close = other == cls_ || other == study_.player || is_child(other);
      for (const FactKind kind : {FactKind::kSinceSpawn, FactKind::kSinceVanish}) {
        add({kind, {}, 0, other}, close ? kPlain : kSymptom, close ? kLongWait : kShortWait);
      }
    }
    add_world();
    return list_;
  }

 private:
  void add(Fact fact, float cost, int exact_within, bool individual = false) {
    list_.push_back({std::move(fact), cost, exact_within, individual});
  }

  [[nodiscard]] bool is_child(int other) const {
    return std::ranges::any_of(study_.sources, [&](const BirthSource& source) {
      return source.parent == cls_ && source.cls == other;
    });
  }

  [[nodiscard]] std::vector<int> relevant_classes() const {
    const std::vector<ClassSurvey>& classes = study_.survey.classes;
    std::vector<std::tuple<int, double, int>> ranked;
    for (int other = 0; other < std::ssize(classes); ++other) {
      const ClassSurvey& survey = classes[other];
      if (!survey.learned || survey.rows == 0) continue;
      const double met = cls_ == kNoClass ? 0 : classes[cls_].encounters[other];
      const bool lively = survey.moves + survey.events > 0;
      if (!lively && met == 0) continue;
      // A class that it never meets may still be one that it chases, or keeps time with.
      constexpr double kPresenceWorth = 20;
      const double presence = 1.0 * survey.frames / static_cast<double>(study_.survey.frames);
      const int tier =
          other == study_.player || other == cls_ ? 2 : static_cast<int>(is_child(other));
      ranked.emplace_back(-tier, -met - (survey.moves > 0 ? kPresenceWorth : 1) * presence, other);
    }
    std::ranges::sort(ranked);
    ranked.resize(
        std::min(ranked.size(), cls_ == kNoClass ? kMaxOthersWithoutSubject : kMaxOthers));
    std::vector<int> others;
    others.reserve(ranked.size());
    for (const auto& entry : ranked) others.push_back(std::get<2>(entry));
    return others;
  }

  void add_own(Axis axis) {
    add({FactKind::kPosition, axis}, kCause, kAnyPosition, true);
    for (const int period : {2, 4})
      add({FactKind::kPositionPhase, axis, period}, kSymptom, period, true);
    add({FactKind::kSize, axis}, kPlain, kLongWait, true);
    add({FactKind::kVelocity, axis}, kPlain, kAnySpeed);
    for (const int ago : {1, 2, 3}) add({FactKind::kVelocity, axis, ago}, kSymptom, kAnySpeed);
    for (const int ago : {4, 5, 7, 15, 31}) add({FactKind::kVelocity, axis, ago}, kEffectOnly, 0);
    add({FactKind::kSpeed, axis}, kPlain, kAnySpeed);
    for (const int steps : {2, 4}) add({FactKind::kTravel, axis, steps}, kSymptom, kAnySpeed);
    add({FactKind::kLastMove, axis}, kPlain, kAnySpeed);
    add({FactKind::kHeading, axis}, kCause, 1);
    add({FactKind::kRoom, axis}, kCause / 2, kNear, study_.game.profiles[cls_].formation == 0);
    if (cls_ == study_.player) add({FactKind::kPush, axis}, kCause, 1);
    add({FactKind::kRest, axis}, kPlain, kLongWait);
    for (const int ago : {0, 1}) add({FactKind::kEarlierRest, axis, ago}, kSymptom, kShortWait);
    add({FactKind::kRun, axis}, kSymptom, kLongWait / 2);
    add({FactKind::kRhythm, axis}, kSymptom, kAnySpeed);
    add({FactKind::kPace, axis}, kPlain, kAnySpeed);
    add({FactKind::kStride, axis}, kEffectOnly, 0);
    add({FactKind::kCoast, axis}, kEffectOnly, 0);
    add({FactKind::kIrregularity, axis}, kSymptom, kAnySpeed);
    if (study_.game.profiles[cls_].formation != 0) {
      add({FactKind::kFormationLow, axis}, kCause, kAnyPosition);
      add({FactKind::kFormationHigh, axis}, kCause, kAnyPosition);
    }
  }

  void add_trends(Axis axis) {
    add({FactKind::kSpeed, axis, 1}, kTrend, kAnySpeed);
    for (const int steps : {2, 3, 4, 8})
      add({FactKind::kAdvance, axis, steps}, kTrend, 2 * kAnySpeed);
    for (const int steps : {1, 2}) add({FactKind::kSpeedUp, axis, steps}, kTrend, kAnySpeed);
    for (const int steps : {2, 3, 4, 6, 10}) add({FactKind::kDrift, axis, steps}, kEffectOnly, 0);
    add({FactKind::kMomentum, axis}, kTrend, 2 * kAnySpeed);
    add({FactKind::kSteady, axis}, kTrend, kShortWait);
    for (const int ago : {0, 1}) add({FactKind::kRestLeft, axis, ago}, kTrend, kShortWait);
    add({FactKind::kLaunch, axis}, kTrend, kAnySpeed);
    if (!study_.buttons.empty()) add({FactKind::kStickRoom, axis}, kTrend, kAnySpeed);
    for (const int ago : {3, 7}) add({FactKind::kStride, axis, ago}, kEffectOnly, 0);
    for (const FactKind kind :
         {FactKind::kLikely, FactKind::kFaster, FactKind::kSlower, FactKind::kStrideInArea})
      add({kind, axis}, kEffectOnly, 0);
  }

  void add_across_axes() {
    add({FactKind::kTotalSpeed}, kTrend, kAnySpeed);
    add({FactKind::kComingSpeed}, kCause, kAnySpeed);
    add({FactKind::kComingChange}, kCause, kAnySpeed);
    add({FactKind::kComingAdvance}, kCause, kAnySpeed);
    add({FactKind::kComingDiagonal}, kEffectOnly, 0);
  }

  void add_pair(int other) {
    if (other == cls_ && study_.survey.classes[cls_].crowd() <= 1) return;
    const bool is_player = other == study_.player && other != cls_;
    add({FactKind::kGap, {}, 0, other}, kCause, kNear, true);
    add({FactKind::kGapAhead, {}, 0, other}, kCause, kNear, true);
    for (const Axis axis : kAxes) {
      add({FactKind::kOffset, axis, 0, other}, kSymptom, kNear, true);
      if (study_.survey.classes[cls_].encounters[other] > 0)
        add({FactKind::kClearance, axis, 0, other}, kPlain, kNear, true);
      add({FactKind::kGapAlong, axis, 0, other}, kSymptom, kNear, true);
      add({FactKind::kSide, axis, 0, other}, kEffectOnly, 0, true);
      add({FactKind::kOtherVelocity, axis, 0, other}, kSymptom, kNear, !is_player);
      add({FactKind::kOtherNext, axis, 0, other}, kSymptom, kNear, !is_player);
      if (!is_player) continue;
      add({FactKind::kOtherHeading, axis, 0, other}, kPlain, 1);

      add({FactKind::kOffsetNext, axis, 0, other}, kEffectOnly, 0, true);
    }
  }

  void add_world() {
    const float dearer = cls_ == study_.player ? 0 : 1;
    for (const Axis axis : kAxes) {
      if (study_.buttons.empty()) break;
      add({FactKind::kStick, axis}, kCause + dearer, 1);
      add({FactKind::kStick, axis, 1}, kPlain + dearer, 1);
      add({FactKind::kStickFor, axis}, kTrend, kShortWait);
      add({FactKind::kStickSum, axis}, kTrend, 2);
    }
    for (const std::string& button : study_.buttons) {
      add({FactKind::kButton, {}, 0, kNoClass, button}, kCause / 2 + dearer, 1);
      add({FactKind::kButton, {}, 1, kNoClass, button}, kCause + dearer, 1);
      add({FactKind::kButton, {}, 2, kNoClass, button}, kPlain + dearer, 1);
      add({FactKind::kHeldFor, {}, 0, kNoClass, button}, kPlain + dearer, kNear);
    }
    const auto has_beat = [](const ClassProfile& profile) {
      return profile.beats != ClassProfile().beats;
    };
    if (std::ranges::any_of(study_.game.profiles, has_beat)) {
      for (const int period : kClockPeriods) {
        add({FactKind::kClock, {}, period}, period <= 8 ? kCause : kPlain, period);
      }
    }
    const auto scrolls = [](const Timeline& clip) { return !clip.clip().camera.empty(); };
    if (std::ranges::any_of(study_.clips, scrolls)) {
      for (const Axis axis : kAxes) add({FactKind::kScroll, axis}, kPlain, kAnySpeed);
    }
  }

  const Study& study_;
  int cls_;
  std::vector<Candidate> list_;
};

}  // namespace

std::vector<Candidate> candidate_facts(const Study& study, int cls) {
  return CandidateList(study, cls).build();
}

}  // namespace ludovec::rules
