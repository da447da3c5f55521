// The colours that a game draws with, learned from patches of lossy footage.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "picture/planes.h"

namespace ludovec::picture {

/// An index into the palette, or one of the two values below.
using Label = std::uint8_t;
inline constexpr Label kUnlabelled = 254;
inline constexpr Label kMargin = 255;

/// How far footage strays from its true colours.
struct Noise {
  float scale = 1;  ///< 1 for H.264 at its default quality; more for worse footage.

  /// Values nearer than these are taken for the same.
  [[nodiscard]] int luma_tolerance() const { return static_cast<int>(12 * scale); }
  [[nodiscard]] int chroma_tolerance() const { return static_cast<int>(16 * scale); }
};

/// What a patch of like pixels says about its colour.
struct Patch {
  Tone tone;      ///< With the chroma of its neighbours taken out.
  Tone surround;  ///< Coding pulls a thin patch towards this.
  int pixels = 0;
  float blocks = 0;  ///< The worth of its chroma, in whole blocks.
  float luma_precision = 0;
  float chroma_precision = 0;
  Label label = kUnlabelled;
  float surprise = 0;  ///< How badly its label explains it, in nats.

  /// Minus the log likelihood, in nats, that this is `colour` after coding.
  [[nodiscard]] float misfit(Tone colour) const;
};

/// A patch that surprises more than this is evidence of a colour that the palette lacks.
inline constexpr float kUnexplained = 6;

/// A patch of this many blocks owes little to noise or to its neighbours.
inline constexpr float kSolidBlocks = 8;

class Palette {
 public:
  struct Entry {
    Tone tone;
    float rarity = 0;   ///< In nats; settles ties in favour of common colours.
    float patches = 0;  ///< This and the next two are sums over the patches that it explains.
    float pixels = 0;
    float blocks = 0;
  };

  explicit Palette(Noise noise) : noise_(noise) {}

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] Tone tone(Label label) const { return entries_[label].tone; }

  /// Moves each colour to the mean of all the patches that it has explained.
  void refine(std::span<const Patch> patches);

  /// Adds the colours that unexplained patches agree on. Returns whether there were any.
  bool extend(std::vector<Patch> patches);

 private:
  [[nodiscard]] bool is_distinct(const Entry& candidate) const;

  Noise noise_;
  std::vector<Entry> entries_;
};

}  // namespace ludovec::picture
