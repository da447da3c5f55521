// Every distinct picture that a clip's blobs have shown, and how often.
#pragma once

#include <bitset>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tracking/backdrop.h"
#include "tracking/regions.h"

namespace ludovec::tracking {

/// A sprite at a place.
struct Detection {
  int sprite = 0;
  Point at;
  bool faint = false;  ///< Enough to carry a track on, but not to start one.
};

struct Sprite {
  Plane picture;
  Build build = Build::kFree;
  int area = 0;
  std::bitset<kInks> inks;
  Ink main_ink = 0;
  Colour tint = 0;            ///< The mean of its colours.
  std::uint64_t outline = 0;  ///< The same for its mirror image and for any colouring.

  int count = 0;   ///< Times seen by itself.
  int places = 0;  ///< Distinct places at which it was, up to a limit.
  /// If it is several things that touch, those, placed from its corner.
  std::vector<Detection> parts;
  int whole = -1;  ///< If it is a figure cut off by an edge, that figure.

  [[nodiscard]] int width() const { return picture.width; }
  [[nodiscard]] int height() const { return picture.height; }
  [[nodiscard]] bool solid() const { return area == width() * height(); }
  /// Whether it could be a shot or a ball.
  [[nodiscard]] bool plain() const { return area <= 32 && !distinctive(); }
  /// Whether its shape is unlikely to be shared by chance.
  [[nodiscard]] bool distinctive() const { return area >= 12 && !solid(); }
};

class Dictionary {
 public:
  static constexpr int kUnknown = -1;

  /// The palette of the pictures that are to be added.
  void use(const Palette& palette) { palette_ = &palette; }

  [[nodiscard]] int find(std::uint64_t hash) const;
  int add(const Blobs& blobs, const Blob& blob);
  int add(const Fixture& fixture);
  void count(int sprite, Point at, int times = 1);

  /// The figure of which a sprite is unmistakably an end, or else the sprite itself.
  [[nodiscard]] int figure_of(int sprite) const {
    const Sprite& shown = sprites_[sprite];
    return shown.whole != kUnknown && shown.distinctive() ? shown.whole : sprite;
  }

  [[nodiscard]] int size() const { return static_cast<int>(sprites_.size()); }
  Sprite& operator[](int sprite) { return sprites_[sprite]; }
  const Sprite& operator[](int sprite) const { return sprites_[sprite]; }

 private:
  int insert(std::uint64_t hash, Plane picture, Build build);

  const Palette* palette_ = nullptr;
  std::deque<Sprite> sprites_;
  std::unordered_map<std::uint64_t, int> by_hash_;
  std::unordered_set<std::uint64_t> places_;
  std::size_t bytes_ = 0;
};

/// Whether two sprites are in the same colours, as far as lossy video lets one tell.
bool same_tint(const Sprite& a, const Sprite& b);

/// What it costs a track, in pixels of distance, to turn from one sprite into another.
float unlikeness(const Sprite& a, const Sprite& b);

}  // namespace ludovec::tracking
