#include "tracking/anchor.h"

#include <array>
#include <cmath>

#include "tracking/wobble.h"

namespace ludovec::tracking {
namespace {

constexpr int kAlignBudget = 200'000;  // Pixel comparisons for one pair of sprites.
constexpr int kMaxWidening = 3;
constexpr double kSameSize = 0.55;  // A sprite that differs more on a side has its own box.

/// Where one sprite may lie in another's box: all offsets from `low` to `high` fit equally well.
struct Fit {
  Point low;
  Point high;
};

int agreement(const Plane& usual, const Plane& shown, Point at) {
  int score = 0;
  for (int y = std::max(0, -at.y); y < std::min(shown.height, usual.height - at.y); ++y) {
    for (int x = std::max(0, -at.x); x < std::min(shown.width, usual.width - at.x); ++x) {
      const Ink a = shown.at(x, y);
      const Ink b = usual.at(x + at.x, y + at.y);
      if (a != kClear && b != kClear) score += a == b ? 2 : 1;
    }
  }
  return score;
}

Fit fit_of(const Plane& usual, const Plane& shown) {
  const Point slack{usual.width - shown.width, usual.height - shown.height};
  const Fit all{{std::min(0, slack.x), std::min(0, slack.y)},
                {std::max(0, slack.x), std::max(0, slack.y)}};
  const std::int64_t offsets = area_of({0, 0, std::abs(slack.x) + 1, std::abs(slack.y) + 1});
  if (offsets * std::ssize(shown.inks) > kAlignBudget) return all;
  Fit best;
  int most = -1;
  for (int y = all.low.y; y <= all.high.y; ++y) {
    for (int x = all.low.x; x <= all.high.x; ++x) {
      const int score = agreement(usual, shown, {x, y});
      if (score > most) best = {{x, y}, {x, y}};
      if (score == most) {
        best = {{std::min(best.low.x, x), best.low.y}, {std::max(best.high.x, x), y}};
      }
      most = std::max(most, score);
    }
  }
  return best;
}

class Anchors {
 public:
  explicit Anchors(const Cast& cast)
      : cast_(cast), frames_(cast.dictionary.size()), sizes_(cast.roles.size()) {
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
        place(stays[i], usual,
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

  void place(Stay& stay, int usual_id, Point expected_at) {
    const Sprite& usual = cast_.dictionary[usual_id];
    const Sprite& shown = cast_.dictionary[stay.sprite];
    const auto far_larger = [](const Sprite& a, const Sprite& b) {
      return kSameSize * a.width() > b.width() + 1 && kSameSize * a.height() > b.height() + 1;
    };
    const bool established = 8 * frames_[stay.sprite] > frames_[usual_id];
    const bool plain =
        usual.solid() && shown.solid();  // Nothing tells where one lies in the other.
    if (established && (plain || far_larger(usual, shown) || far_larger(shown, usual))) return;
    const auto [known, is_new] = fits_.try_emplace({usual_id, stay.sprite});
    if (is_new) known->second = fit_of(usual.picture, shown.picture);
    const auto [low, high] = known->second;
    const Point wanted = stay.at() - expected_at;
    stay.inset = {std::clamp(wanted.x, low.x, high.x), std::clamp(wanted.y, low.y, high.y)};
    stay.box = {stay.box.x - stay.inset.x, stay.box.y - stay.inset.y, usual.width(),
                usual.height()};
  }

  const Cast& cast_;
  std::vector<std::int64_t> frames_;                 ///< For each sprite.
  std::vector<std::map<Size, std::int64_t>> sizes_;  ///< Frames, for each class.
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
  for (Trail& trail : cast.trails) by_box[anchors.steady(trail)].push_back(&trail);
  for (const auto& [usual, trails] : by_box) {
    if (cast.dictionary[usual].solid()) continue;
    remove_wobble(trails);
    widen_boxes(trails, cast.dictionary[usual], cast.dictionary);
  }
}

}  // namespace ludovec::tracking
