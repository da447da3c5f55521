// Measures what each class never exceeded.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ludovec/limits.h"
#include "rules/evidence.h"

namespace ludovec::rules {
namespace {

// A class leaves by the edge if this share of the lives that reach it end there.
constexpr double kLeavingShare = 0.3;
// Lives are bounded for a class if this many were seen to end, and this share of all.
constexpr int kEnoughEndings = 3;
constexpr double kMostlyEnding = 0.8;
// The engine's own runs may outlast anything seen by this factor.
constexpr int kLifeSlack = 2;
// Only a class that is there for this share of the time is brought back.
constexpr double kUsuallyPresent = 0.4;
constexpr double kStrayBoxes = 0.005;
constexpr int kShortestAbsence = 20;
constexpr int kLongestAbsence = 120;

struct BoundsTally {
  int lives = 0;
  int endings = 0;
  int longest_life = 0;
  int longest_absence = 0;
  int edge_visits = 0;
  int edge_endings = 0;
};

// Whether one more step as the last, or two, would take the box out of the area.
bool heads_out(Box box, Point velocity, Box area) {
  return enclosing(area, shifted(box, {2 * velocity.x, 2 * velocity.y})) != area;
}

void measure_areas(const Timeline& clip, Game& game) {
  std::vector<int> counts(game.classes.size());
  for (int frame = 0; frame < clip.frames(); ++frame) {
    for (const int row : clip.rows(frame)) {
      ClassBounds& bounds = game.profiles[clip.cls(row)].bounds;
      bounds.area = bounds.most == 0 ? clip.box(row) : enclosing(bounds.area, clip.box(row));
      bounds.most = std::max(bounds.most, ++counts[clip.cls(row)]);
    }
    for (const int row : clip.rows(frame)) counts[clip.cls(row)] = 0;
  }
}

// The player spends much of its time against its bounds, so the odd stray box can be left out.
void trim_player_area(std::span<const Timeline> clips, int player, Box& area) {
  std::array<std::vector<int>, 4> edges;
  for (const Timeline& clip : clips) {
    for (int row = 0; row < clip.row_count(); ++row) {
      if (clip.cls(row) != player) continue;
      const Box box = clip.box(row);
      const std::array sides = {box.x, box.y, box.x + box.w, box.y + box.h};
      for (std::size_t side = 0; side < sides.size(); ++side) edges[side].push_back(sides[side]);
    }
  }
  const int left = quantile(edges[0], kStrayBoxes);
  const int top = quantile(edges[1], kStrayBoxes);
  area = {left, top, quantile(edges[2], 1 - kStrayBoxes) - left,
          quantile(edges[3], 1 - kStrayBoxes) - top};
}

void tally_lives(const Timeline& clip, const Mends& mends, const Game& game,
                 std::vector<BoundsTally>& tallies) {
  std::vector<int> ages(clip.row_count());
  std::vector<int> last_seen(game.classes.size(), -1);
  int last_cut = 0;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    if (!clip.follows(frame)) last_cut = frame;
    for (const int row : clip.rows(frame)) {
      BoundsTally& tally = tallies[clip.cls(row)];
      const int seen = std::exchange(last_seen[clip.cls(row)], frame);
      if (seen >= last_cut) tally.longest_absence = std::max(tally.longest_absence, frame - seen);
      const int previous = clip.previous(row);
      ages[row] = previous == Timeline::kNoRow ? 1 : ages[previous] + 1;
      tally.lives += static_cast<int>(previous == Timeline::kNoRow);
      tally.longest_life = std::max(tally.longest_life, ages[row]);
      const bool ends = clip.ends_alone(row) && mends.heir(row) == Timeline::kNoRow;
      tally.endings += static_cast<int>(ends);
      const Box area = game.profiles[clip.cls(row)].bounds.area;
      if (heads_out(clip.box(row), clip.velocity(row), area)) {
        ++tally.edge_visits;
        tally.edge_endings += static_cast<int>(ends);
      }
    }
  }
}

}  // namespace

void measure_bounds(std::span<const Timeline> clips, const Survey& survey, Game& game) {
  std::vector<BoundsTally> tallies(game.classes.size());
  for (const Timeline& clip : clips) measure_areas(clip, game);
  for (std::size_t i = 0; i < clips.size(); ++i)
    tally_lives(clips[i], survey.mends[i], game, tallies);
  for (std::size_t cls = 0; cls < tallies.size(); ++cls) {
    const BoundsTally& tally = tallies[cls];
    ClassProfile& profile = game.profiles[cls];
    ClassBounds& bounds = profile.bounds;
    if (profile.player) trim_player_area(clips, static_cast<int>(cls), bounds.area);
    // A life that ends at the edge is counted there twice, as heads_out() looks two steps on.
    const bool leaves = 2 * tally.edge_endings > kLeavingShare * tally.edge_visits;
    bounds.at_edge = profile.player ? AtEdge::kStops : leaves ? AtEdge::kVanishes : AtEdge::kTurns;
    const bool fleeting =
        tally.endings >= kEnoughEndings && tally.endings >= kMostlyEnding * tally.lives;
    if (fleeting && !profile.player) {
      bounds.longest_life = std::min(kLifeSlack * tally.longest_life, limits::kFrames);
    }
    const double presence = static_cast<double>(survey.classes[cls].frames) /
                            static_cast<double>(std::max<std::int64_t>(survey.frames, 1));
    if (presence >= kUsuallyPresent || profile.player) {
      bounds.longest_absence =
          profile.player ? kShortestAbsence
                         : std::clamp(tally.longest_absence, kShortestAbsence, kLongestAbsence);
    }
  }
}

}  // namespace ludovec::rules
