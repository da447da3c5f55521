#include "tracking/anchor.h"

#include <array>
#include <cmath>

#include "tracking/fit.h"
#include "tracking/wobble.h"

namespace ludovec::tracking {
namespace {

constexpr int kMaxWidening = 3;
constexpr int kPoseFrames = 6;
constexpr int kPoseDoubt = 4;       // Pixels.
constexpr double kSameSize = 0.55;  // A sprite that differs more on a side has its own box.

class Anchors {
 public:
  explicit Anchors(const Cast& cast)
      : cast_(cast),
        frames_(cast.dictionary.size()),
        sizes_(cast.roles.size()),
        profiles_(profiles_of(cast)) {
    for (const Trail& trail : cast.trails) {
      for (const Stay& stay : trail.stays) {
        frames_[stay.sprite] += stay.length;
        sizes_[trail.cls][size_of(stay.sprite)] += stay.length;
      }
    }
  }

  /// Returns the sprite whose box the trail now has.
  int steady(Trail& trail) {
    const int usual = usual_sprite(trail);
    std::vector<Stay>& stays = trail.stays;
    // From a stay that is sure, outwards, so that each doubtful one has a past to go by.
    const auto sure = std::ranges::find(stays, usual, &Stay::sprite) - stays.begin();
    for (const int step : {1, -1}) {
      for (auto i = sure + step; i >= 0 && i < std::ssize(stays); i += step) {
        const auto second = i - 2 * step;
        const bool has_two =
            second >= 0 && second < std::ssize(stays) && (step < 0 || second >= sure);
        if (stays[i].sprite == usual) continue;
        place(stays[i], usual, profiles_[trail.cls].poses,
              expected(stays[i], stays[i - step], has_two ? &stays[second] : nullptr));
      }
    }
    return usual;
  }

 private:
  using Size = std::pair<int, int>;

  /// The commonest sprite of the size that both the trail and its class show most. Parts of a
  /// sprite, and sprites with something stuck to them, come in many sizes, each of them rare.
  [[nodiscard]] int usual_sprite(const Trail& trail) const {
    const std::map<int, int> shown = trail.sprites();
    std::map<Size, double> scores;
    for (const auto& [id, frames] : shown) scores[size_of(id)] += frames;
    for (auto& [size, score] : scores) {
      const auto in_class = static_cast<double>(sizes_[trail.cls].at(size));
      score = std::sqrt(std::sqrt(score) * size.first * size.second) * in_class;
    }
    const Size usual = winner(scores).first;
    return std::ranges::max_element(shown, {},
                                    [&](const auto& entry) {
                                      return size_of(entry.first) == usual ? frames_[entry.first]
                                                                           : -1;
                                    })
        ->first;
  }

  [[nodiscard]] Size size_of(int sprite) const {
    return {cast_.dictionary[sprite].width(), cast_.dictionary[sprite].height()};
  }

  static Point expected(const Stay& stay, const Stay& last, const Stay* before) {
    if (before == nullptr || last.length > 1 || before->length > 1) return last.at();
    const Point step = last.at() - before->at();
    const int gap = std::abs(stay.frame - last.frame);
    const int span = std::abs(last.frame - before->frame);
    return last.at() + Point{step.x * gap / span, step.y * gap / span};
  }

  /// A pose has one place in the box. A scrap that fits in many is left to be placed by its motion.
  [[nodiscard]] Fit fit_to(int model, int sprite) const {
    const Sprite& shown = cast_.dictionary[sprite];
    Fit fit = fit_of(cast_.dictionary[model].picture, shown.picture);
    if (fit.cut || fit.likeness == 0 || shown.solid() || frames_[sprite] < kPoseFrames) return fit;
    for (int Point::*axis : {&Point::x, &Point::y}) {
      if (fit.high.*axis - fit.low.*axis > kPoseDoubt) continue;
      fit.low.*axis = fit.high.*axis = std::midpoint(fit.low.*axis, fit.high.*axis);
    }
    return fit;
  }

  /// Where `sprite` lies in the box of `usual`, by way of the commoner pose that it is most like.
  Fit fit_in(int usual, int sprite, std::span<const int> models) {
    if (const auto known = fits_.find({usual, sprite}); known != fits_.end()) return known->second;
    Fit best = fit_to(usual, sprite);
    for (const int model : models) {
      if (best.cut || frames_[model] <= std::max<std::int64_t>(frames_[sprite], kPoseFrames))
        continue;
      if (model == usual) continue;
      const Fit way = fit_in(usual, model, models);
      if (way.low != way.high || way.cut) continue;
      const Fit fit = fit_to(model, sprite);
      if (!fit.cut && fit.likeness <= best.likeness) continue;
      best = {way.low + fit.low, way.low + fit.high, fit.likeness, fit.cut};
    }
    return fits_[{usual, sprite}] = best;
  }

  void place(Stay& stay, int usual_id, std::span<const int> models, Point expected_at) {
    const Sprite& usual = cast_.dictionary[usual_id];
    const Sprite& shown = cast_.dictionary[stay.sprite];
    const auto far_larger = [](const Sprite& a, const Sprite& b) {
      return kSameSize * a.width() > b.width() + 1 && kSameSize * a.height() > b.height() + 1;
    };
    const bool established = 8 * frames_[stay.sprite] > frames_[usual_id];
    const bool plain =
        usual.solid() && shown.solid();  // Nothing tells where one lies in the other.
    const bool resized = plain && (!usual.plain() || size_ratio(usual.area, shown.area) < 0.7);
    if (established && (resized || far_larger(usual, shown) || far_larger(shown, usual))) return;
    const Fit fit = fit_in(usual_id, stay.sprite, models);
    const Point wanted = stay.at() - expected_at;
    stay.inset = {std::clamp(wanted.x, fit.low.x, fit.high.x),
                  std::clamp(wanted.y, fit.low.y, fit.high.y)};
    stay.box = {stay.box.x - stay.inset.x, stay.box.y - stay.inset.y, usual.width(),
                usual.height()};
  }

  const Cast& cast_;
  std::vector<std::int64_t> frames_;                 ///< For each sprite.
  std::vector<std::map<Size, std::int64_t>> sizes_;  ///< Frames, for each class.
  std::vector<Profile> profiles_;
  std::map<std::pair<int, int>, Fit> fits_;
};

/// Makes the box that `trails` share just hold the poses that they often take.
void widen_boxes(std::span<Trail* const> trails, const Sprite& usual,
                 const Dictionary& dictionary) {
  const auto shares_box = [&](const Stay& stay) {
    return stay.box.w == usual.width() && stay.box.h == usual.height();
  };
  std::map<std::array<int, 4>, std::int64_t> frames;
  for (const Trail* trail : trails) {
    for (const Stay& stay : trail->stays) {
      const Sprite& sprite = dictionary[stay.sprite];
      if (!shares_box(stay)) continue;
      frames[{stay.inset.x, stay.inset.y, sprite.width(), sprite.height()}] += stay.length;
    }
  }
  const auto [commonest, most] = winner(frames);
  Box all{commonest[0], commonest[1], commonest[2], commonest[3]};
  for (const auto& [pose, count] : frames) {
    const Box wider = enclose(all, {pose[0], pose[1], pose[2], pose[3]});
    const bool modest =
        wider.w <= usual.width() + kMaxWidening && wider.h <= usual.height() + kMaxWidening;
    if (5 * count >= most && modest) all = wider;
  }
  for (Trail* trail : trails) {
    for (Stay& stay : trail->stays) {
      if (!shares_box(stay)) continue;
      stay.box = {stay.box.x + all.x, stay.box.y + all.y, all.w, all.h};
      stay.inset = stay.inset - Point{all.x, all.y};
    }
  }
}

}  // namespace

void steady_boxes(Cast& cast) {
  Anchors anchors(cast);
  std::map<int, std::vector<Trail*>> by_box;
  std::map<int, std::vector<Trail*>> by_class;
  for (Trail& trail : cast.trails) {
    const int usual = anchors.steady(trail);
    if (cast.dictionary[usual].solid()) continue;
    by_box[usual].push_back(&trail);
    by_class[trail.cls].push_back(&trail);
  }
  for (const auto& [cls, trails] : by_class) remove_wobble(trails);
  for (const auto& [usual, trails] : by_box) {
    widen_boxes(trails, cast.dictionary[usual], cast.dictionary);
  }
}

}  // namespace ludovec::tracking
