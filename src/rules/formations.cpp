// Finds the classes whose members all march in step.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "rules/survey.h"

namespace ludovec::rules {
namespace {

constexpr int kSmallestFormation = 3;
constexpr int kEnoughMarches = 10;
constexpr double kStrayShare = 0.06;
// One that strays further than this wraps round the screen, which no member of a formation does.
constexpr int kLeap = 16;
constexpr int kLeapWeight = 50;

struct Unison {
  double moves = 0;
  double strays = 0;
  int marches = 0;

  [[nodiscard]] bool holds() const {
    return marches >= kEnoughMarches && strays <= kStrayShare * moves;
  }
};

using UnisonByPair = std::map<std::pair<int, int>, Unison>;

// Returns the velocity of the majority.
Point tally_members(std::vector<Point>& velocities, Unison& unison) {
  const auto middle = velocities.begin() + std::ssize(velocities) / 2;
  std::ranges::nth_element(velocities, middle, {}, [](Point v) { return std::pair(v.x, v.y); });
  const Point common = *middle;
  if (common != Point{}) {
    ++unison.marches;
    unison.moves += static_cast<double>(velocities.size());
  }
  for (const Point velocity : velocities) {
    const int distance = std::abs(velocity.x - common.x) + std::abs(velocity.y - common.y);
    unison.strays += distance > kLeap
                         ? kLeapWeight
                         : static_cast<int>(distance > 1 || (distance == 1 && common != Point{} &&
                                                             velocity == Point{}));
  }
  return common;
}

void tally_unison(const Timeline& clip, const Survey& survey, UnisonByPair& pairs) {
  std::vector<std::vector<Point>> velocities(survey.classes.size());
  std::vector<std::pair<int, Point>> groups;
  for (int frame = 0; frame < clip.frames(); ++frame) {
    groups.clear();
    for (const int row : clip.rows(frame)) {
      const int cls = clip.cls(row);
      const bool mobile = survey.classes[cls].moves >= kEnoughMarches;
      if (!mobile || clip.previous(row) == Timeline::kNoRow) continue;
      if (velocities[cls].empty()) groups.emplace_back(cls, Point{});
      velocities[cls].push_back(clip.velocity(row));
    }
    for (auto& [cls, common] : groups) {
      const int members = static_cast<int>(velocities[cls].size());
      if (members >= kSmallestFormation) common = tally_members(velocities[cls], pairs[{cls, cls}]);
      velocities[cls].clear();
      if (members < kSmallestFormation) cls = kNoClass;
    }
    std::erase_if(groups, [](const auto& group) { return group.first == kNoClass; });
    for (const auto& [a, a_move] : groups) {
      for (const auto& [b, b_move] : groups) {
        if (a >= b || (a_move == Point{} && b_move == Point{})) continue;
        Unison& unison = pairs[{a, b}];
        ++unison.marches;
        ++unison.moves;
        unison.strays += static_cast<int>(a_move != b_move);
      }
    }
  }
}

}  // namespace

void find_formations(std::span<const Timeline> clips, const Survey& survey, Game& game) {
  UnisonByPair pairs;
  for (const Timeline& clip : clips) tally_unison(clip, survey, pairs);
  const auto in_step = [&](int a, int b) {
    const auto found = pairs.find({a, b});
    return found != pairs.end() && found->second.holds();
  };
  int formations = 0;
  for (int cls = 0; cls < std::ssize(game.profiles); ++cls) {
    if (!in_step(cls, cls) || game.profiles[cls].player) continue;
    int& formation = game.profiles[cls].formation;
    for (int other = 0; other < cls && formation == 0; ++other) {
      if (in_step(other, cls)) formation = game.profiles[other].formation;
    }
    if (formation == 0) formation = ++formations;
  }
}

}  // namespace ludovec::rules
