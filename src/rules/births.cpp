#include "rules/births.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "rules/rulebook.h"

namespace ludovec::rules {
namespace {

// More of one class in one frame are a new wave or level, which the engine takes from the start.
constexpr int kMostBirthsAtOnce = 3;
constexpr std::size_t kFewestBirths = 3;
constexpr std::size_t kBirthsToJudgeBy = 160;
constexpr std::size_t kPlacesToJudgeBy = 10;
constexpr int kMaxParents = 3;
constexpr std::size_t kMaxCandidateParents = 24;
constexpr double kPlaceArea = 81;
// Where the evidence is even, the player is the likelier parent, and the screen after it.
constexpr double kPlayerBonus = 1.15;
constexpr double kScreenBonus = 1.1;
// A birth this close to a proven parent is its child, wherever exactly it is.
constexpr int kBesideGap = 6;

struct Newborn {
  int clip;
  int frame;  // the one before
  Box box;
  int row;
};

struct Sighted {
  SeenBirth birth;
  int gap = 0;
};

std::vector<std::vector<Newborn>> collect_newborns(std::span<const Timeline> clips,
                                                   const Survey& survey) {
  std::vector<std::vector<Newborn>> newborns(survey.classes.size());
  std::map<int, std::vector<Newborn>> at_once;
  for (int index = 0; index < std::ssize(clips); ++index) {
    const Timeline& clip = clips[index];
    for (int frame = 1; frame < clip.frames(); ++frame) {
      if (!clip.follows(frame)) continue;
      at_once.clear();
      for (const int row : clip.rows(frame)) {
        if (clip.previous(row) != Timeline::kNoRow || survey.mends[index].is_heir(row)) continue;
        at_once[clip.cls(row)].push_back({index, frame - 1, clip.box(row), row});
      }
      for (const auto& [cls, born] : at_once) {
        if (born.size() > kMostBirthsAtOnce || !survey.classes[cls].learned) continue;
        newborns[cls].insert(newborns[cls].end(), born.begin(), born.end());
      }
    }
  }
  return newborns;
}

// The birth as seen from the nearest entity of class `parent`, if there is one.
std::optional<Sighted> seen_from(const Timeline& clip, const Newborn& born, int parent) {
  if (parent == kNoClass)
    return Sighted{{born.clip, born.frame, born.frame, born.box, born.row}, kFar};
  std::optional<Sighted> nearest;
  for (const int row : clip.rows(born.frame)) {
    if (clip.cls(row) != parent) continue;
    const Box after = clip.box(clip.next(row) == Timeline::kNoRow ? row : clip.next(row));
    const int gap = gap_between(after, born.box);
    if (nearest && nearest->gap <= gap) continue;
    nearest = {{born.clip, born.frame, row, shifted(born.box, {-after.x, -after.y}), born.row},
               gap};
  }
  return nearest;
}

struct Parentage {
  int parent = kNoClass;
  double evidence = 0;  // nats saved over births anywhere on the screen
  std::vector<Place> places;
};

class ParentFinder {
 public:
  ParentFinder(std::span<const Timeline> clips, const Survey& survey, const Game& game)
      : clips_(clips), survey_(survey), game_(game) {
    for (int cls = 0; cls < std::ssize(game.classes); ++cls) {
      if (survey.classes[cls].learned) candidates_.push_back(cls);
    }
    std::ranges::stable_sort(candidates_, std::greater(), [&](int cls) {
      return std::pair(game.profiles[cls].player, survey.classes[cls].frames);
    });
    candidates_.resize(std::min(candidates_.size(), kMaxCandidateParents));
    candidates_.push_back(kNoClass);
  }

  [[nodiscard]] std::vector<BirthSource> sources(int cls, std::vector<Newborn> left) const {
    const auto total = static_cast<double>(left.size());
    std::vector<BirthSource> found;
    BirthSource screen{cls, kNoClass, {}};
    std::vector<int> untried = candidates_;
    for (int round = 0; round < kMaxParents && left.size() >= kFewestBirths; ++round) {
      Parentage best;
      for (const int parent : untried) {
        best = std::ranges::max(best, judge(left, parent), {}, &Parentage::evidence);
      }
      if (best.evidence <= 0) break;
      std::erase(untried, best.parent);
      BirthSource& source =
          best.parent == kNoClass ? screen : found.emplace_back(BirthSource{cls, best.parent, {}});
      std::erase_if(left, [&](const Newborn& born) { return adopt(born, best, source); });
    }
    for (const Newborn& born : left) {
      screen.births.push_back(seen_from(clips_[born.clip], born, kNoClass)->birth);
    }
    if (!screen.births.empty()) found.push_back(std::move(screen));
    for (BirthSource& source : found)
      source.share = static_cast<double>(source.births.size()) / total;
    return found;
  }

 private:
  [[nodiscard]] Parentage judge(const std::vector<Newborn>& newborns, int parent) const {
    const std::size_t tried = std::min(newborns.size(), kBirthsToJudgeBy);
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < tried; ++i) {
      const Newborn& born = newborns[i * newborns.size() / tried];
      if (const auto seen = seen_from(clips_[born.clip], born, parent))
        boxes.push_back(seen->birth.box);
    }
    const double places = std::max(2.0, 1.0 * game_.width * game_.height / kPlaceArea);
    const double crowd = parent == kNoClass ? 1 : survey_.classes[parent].crowd();
    Parentage result{parent, 0, {}};
    for (const Place& place : common_places(std::move(boxes), kPlacesToJudgeBy)) {
      const double chance = place.count / static_cast<double>(tried) / std::max(crowd, 1.0);
      const double evidence = (place.count - 1) * std::log(chance * places) - std::log(places);
      if (evidence <= 0) break;
      result.evidence += evidence;
      result.places.push_back(place);
    }
    if (parent == kNoClass) result.evidence *= kScreenBonus;
    if (parent != kNoClass && game_.profiles[parent].player) result.evidence *= kPlayerBonus;
    return result;
  }

  bool adopt(const Newborn& born, const Parentage& parentage, BirthSource& source) const {
    const auto seen = seen_from(clips_[born.clip], born, parentage.parent);
    if (!seen) return false;
    const auto is_there = [&](const Place& place) {
      return same_place(place.box, seen->birth.box);
    };
    if (seen->gap > kBesideGap && std::ranges::none_of(parentage.places, is_there)) return false;
    source.births.push_back(seen->birth);
    return true;
  }

  std::span<const Timeline> clips_;
  const Survey& survey_;
  const Game& game_;
  std::vector<int> candidates_;
};

}  // namespace

std::vector<Place> common_places(std::vector<Box> boxes, std::size_t max_places) {
  // A box draws the more weight to a place the nearer it is, so the place settles on the mode.
  constexpr int kHit = 16;
  const auto pull = [](Box place, Box box) {
    if (!same_place(place, box)) return 0;
    return kHit - std::abs(place.x - box.x) - std::abs(place.y - box.y) +
           static_cast<int>(place == box);
  };
  std::vector<Box> centres;
  const std::size_t tried = std::min(boxes.size(), kBirthsToJudgeBy);
  centres.reserve(tried);
  for (std::size_t i = 0; i < tried; ++i) centres.push_back(boxes[i * boxes.size() / tried]);
  std::vector<int> weights(centres.size());
  const auto count_in = [&](Box box, int direction) {
    for (std::size_t i = 0; i < centres.size(); ++i)
      weights[i] += direction * pull(centres[i], box);
  };
  for (const Box box : boxes) count_in(box, 1);
  std::vector<Place> places;
  while (places.size() < max_places && !boxes.empty()) {
    const auto heaviest = std::ranges::max_element(weights);
    if (*heaviest == 0) break;
    const Box centre = centres[heaviest - weights.begin()];
    const auto taken = std::erase_if(boxes, [&](Box box) {
      if (same_place(centre, box)) count_in(box, -1);
      return same_place(centre, box);
    });
    places.push_back({centre, static_cast<int>(taken)});
  }
  return places;
}

std::vector<BirthSource> find_birth_sources(std::span<const Timeline> clips, const Survey& survey,
                                            const Game& game) {
  const ParentFinder finder(clips, survey, game);
  std::vector<std::vector<Newborn>> newborns = collect_newborns(clips, survey);
  std::vector<BirthSource> sources;
  for (int cls = 0; cls < std::ssize(newborns); ++cls) {
    std::ranges::move(finder.sources(cls, std::move(newborns[cls])), std::back_inserter(sources));
  }
  return sources;
}

}  // namespace ludovec::rules
