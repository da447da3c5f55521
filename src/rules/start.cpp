// Chooses the state from which the engine starts.
#include <algorithm>
#include <utility>

#include "rules/mechanics.h"

namespace ludovec::rules {
namespace {

// A later wave or episode may show more of the cast than the first, but the search ends here.
constexpr int kLatestStart = 3000;
// Twice the longest period lets a rhythm be recognised again.
constexpr int kRecalledSteps = 2 * MotionHistory::kLength + 8;
// A class that moves this often is under way once it has made this many moves.
constexpr double kMobileShare = 0.02;
constexpr int kMovesUnderWay = 4;
// Smaller boxes than this share may be partly hidden.
constexpr double kWholeShare = 0.9;
// A class is at its full number in no more than the rest of the frames.
constexpr double kFullShare = 0.99;
// Each frame of waiting must bring this much more of the cast, up to this many frames.
constexpr double kImpatience = 0.004;
constexpr int kLongestImpatience = 200;

// How a class looks when nothing of it is missing.
struct Complete {
  int area = 0;  // of a box
  int count = 0;
};

std::vector<Complete> complete_classes(const Study& study, const Timeline& clip, int end) {
  const std::size_t classes = study.game.classes.size();
  std::vector<std::vector<int>> areas(classes);
  std::vector<std::vector<int>> counts(classes);
  for (int frame = 0; frame < end; ++frame) {
    std::vector<int> present(classes);
    for (const int row : clip.rows(frame)) {
      if (++present[clip.cls(row)] == 1) counts[clip.cls(row)].emplace_back();
      ++counts[clip.cls(row)].back();
      areas[clip.cls(row)].push_back(clip.box(row).w * clip.box(row).h);
    }
  }
  std::vector<Complete> complete(classes);
  for (int cls = 0; std::cmp_less(cls, classes); ++cls) {
    complete[cls] = {quantile(std::move(areas[cls]), kWholeShare),
                     quantile(std::move(counts[cls]), cls == study.player ? 0.5 : kFullShare)};
  }
  return complete;
}

// How much of the usual cast is there, whole and, if it is a moving class, under way.
double readiness(const Study& study, const Timeline& clip, int frame, std::span<const int> moves,
                 std::span<const Complete> complete) {
  double sum = 0;
  std::vector<int> counts(complete.size());
  for (const int row : clip.rows(frame)) {
    const int cls = clip.cls(row);
    const ClassSurvey& survey = study.survey.classes[cls];
    if (!survey.learned || (cls != study.player && 2 * survey.frames < study.survey.frames))
      continue;
    const bool waits =
        static_cast<double>(survey.moves) >= kMobileShare * static_cast<double>(survey.rows) &&
        moves[row] < kMovesUnderWay && cls != study.player;
    const bool whole = clip.box(row).w * clip.box(row).h >= complete[cls].area;
    // One too many is a slip of the tracker.
    const int points = ++counts[cls] > complete[cls].count
                           ? -1
                           : 1 + static_cast<int>(!waits) + static_cast<int>(whole);
    const double worth = cls == study.player ? static_cast<double>(complete.size()) : 1;
    sum += worth * points / complete[cls].count;
  }
  return sum;
}

// A leap, as when all are put back for a new life, would be taken up into the entity's rhythm.
void forget_leaps(std::vector<Point>& velocities, Axis axis) {
  std::vector<int> speeds;
  for (const Point move : velocities) {
    if (along(move, axis) != 0) speeds.push_back(std::abs(along(move, axis)));
  }
  const int leap = kLeapOverSpeed * quantile(speeds, 0.5);
  for (Point& move : velocities) {
    if (std::abs(along(move, axis)) > leap) component(move, axis) = 0;
  }
}

StartEntity start_entity(const Study& study, const Timeline& clip, int row) {
  StartEntity entity{clip.cls(row), clip.clip().rows[row].sprite, clip.box(row), 0, {}};
  if (std::cmp_greater_equal(entity.sprite, study.game.classes[entity.cls].sprites.size()))
    entity.sprite = -1;
  for (; clip.previous(row) != Timeline::kNoRow; row = clip.previous(row), ++entity.age) {
    if (entity.age < kRecalledSteps) entity.velocities.push_back(clip.velocity(row));
  }
  for (const Axis axis : kAxes) forget_leaps(entity.velocities, axis);
  if (!study.survey.classes[entity.cls].learned) entity.velocities.clear();
  while (!entity.velocities.empty() && entity.velocities.back() == Point{})
    entity.velocities.pop_back();
  std::ranges::reverse(entity.velocities);
  return entity;
}

}  // namespace

StartState choose_start(const Study& study) {
  const auto chosen = std::ranges::find_if(study.clips, &Timeline::row_count);
  const Timeline& clip = *chosen;
  const Setbacks& setbacks = study.setbacks[chosen - study.clips.begin()];
  const int first = clip.clip().rows.front().frame;
  const int end = std::min(clip.frames(), first + kLatestStart);
  std::vector<int> moves(clip.first_row(end));
  const std::vector<Complete> complete = complete_classes(study, clip, end);
  int best = first;
  double best_readiness = -kLatestStart;
  for (int frame = first; frame < end; ++frame) {
    for (const int row : clip.rows(frame)) {
      if (clip.previous(row) == Timeline::kNoRow) continue;
      moves[row] = moves[clip.previous(row)] + static_cast<int>(clip.velocity(row) != Point{});
    }
    const double ready = readiness(study, clip, frame, moves, complete) -
                         kImpatience * std::min(frame - first, kLongestImpatience) -
                         static_cast<int>(setbacks.steps_until(frame) < Setbacks::kLongestDelay);
    if (ready > best_readiness) {
      best = frame;
      best_readiness = ready;
    }
  }
  World world(study.game, {});
  int cut = best;
  while (clip.follows(cut)) --cut;
  for (int frame = cut; frame <= best; ++frame) clip.show(frame, world);
  StartState start{world.clock(), {}};
  for (const int row : clip.rows(best)) start.entities.push_back(start_entity(study, clip, row));
  return start;
}

}  // namespace ludovec::rules
