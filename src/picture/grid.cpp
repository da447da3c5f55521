#include "picture/grid.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "picture/borders.h"

namespace ludovec::picture {
namespace {

// The screens of common consoles and computers, likeliest first. They only settle what the footage
// leaves open: rows that come in pairs, and black bars beside black margins.
constexpr std::array<Point, 14> kScreens{{{160, 210},
                                          {256, 240},
                                          {256, 224},
                                          {160, 250},
                                          {160, 144},
                                          {240, 160},
                                          {240, 224},
                                          {256, 192},
                                          {320, 224},
                                          {320, 200},
                                          {320, 240},
                                          {160, 214},
                                          {160, 220},
                                          {160, 230}}};

// In a frame this small, a coarse lattice is more likely the game's style than a sign of scaling.
constexpr int kNativeSide = 256;
constexpr int kFewestCells = 16;
constexpr double kWidestPixel = 2.6;  // An Atari screen stretched to 16:9 comes near this.

struct EdgePair {
  Edges x;
  Edges y;
  EdgePair(const Sample& sample, Box part)
      : x(sample, part, Direction::kAcross), y(sample, part, Direction::kDown) {}
};

struct Fit {
  Axis axis;
  double gain = 0;
};

// `cells` that fill a stretch exactly. Some scalers round down, which shifts edges by half a pixel.
Fit fill_with(const Edges& edges, int start, int length, int cells) {
  const Lattice centred{1.0 * start, 1.0 * length / cells};
  if (length == cells) return {{centred, cells}};
  const Lattice shifted{start + 0.45, centred.pitch};
  const bool shift = length % cells != 0 && edges.gain(shifted) > edges.gain(centred);
  return {{shift ? shifted : centred, cells}, edges.gain(shift ? shifted : centred)};
}

std::optional<Grid> screen_filling(const EdgePair& edges, Box part, std::span<const Point> sizes) {
  std::optional<Grid> best;
  double most = kConvincingGain;
  for (const Point size : sizes) {
    if (size.x > part.w || size.y > part.h) continue;
    const Fit x = fill_with(edges.x, part.x, part.w, size.x);
    const Fit y = fill_with(edges.y, part.y, part.h, size.y);
    if (std::min(x.gain, y.gain) < 0 || x.gain + y.gain <= most) continue;
    most = x.gain + y.gain;
    best = Grid{x.axis, y.axis};
  }
  return best;
}

// The cells of a lattice whose middles lie in a stretch.
Axis cells_within(Lattice lattice, int start, int length) {
  lattice.origin = start - std::remainder(start - lattice.origin, lattice.pitch);
  return {lattice,
          static_cast<int>(std::lround((start + length - lattice.origin) / lattice.pitch))};
}

Grid cells_within(Lattice x, Lattice y, Box part) {
  return {cells_within(x, part.x, part.w), cells_within(y, part.y, part.h)};
}

bool near(double a, double b) { return std::abs(a / b - 1) < 0.01; }

struct Scale {
  Lattice x;
  Lattice y;
  bool found = false;  // On both axes.
};

Scale scale_of(const EdgePair& edges) {
  const std::optional<Lattice> x = edges.x.best_lattice();
  const std::optional<Lattice> y = edges.y.best_lattice();
  return {x.value_or(Lattice{}), y.value_or(Lattice{}), x && y};
}

// A game may draw everything two pixels wide or high, so half of each pitch is tried too.
std::optional<Grid> screen_within(const Borders& borders, std::span<const Point> sizes,
                                  Scale scale) {
  for (const Point split : {Point{1, 1}, Point{1, 2}, Point{2, 1}, Point{2, 2}}) {
    const Lattice x{scale.x.origin, scale.x.pitch / split.x};
    const Lattice y{scale.y.origin, scale.y.pitch / split.y};
    if (x.pitch < 1 || y.pitch < 1) continue;
    if (const std::optional<Grid> screen = borders.screen_among(sizes, x, y)) return screen;
  }
  return std::nullopt;
}

// The grid of a game whose size is no common one.
Grid free_grid(Scale scale, Box part, std::optional<Box> framed) {
  // No game's pixels are so far from square: these were drawn in pairs.
  while (scale.found && scale.x.pitch > kWidestPixel * scale.y.pitch) scale.x.pitch /= 2;
  if (near(scale.y.pitch, 2 * scale.x.pitch)) scale.y.pitch /= 2;
  const Grid all = cells_within(scale.x, scale.y, part);
  const auto fills = [](Axis axis, int start, int length) {
    return std::abs(axis.lattice.origin - start) +
               std::abs(axis.cells * axis.lattice.pitch - length) <
           1.5;
  };
  const bool filled = fills(all.x, part.x, part.w) && fills(all.y, part.y, part.h);
  const Grid grid = framed && !filled ? cells_within(scale.x, scale.y, *framed) : all;
  const bool believable =
      (scale.found || filled) && std::min(grid.x.cells, grid.y.cells) >= kFewestCells;
  return believable ? grid : cells_within({}, {}, part);
}

}  // namespace

Grid find_grid(const Sample& sample, std::optional<Box> crop, std::optional<Point> size) {
  const Box part = crop.value_or(Box{0, 0, sample.width, sample.height});
  const Grid unscaled = cells_within({}, {}, part);
  const std::span<const Point> sizes = size ? std::span<const Point>(&*size, 1) : kScreens;
  const bool small = std::max(sample.width, sample.height) <= kNativeSide;
  if ((small || size) && std::ranges::count(sizes, Point{part.w, part.h}) > 0) return unscaled;

  const EdgePair edges(sample, part);
  Scale scale = small && !size ? Scale{} : scale_of(edges);
  if (const std::optional<Grid> screen = screen_filling(edges, part, sizes)) {
    const bool coarser =
        !size && near(scale.x.pitch, scale.y.pitch) &&
        scale.x.pitch > 1.5 * std::max(screen->x.lattice.pitch, screen->y.lattice.pitch);
    return coarser ? free_grid(scale, part, std::nullopt) : *screen;
  }
  std::optional<Box> framed;
  if (!crop) {
    const Borders borders(sample);
    framed = borders.framed();
    if (framed && !small) {
      if (const auto screen = screen_filling({sample, *framed}, *framed, sizes)) return *screen;
    }
    // Lettering round the picture keeps to no lattice.
    if (!scale.found && !small) {
      if (const Scale inner = scale_of({sample, borders.activity()}); inner.found) scale = inner;
    }
    if (const std::optional<Grid> screen = screen_within(borders, sizes, scale)) return *screen;
  }
  if (!size) return free_grid(scale, part, framed);
  return {fill_with(edges.x, part.x, part.w, size->x).axis,
          fill_with(edges.y, part.y, part.h, size->y).axis};
}

}  // namespace ludovec::picture
