// Chooses the state from which the engine starts.
#include <algorithm>
#include <utility>

#include "rules/study.h"

namespace ludovec::rules {
namespace {

// Later frames are well into the game, with much of it shot away.
constexpr int kLatestStart = 300;
// Twice the longest period lets a rhythm be recognised again.
constexpr int kRecalledSteps = 2 * MotionHistory::kLength + 8;
// A class that moves this often is under way once it has made this many moves.
constexpr double kMobileShare = 0.02;
constexpr int kMovesUnderWay = 4;

// How much of the usual cast is there and, if it is a moving class, has got going.
double readiness(const Study& study, const Timeline& clip, int frame, std::span<const int> moves) {
  std::vector<int> stage(study.game.classes.size());
  for (const int row : clip.rows(frame)) {
    const ClassSurvey& survey = study.survey.classes[clip.cls(row)];
    const bool waits =
        static_cast<double>(survey.moves) >= kMobileShare * static_cast<double>(survey.rows) &&
        moves[row] < kMovesUnderWay && clip.cls(row) != study.player;
    stage[clip.cls(row)] = std::max(stage[clip.cls(row)], waits ? 1 : 2);
  }
  double sum = 0;
  for (int cls = 0; cls < std::ssize(stage); ++cls) {
    const bool usual =
        study.game.profiles[cls].bounds.longest_absence > 0 && study.survey.classes[cls].learned;
    if (usual) sum += stage[cls] * (cls == study.player ? static_cast<double>(stage.size()) : 1);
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
  int best = first;
  double best_readiness = -1;
  for (int frame = first; frame < end; ++frame) {
    for (const int row : clip.rows(frame)) {
      if (clip.previous(row) == Timeline::kNoRow) continue;
      moves[row] = moves[clip.previous(row)] + static_cast<int>(clip.velocity(row) != Point{});
    }
    if (const double ready = readiness(study, clip, frame, moves); ready > best_readiness) {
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
