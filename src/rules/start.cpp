// Chooses the state from which the engine starts.
#include <algorithm>
#include <utility>

#include "rules/evidence.h"

namespace ludovec::rules {
namespace {

// Later frames are well into the game, with much of it shot away.
constexpr int kLatestStart = 300;
// Twice the longest period lets a rhythm be recognised again.
constexpr int kRecalledSteps = 2 * MotionHistory::kLength + 8;
// A class that moves this often is under way once it has made this many moves.
constexpr double kMobileShare = 0.02;
constexpr int kMovesUnderWay = 4;
// Smaller boxes than this share may be partly hidden.
constexpr double kWholeShare = 0.9;
// Each frame of waiting must bring this much more of the cast.
constexpr double kImpatience = 0.004;

// The area of a whole box of each class in the rows before `end`.
std::vector<int> usual_areas(const Study& study, const Timeline& clip, int end) {
  std::vector<std::vector<int>> areas(study.game.classes.size());
  for (int row = 0; row < end; ++row)
    areas[clip.cls(row)].push_back(clip.box(row).w * clip.box(row).h);
  std::vector<int> usual(areas.size());
  std::ranges::transform(areas, usual.begin(),
                         [](const std::vector<int>& all) { return quantile(all, kWholeShare); });
  return usual;
}

// How much of the usual cast is there, whole and, if it is a moving class, under way.
double readiness(const Study& study, const Timeline& clip, int frame, std::span<const int> moves,
                 std::span<const int> areas) {
  double sum = 0;
  for (const int row : clip.rows(frame)) {
    const int cls = clip.cls(row);
    const ClassSurvey& survey = study.survey.classes[cls];
    if (!survey.learned || (cls != study.player && 2 * survey.frames < study.survey.frames))
      continue;
    const bool waits =
        static_cast<double>(survey.moves) >= kMobileShare * static_cast<double>(survey.rows) &&
        moves[row] < kMovesUnderWay && cls != study.player;
    const bool whole = clip.box(row).w * clip.box(row).h >= areas[cls];
    const double worth = cls == study.player ? static_cast<double>(areas.size()) : 1;
    sum += worth * (1 + static_cast<int>(!waits) + static_cast<int>(whole)) /
           study.game.profiles[cls].bounds.most;
  }
  return sum;
}

StartEntity start_entity(const Study& study, const Timeline& clip, int row) {
  StartEntity entity{clip.cls(row), clip.clip().rows[row].sprite, clip.box(row), 0, {}};
  if (std::cmp_greater_equal(entity.sprite, study.game.classes[entity.cls].sprites.size()))
    entity.sprite = -1;
  for (; clip.previous(row) != Timeline::kNoRow; row = clip.previous(row), ++entity.age) {
    if (entity.age < kRecalledSteps) entity.velocities.push_back(clip.velocity(row));
  }
  if (!study.survey.classes[entity.cls].learned) entity.velocities.clear();
  while (!entity.velocities.empty() && entity.velocities.back() == Point{})
    entity.velocities.pop_back();
  std::ranges::reverse(entity.velocities);
  return entity;
}

}  // namespace

StartState choose_start(const Study& study) {
  const Timeline& clip = *std::ranges::find_if(study.clips, &Timeline::row_count);
  const int first = clip.clip().rows.front().frame;
  const int end = std::min(clip.frames(), first + kLatestStart);
  std::vector<int> moves(clip.first_row(end));
  const std::vector<int> areas = usual_areas(study, clip, clip.first_row(end));
  int best = first;
  double best_readiness = -kLatestStart;
  for (int frame = first; frame < end; ++frame) {
    for (const int row : clip.rows(frame)) {
      if (clip.previous(row) == Timeline::kNoRow) continue;
      moves[row] = moves[clip.previous(row)] + static_cast<int>(clip.velocity(row) != Point{});
    }
    if (const double ready =
            readiness(study, clip, frame, moves, areas) - kImpatience * (frame - first);
        ready > best_readiness) {
      best = frame;
      best_readiness = ready;
    }
  }
  World world(study.game, {});
  for (int frame = 0; frame <= best; ++frame) clip.show(frame, world);
  StartState start{world.clock(), {}};
  for (const int row : clip.rows(best)) start.entities.push_back(start_entity(study, clip, row));
  return start;
}

}  // namespace ludovec::rules
