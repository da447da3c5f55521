// Measures what each class never exceeded.
#include <algorithm>
#include <cstdlib>
#include <map>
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
// The player lingers at a bound for this share of its time, and is seen beyond it in one of these.
constexpr double kLingering = 0.008;
constexpr std::array kOuterShares = {0.0, 0.004, 0.008, 0.012, 0.016, 0.02};
// It roams along an axis if its places there span this many pixels, without this share at each end.
constexpr int kRoom = 8;
constexpr double kRoaming = 0.1;
constexpr int kTouchGap = 3;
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

// Left, top, right and bottom.
using Sides = std::array<int, 4>;

Sides sides_of(Box box) { return {box.x, box.y, box.x + box.w, box.y + box.h}; }

bool is_usual(const Survey& survey, int cls) {
  return static_cast<double>(survey.classes[cls].frames) >=
         kUsuallyPresent * static_cast<double>(survey.frames);
}

// Where the others are usually about.
Box field_of(const Survey& survey, const Game& game, int player) {
  Box field = game.profiles[player].bounds.area;
  for (int cls = 0; cls < std::ssize(game.profiles); ++cls) {
    if (is_usual(survey, cls) && !survey.classes[cls].is_still())
      field = enclosing(field, game.profiles[cls].bounds.area);
  }
  return field;
}

// The player spends much of its time against its bounds, so the odd stray box can be left out. A
// side that it roams towards but never lingers at is only as far as it happened to get.
Box player_area(std::span<const Timeline> clips, const Survey& survey, const Game& game,
                int player) {
  std::array<std::vector<int>, 4> edges;
  for (const Timeline& clip : clips) {
    for (int row = 0; row < clip.row_count(); ++row) {
      if (clip.cls(row) != player) continue;
      const Sides sides = sides_of(clip.box(row));
      for (std::size_t side = 0; side < sides.size(); ++side) edges[side].push_back(sides[side]);
    }
  }
  const Sides field = sides_of(field_of(survey, game, player));
  const Sides screen = sides_of({0, 0, game.width, game.height});
  Sides limits{};
  for (std::size_t side = 0; side < limits.size(); ++side) {
    const int way = side < 2 ? -1 : 1;
    const auto outermost = [&](double share) {
      return way * quantile(edges[side], way < 0 ? share : 1 - share);
    };
    int limit = outermost(kStrayBoxes);
    const bool lingers = std::ranges::any_of(kOuterShares, [&](double share) {
      return outermost(share) == outermost(share + kLingering);
    });
    if (!lingers && outermost(kRoaming) > outermost(1 - kRoaming) + kRoom)
      limit = std::max(limit, std::min(way * field[side], way * screen[side]));
    limits[side] = way * limit;
  }
  return {limits[0], limits[1], limits[2] - limits[0], limits[3] - limits[1]};
}

// What knocks out or eats a still crowd can get at all of it, though the clips show only the start.
void open_up_crowds(std::span<const Timeline> clips, const Survey& survey, Game& game) {
  std::vector<int> endings(game.classes.size());
  std::map<std::pair<int, int>, int> touches;  // by the class that ended, and the other
  for (const Timeline& clip : clips) {
    for (int frame = 0; frame < clip.frames(); ++frame) {
      for (const int row : clip.rows(frame)) {
        const int cls = clip.cls(row);
        if (!clip.continues(frame) || !clip.ends_alone(row) ||
            !survey.classes[cls].is_still_crowd())
          continue;
        ++endings[cls];
        for (const int other : clip.rows(frame)) {
          if (survey.classes[clip.cls(other)].is_mobile() &&
              gap_between(clip.box(row), clip.box(other)) <= kTouchGap)
            ++touches[{cls, clip.cls(other)}];
        }
      }
    }
  }
  for (const auto& [pair, count] : touches) {
    Box& area = game.profiles[pair.second].bounds.area;
    if (count >= kEnoughEndings && 2 * count >= endings[pair.first])
      area = enclosing(area, game.profiles[pair.first].bounds.area);
  }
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
    if (profile.player) bounds.area = player_area(clips, survey, game, static_cast<int>(cls));
    // A life that ends at the edge is counted there twice, as heads_out() looks two steps on.
    const bool leaves = 2 * tally.edge_endings > kLeavingShare * tally.edge_visits;
    bounds.at_edge = profile.player ? AtEdge::kStops : leaves ? AtEdge::kVanishes : AtEdge::kTurns;
    const bool fleeting =
        tally.endings >= kEnoughEndings && tally.endings >= kMostlyEnding * tally.lives;
    if (fleeting && !profile.player) {
      bounds.longest_life = std::min(kLifeSlack * tally.longest_life, limits::kFrames);
    }
    if (is_usual(survey, static_cast<int>(cls)) || profile.player) {
      bounds.longest_absence =
          profile.player ? kShortestAbsence
                         : std::clamp(tally.longest_absence, kShortestAbsence, kLongestAbsence);
    }
  }
  open_up_crowds(clips, survey, game);
}

}  // namespace ludovec::rules
