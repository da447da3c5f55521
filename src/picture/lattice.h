// Finds the spacing of a game's pixels in scaled footage: every edge lies between two of them.
#pragma once

#include <optional>
#include <vector>

#include "picture/sample.h"

namespace ludovec::picture {

enum class Direction { kAcross, kDown };

/// Lines at `origin + i * pitch`, in pixels of the footage.
struct Lattice {
  double origin = 0;
  double pitch = 1;
};

/// The places, along one axis, at which a part of the footage has edges.
class Edges {
 public:
  Edges(const Sample& sample, Box part, Direction direction);

  /// How much better `lattice` explains the edges than unscaled footage does, in nats.
  [[nodiscard]] double gain(Lattice lattice) const;

  /// The lattice that gains most, if any gains enough to be believed.
  [[nodiscard]] std::optional<Lattice> best_lattice() const;

 private:
  struct Edge {
    double position;
    double weight;
  };

  [[nodiscard]] double likelihood(Lattice lattice) const;
  [[nodiscard]] std::vector<Lattice> spectral_peaks() const;

  std::vector<Edge> edges_;  // In order of position.
  bool sharp_ = true;        // Edges fall between the footage's pixels, not within them.
};

/// A gain past this, in nats, is no accident.
inline constexpr double kConvincingGain = 4;

}  // namespace ludovec::picture
