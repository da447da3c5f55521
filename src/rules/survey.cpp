#include "rules/survey.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace ludovec::rules {
namespace {

// Two entities are close if they could come within this many pixels in the next step.
constexpr int kCloseGap = 4;
// Bounds the work on a crowded frame. The fastest movers are the likeliest to hit something.
constexpr std::size_t kMoversPerFrame = 12;
// A vanishing says more about a class's encounters than a change of velocity does.
constexpr std::array<float, kStrata> kEncounterWeight = {5, 0, 1, 0};

Stratum stratum_of(const Timeline& clip, int frame, int row, ClassSurvey& survey) {
  const int next = clip.next(row);
  if (next == Timeline::kNoRow) {
    ++survey.events;
    return Stratum::kEvent;
  }
  const Box box = clip.box(row);
  const Box after = clip.box(next);
  const bool new_look = box.w != after.w || box.h != after.h || clip.cls(row) != clip.cls(next);
  const Point move = displacement(box, after);
  survey.events += static_cast<int>(new_look);
  survey.moves += static_cast<int>(move != Point{});
  if (clip.follows(frame) && clip.previous(row) == Timeline::kNoRow) return Stratum::kEvent;
  return new_look || move != clip.velocity(row) ? Stratum::kChanging : Stratum::kSteady;
}

void note_encounters(const Timeline& clip, int frame, Survey& survey, std::span<Stratum> strata) {
  thread_local std::vector<std::pair<int, int>> movers;  // minus the speed, and the row
  movers.clear();
  for (const int row : clip.rows(frame)) {
    const Point velocity = clip.velocity(row);
    const int speed = std::max(std::abs(velocity.x), std::abs(velocity.y));
    if (speed > 0 && strata[row] != Stratum::kUnused) movers.emplace_back(-speed, row);
  }
  if (movers.size() > kMoversPerFrame) {
    std::ranges::nth_element(movers, movers.begin() + kMoversPerFrame);
    movers.resize(kMoversPerFrame);
  }
  const auto meet = [&](int row, int other) {
    survey.classes[clip.cls(row)].encounters[clip.cls(other)] +=
        kEncounterWeight[static_cast<int>(strata[row])];
    strata[row] = std::min(strata[row], Stratum::kClose);
  };
  for (const auto& [speed, mover] : movers) {
    const Box path = enclosing(clip.box(mover), shifted(clip.box(mover), clip.velocity(mover)));
    for (const int row : clip.rows(frame)) {
      if (gap_between(path, clip.box(row)) > kCloseGap || clip.cls(row) == clip.cls(mover) ||
          strata[row] == Stratum::kUnused) {
        continue;
      }
      meet(row, mover);
      meet(mover, row);
    }
  }
}

}  // namespace

Survey survey_clips(std::span<const Timeline> clips, const Game& game, bool with_hud) {
  Survey survey;
  for (const EntityClass& cls : game.classes) {
    survey.classes.push_back(
        {.learned = with_hud || !cls.hud, .encounters = std::vector<float>(game.classes.size())});
  }
  std::vector<std::int64_t> last_seen(game.classes.size(), -1);
  for (const Timeline& clip : clips) {
    survey.mends.emplace_back(clip);
    std::vector<Stratum>& strata = survey.strata.emplace_back(clip.row_count(), Stratum::kUnused);
    for (int frame = 0; frame < clip.frames(); ++frame, ++survey.frames) {
      for (const int row : clip.rows(frame)) {
        ClassSurvey& cls = survey.classes[clip.cls(row)];
        ++cls.rows;
        if (std::exchange(last_seen[clip.cls(row)], survey.frames) != survey.frames) ++cls.frames;
        if (cls.learned && clip.continues(frame)) strata[row] = stratum_of(clip, frame, row, cls);
      }
      note_encounters(clip, frame, survey, strata);
    }
  }
  return survey;
}

}  // namespace ludovec::rules
