#include "tracking/scenery.h"

#include <unordered_map>

#include "tracking/motion.h"

namespace ludovec::tracking {
namespace {

constexpr int kSpeckFrames = 3;
constexpr int kMarkArea = 6;
constexpr int kSparkArea = 10;
constexpr int kSparkFrames = 30;
constexpr int kSparkTravel = 10;
constexpr int kNoiseFrames = 12;
constexpr int kSeamFrames = 8;
constexpr int kFieldOfSlivers = 16;  // So many at once are drawn by the game.
constexpr int kDebrisSwerves = 8;
constexpr int kNotchLength = 6;
constexpr int kStarFrames = 16;
constexpr int kStarsInStep = 6;

/// A line or two, each one pixel high.
bool is_hairline(const Sprite& sprite) {
  const Plane& picture = sprite.picture;
  if (picture.height > 5) return false;
  for (int i = picture.width; i < std::ssize(picture.inks); ++i) {
    if (picture.inks[i] != kClear && picture.inks[i - picture.width] != kClear) return false;
  }
  return true;
}

/// How many more of a trail's steps differ from the one before than are like it.
int swerves_of(const Trail& trail) {
  int swerves = 0;
  Velocity last;
  for (std::size_t i = 1; i < trail.stays.size(); ++i) {
    const Velocity v = velocity_into(&trail.stays[i]);
    if (i > 1) swerves += v.resembles(last) ? -1 : 1;
    last = v;
  }
  return swerves;
}

/// A line that juts in from the side of the screen and never leaves it: a flaw of the display.
bool is_notch(const Trail& trail, const Cast& cast) {
  return std::ranges::all_of(trail.stays, [&](const Stay& stay) {
    const Box box = stay.box;
    return (box.x == 0 || box.x + box.w == cast.screen.x) && box.w >= kNotchLength &&
           box.w == trail.stays.front().box.w && is_hairline(cast.dictionary[stay.sprite]);
  });
}

/// Judges single trails. A class is dropped only if most of it is judged to be ornament.
class OrnamentJudge {
 public:
  OrnamentJudge(const Cast& cast, std::span<const int> unrest)
      : cast_(cast), unrest_(unrest), profiles_(profiles_of(cast)), swerves_(profiles_.size()) {
    for (const Trail& trail : cast.trails) {
      const int swerves = trail.seen() < kNoiseFrames ? swerves_of(trail) : 0;
      swerves_[trail.cls] += swerves;
      outline_swerves_[sprite_of(trail).outline] += swerves;
      if (!may_be_star(trail) || trail.seen() < kStarFrames) continue;
      for (std::size_t i = 1; i < trail.stays.size(); ++i) ++steps_[step_key(trail, i)];
    }
  }

  [[nodiscard]] std::int64_t seen(int cls) const { return profiles_[cls].seen; }

  [[nodiscard]] bool is_ornament(const Trail& trail) const {
    return is_mark(trail) || is_spark(trail) || is_star(trail) || is_ripple(trail) ||
           is_noise(trail) || is_debris(trail) || is_seam(trail);
  }

  /// A lane line, or a star that stands.
  [[nodiscard]] bool is_mark(const Trail& trail) const {
    const Sprite& sprite = sprite_of(trail);
    const bool tiny = is_hairline(sprite) || (sprite.area < kMarkArea && !is_eaten(trail.cls));
    return tiny && trail.travel() <= 1 && 3 * (trail.end() - trail.first()) > cast_.frames;
  }

  /// A short-lived sliver, of a kind that seldom keeps its course as a shot would.
  [[nodiscard]] bool is_debris(const Trail& trail) const {
    const Sprite& sprite = sprite_of(trail);
    const int own = swerves_[trail.cls];
    return is_hairline(sprite) && sprite.area <= kSparkArea && trail.seen() < kNoiseFrames &&
           own >= 0 && std::max(own, outline_swerves_.at(sprite.outline)) >= kDebrisSwerves;
  }

 private:
  [[nodiscard]] const Sprite& sprite_of(const Trail& trail) const {
    return *profiles_[trail.cls].sprite;
  }

  /// Whether a class that stands loses members now and then, as pills do.
  [[nodiscard]] bool is_eaten(int cls) const { return profiles_[cls].endings > 2; }

  [[nodiscard]] bool is_spark(const Trail& trail) const {
    return sprite_of(trail).area <= kSparkArea && trail.seen() < kSparkFrames &&
           trail.travel() < kSparkTravel && 3 * trail.seen() < cast_.frames;
  }

  /// A sliver that stands for a while, as lossy video leaves along an edge whose colours change.
  [[nodiscard]] bool is_seam(const Trail& trail) const {
    const bool field = seen(trail.cls) >= std::int64_t{kFieldOfSlivers} * cast_.frames;
    return !field && is_hairline(sprite_of(trail)) && trail.travel() <= 1 &&
           trail.seen() >= kSeamFrames;
  }

  /// Short-lived, and of a class that hardly ever shows the same picture twice.
  [[nodiscard]] bool is_noise(const Trail& trail) const {
    const Profile& profile = profiles_[trail.cls];
    return trail.seen() < kNoiseFrames && 4 * trail.seen() < cast_.frames &&
           2 * profile.sprites > profile.seen;
  }

  [[nodiscard]] bool may_be_star(const Trail& trail) const {
    return is_hairline(sprite_of(trail)) && sprite_of(trail).area < kMarkArea;
  }

  static std::uint64_t step_key(const Trail& trail, std::size_t i) {
    return mix(trail.stays[i].frame, trail.stays[i].at() - trail.stays[i - 1].at());
  }

  /// One of many points that drift in step.
  [[nodiscard]] bool is_star(const Trail& trail) const {
    if (!may_be_star(trail)) return false;
    std::size_t in_step = 0;
    for (std::size_t i = 1; i < trail.stays.size(); ++i) {
      const auto step = steps_.find(step_key(trail, i));
      in_step += static_cast<int>(step != steps_.end() && step->second >= kStarsInStep);
    }
    return 2 * in_step > trail.stays.size();
  }

  /// A flat strip that never leaves rows in which the ground itself moves: a wave, a hilltop.
  [[nodiscard]] bool is_ripple(const Trail& trail) const {
    const Sprite& sprite = sprite_of(trail);
    const Box range = trail.range();
    return sprite.build == Build::kFree &&
           sprite.width() >= (sprite.height() <= 3 ? 2 : 4) * sprite.height() &&
           range.h <= 2 * sprite.height() + 3 && 5 * unrest_[range.y + range.h / 2] > cast_.frames;
  }

  const Cast& cast_;
  std::span<const int> unrest_;
  std::vector<Profile> profiles_;
  std::vector<int> swerves_;                                ///< In the short trails of each class,
  std::unordered_map<std::uint64_t, int> outline_swerves_;  ///< and of each shape in any colour.
  std::unordered_map<std::uint64_t, int> steps_;  ///< How many stars take each step in each frame.
};

void draw_mark(const Trail& trail, const Dictionary& dictionary, Plane& background) {
  const Stay& stay = *std::ranges::max_element(trail.stays, {}, &Stay::length);
  std::vector<Run> runs;
  append_runs(dictionary[stay.sprite].picture, runs);
  for (const Run& run : runs) {
    const Point at = stay.at() + Point{run.left, run.y};
    if (at.y >= background.height || at.x + run.length() > background.width) continue;
    std::fill_n(&background.at(at.x, at.y), run.length(), run.ink);
  }
}

}  // namespace

void drop_specks(Cast& cast) {
  struct Tally {
    int lasting = 0;
    int darting = 0;  ///< Frames in short trails that get somewhere, as a quick shot does.
    int fleeting = 0;
  };
  std::vector<Tally> tallies(cast.dictionary.size());
  const auto darts = [](const Trail& trail) { return trail.travel() >= 2 * trail.seen(); };
  for (const Trail& trail : cast.trails) {
    int Tally::*kind = darts(trail) ? &Tally::darting : &Tally::fleeting;
    if (trail.seen() > kSpeckFrames) kind = &Tally::lasting;
    for (const Stay& stay : trail.stays) tallies[stay.sprite].*kind += stay.length;
  }
  std::erase_if(cast.trails, [&](const Trail& trail) {
    const int seen = trail.seen();
    if (seen > kSpeckFrames || 2 * seen > cast.frames) return false;
    return std::ranges::none_of(trail.stays, [&](const Stay& stay) {
      const Tally& tally = tallies[stay.sprite];
      const bool tiny = cast.dictionary[stay.sprite].area <= 2 && seen == 1;
      return !tiny &&
             tally.lasting + (darts(trail) ? tally.darting : 0) >= std::max(8, 2 * tally.fleeting);
    });
  });
}

void drop_ornament(Cast& cast, std::span<const int> unrest, Plane& background) {
  const OrnamentJudge judge(cast, unrest);
  std::vector<std::int64_t> ornament(cast.roles.size());
  for (const Trail& trail : cast.trails) {
    ornament[trail.cls] += judge.is_ornament(trail) ? trail.seen() : 0;
  }
  for (Trail& trail : cast.trails) {
    const bool certain = is_notch(trail, cast) || judge.is_debris(trail);
    if (!certain && 3 * ornament[trail.cls] < 2 * judge.seen(trail.cls)) continue;
    if (judge.is_mark(trail)) draw_mark(trail, cast.dictionary, background);
    // A shot may look just like a star.
    if (certain || judge.is_ornament(trail) || !trail.roams()) trail.cls = -1;
  }
  cast.renumber();
}

}  // namespace ludovec::tracking
