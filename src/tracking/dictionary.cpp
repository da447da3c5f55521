#include "tracking/dictionary.h"

#include <array>
#include <limits>

namespace ludovec::tracking {
namespace {

constexpr std::size_t kCleanInks = 4;
constexpr int kMaxPlaces = 64;
constexpr std::size_t kDictionaryBytes = std::size_t{192} << 20U;

std::uint64_t outline_of(const Plane& picture) {
  std::array<std::uint64_t, 2> hashes{};
  hashes.fill(mix(0, Point{picture.width, picture.height}));
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      hashes[0] = mix(hashes[0], picture.at(x, y) == kClear ? 1 : 2);
      hashes[1] = mix(hashes[1], picture.at(picture.width - 1 - x, y) == kClear ? 1 : 2);
    }
  }
  return std::min(hashes[0], hashes[1]);
}

Colour mean_colour(const std::array<int, kInks>& amount, const Palette& palette) {
  std::array<std::int64_t, 3> sums{};
  std::int64_t pixels = 0;
  for (int ink = 0; ink < palette.size(); ++ink) {
    if (amount[ink] == 0) continue;
    pixels += amount[ink];
    for (unsigned c = 0; c < sums.size(); ++c) {
      sums[c] += std::int64_t{amount[ink]} * (palette.colour_of(ink) >> 8 * c & 0xFFU);
    }
  }
  return pixels == 0 ? 0 : rgb(sums[0] / pixels, sums[1] / pixels, sums[2] / pixels);
}

/// Whether a sprite is seen very often, and at few places for that.
bool is_sedentary(const Sprite& sprite) {
  return sprite.count >= std::max(1000, 150 * sprite.places);
}

}  // namespace

int Dictionary::find(std::uint64_t hash) const {
  const auto known = by_hash_.find(hash);
  return known == by_hash_.end() ? kUnknown : known->second;
}

int Dictionary::insert(std::uint64_t hash, Plane picture, Build build) {
  if (const int known = find(hash); known != kUnknown) return known;
  Sprite& sprite = sprites_.emplace_back();
  std::array<int, kInks> amount{};
  for (const Ink ink : picture.inks) {
    if (ink == kClear) continue;
    ++sprite.area;
    sprite.inks[ink] = true;
    if (++amount[ink] > amount[sprite.main_ink]) sprite.main_ink = ink;
  }
  sprite.tint = mean_colour(amount, *palette_);
  sprite.build = build;
  sprite.outline = outline_of(picture);
  bytes_ += sizeof(Sprite) + picture.inks.size();
  sprite.picture = std::move(picture);
  return by_hash_[hash] = size() - 1;
}

int Dictionary::add(const Blobs& blobs, const Blob& blob) {
  if (const int known = find(blob.hash); known != kUnknown) return known;
  // Noise makes new pictures without end. Past the limit, one stands for all of its size and ink.
  const std::uint64_t hash =
      bytes_ < kDictionaryBytes
          ? blob.hash
          : mix(blobs.runs[blob.first_run + blob.run_count / 2].ink, Point{blob.box.w, blob.box.h});
  return insert(hash, blobs.picture_of(blob), Build::kFree);
}

int Dictionary::add(const Fixture& fixture) {
  std::vector<Run> runs;
  append_runs(fixture.picture, runs);
  const std::uint64_t hash = hash_runs(runs, {}) + static_cast<int>(fixture.build);
  return insert(hash, fixture.picture, fixture.build);
}

void Dictionary::count(int sprite, Point at, int times) {
  Sprite& seen = sprites_[sprite];
  seen.count = std::min(seen.count + times, std::numeric_limits<int>::max() / 16);
  if (seen.places < kMaxPlaces && places_.insert(mix(sprite, at)).second) ++seen.places;
}

bool same_tint(const Sprite& a, const Sprite& b) {
  // Noise shows as many inks in one sprite. With few, a small difference is the game's own.
  const int tolerance = std::min(a.inks.count(), b.inks.count()) > kCleanInks ? 60 : 16;
  return colour_distance(a.tint, b.tint) <= tolerance * tolerance;
}

float unlikeness(const Sprite& a, const Sprite& b) {
  constexpr float kNever = 1000;
  if (a.build != Build::kFree || b.build != Build::kFree) return kNever;
  // A ray changes its length and its colour as it goes.
  const auto ray = [](const Sprite& s) {
    return s.solid() && is_ray({0, 0, s.width(), s.height()});
  };
  if (ray(a) && ray(b) && a.height() == b.height()) return 2;
  const auto size = static_cast<float>(1 - size_ratio(a.area, b.area));
  const auto shape =
      static_cast<float>(1 - size_ratio(a.width(), b.width()) * size_ratio(a.height(), b.height()));
  if (a.inks[b.main_ink] || b.inks[a.main_ink] || same_tint(a, b)) {
    // A shot that leaves a mushroom where it hits has not become that mushroom.
    const bool other_thing = size + shape > 1 && is_sedentary(a) != is_sedentary(b);
    return other_thing ? kNever : 1 + 6 * size + 6 * shape;
  }
  if (a.outline == b.outline) return a.distinctive() ? 6 : 9;
  return ((a.inks & b.inks).any() ? 8.0F : 16.0F) + 10 * size + 10 * shape;
}

}  // namespace ludovec::tracking
