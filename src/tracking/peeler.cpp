#include "tracking/peeler.h"

#include <bit>
#include <cstring>
#include <span>

namespace ludovec::tracking {

Template make_template(int id, const Sprite& sprite) {
  std::vector<Dot> dots;
  for (int y = 0; y < sprite.height(); ++y) {
    for (int x = 0; x < sprite.width(); ++x) {
      if (sprite.picture.at(x, y) != kClear) dots.push_back({x, y, sprite.picture.at(x, y)});
    }
  }
  // Scattered probes meet a misfit sooner than neighbouring ones.
  std::ranges::sort(dots, {}, [](const Dot& dot) { return mix(0, Point{dot.x, dot.y}); });
  return {id, &sprite, std::move(dots)};
}

Peeler::Peeler(const Sprite& blob, std::vector<const Template*> candidates)
    : blob_(blob), candidates_(std::move(candidates)), whole_(blob.picture), left_(blob.area) {
  whole_.inks.resize(whole_.inks.size() + kAbreast, kClear);
  rest_ = whole_;
}

void Peeler::peel(bool strict) {
  constexpr std::size_t kMaxParts = 24;
  while (left_ > 0 && taken_.size() < kMaxParts) {
    Placement best;
    for (const Template* part : candidates_) improve(*part, strict, best);
    if (best.part == nullptr) return;
    for (const Dot& dot : best.part->dots) {
      Ink& ink = rest_.at(best.at.x + dot.x, best.at.y + dot.y);
      if (ink == dot.ink) ink = kClear;
    }
    left_ -= best.gain;
    taken_.push_back(best);
  }
}

void Peeler::improve(const Template& part, bool strict, Placement& best) {
  const Sprite& sprite = *part.sprite;
  if (sprite.area <= best.gain || left_ <= best.gain || 3 * left_ < sprite.area) return;
  // One of them lies on top, and shows almost whole.
  const int least = taken_.empty() ? (3 * sprite.area + 3) / 4 : (sprite.area + 2) / 3;
  const bool may_tear = !strict && (sprite.distinctive() || tiles(sprite));
  const auto improves = [&](Point at, int wanted) {
    const int gain = gain_of(part, at, wanted);
    if (gain == 0) return false;
    if ((!may_tear || (sprite.solid() && gain < sprite.area)) && tears(part, at)) return false;
    best = {&part, at, gain};
    return true;
  };
  const int end = blob_.width() - sprite.width() + 1;
  for (int y = 0; y + sprite.height() <= blob_.height() && budget_ > 0; ++y) {
    for (int x = 0; x < end;) {
      const int wanted = std::max(least, best.gain + 1);
      const int places = std::min(kAbreast, end - x);
      const auto probes = misfits(part, {x, y}, wanted, places);
      for (int i = 0; i < places; ++i) {
        budget_ -= probes[i];
        const Point at = {x++, y};
        if (probes[i] == 0 && improves(at, wanted)) break;
      }
    }
  }
}

// Whether the blob may be plain blocks like this one, set side by side.
bool Peeler::tiles(const Sprite& block) const {
  return block.width() >= 3 && block.height() >= 3 &&
         block.places >= std::min(4 * blob_.places, 4 * kRigidPlaces);
}

// Tries the first dots at several places abreast, from `at` rightwards. Gives for each the probes
// after which gain_of() would give up, or 0 if it might not.
std::array<std::int8_t, Peeler::kAbreast> Peeler::misfits(const Template& part, Point at, int least,
                                                          int places) const {
  using Lanes = std::int8_t __attribute__((vector_size(kAbreast)));
  constexpr int kMostProbes = 120;  // Counts of them fit in a lane.
  const auto all = [](int value) { return Lanes{} + static_cast<std::int8_t>(value); };
  const auto inks_at = [](const Ink* first) {
    Lanes inks;
    std::memcpy(&inks, first, kAbreast);
    return inks;
  };
  const int area = part.sprite->area;
  if (least > area) return {};
  Lanes misses = all(std::min(area - least, kMostProbes));
  Lanes gaps = all(std::min(area / 16, kMostProbes));
  Lanes probes{};
  // A comparison gives -1 where it holds.
  Lanes fits = Lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} < all(places);
  for (const Dot& dot :
       std::span(part.dots).first(std::min<std::size_t>(part.dots.size(), kMostProbes))) {
    const Lanes missed = inks_at(rest_.row(at.y + dot.y) + at.x + dot.x) != all(dot.ink);
    misses += missed;
    gaps += missed & (inks_at(whole_.row(at.y + dot.y) + at.x + dot.x) == all(kClear));
    probes -= fits;
    fits &= (misses | gaps) >= 0;
    if (const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(fits);
        (halves[0] | halves[1]) == 0)
      break;
  }
  return std::bit_cast<std::array<std::int8_t, kAbreast>>(probes & ~fits);
}

// A sprite fits where it shows or is covered. A few gaps are let pass, for lossy video.
// Gives 0 if it does not fit, or explains fewer than `least` pixels.
int Peeler::gain_of(const Template& part, Point at, int least) {
  int gaps = part.sprite->area / 16;
  int gain = part.sprite->area;
  for (const Dot& dot : part.dots) {
    --budget_;
    if (rest_.at(at.x + dot.x, at.y + dot.y) == dot.ink) continue;
    if (--gain < least) return 0;
    if (whole_.at(at.x + dot.x, at.y + dot.y) == kClear && --gaps < 0) return 0;
  }
  return gain < least ? 0 : gain;
}

bool Peeler::tears(const Template& part, Point at) const {
  int allowed = part.sprite->area / 24;
  for (const Dot& dot : part.dots) {
    for (const Point side : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
      const Point p = Point{dot.x, dot.y} + side;
      if (rest_.peek(at.x + p.x, at.y + p.y) == dot.ink &&
          part.sprite->picture.peek(p.x, p.y) != dot.ink && --allowed < 0) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace ludovec::tracking
