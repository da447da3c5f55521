#include "tracking/structure.h"

#include <bitset>
#include <cstring>
#include <map>
#include <tuple>

namespace ludovec::tracking {
namespace {

constexpr int kMinBrickSide = 3;
constexpr int kMaxBrickSide = 24;
constexpr int kMinBricksInRow = 6;
constexpr int kEdgeSamples = 3;  // An edge seen less often belongs to something passing.
constexpr int kMinWallLength = 16;
constexpr int kMaxWallThickness = 24;
constexpr int kMaxWalls = 48;
constexpr std::size_t kLeastRungs = 4;

struct Slab {
  Box box;
  Ink ink = 0;
};

/// Cuts a picture into rectangles by stacking equal runs.
std::vector<Slab> slabs_of(const Plane& plane) {
  std::vector<Run> runs;
  append_runs(plane, runs);
  std::vector<Slab> slabs;
  std::vector<int> open(plane.width, -1);  // The last slab with its left edge in each column.
  for (const Run& run : runs) {
    Slab* above = open[run.left] < 0 ? nullptr : &slabs[open[run.left]];
    if (above != nullptr && above->ink == run.ink && above->box.w == run.length() &&
        above->box.y + above->box.h == run.y) {
      ++above->box.h;
    } else {
      open[run.left] = static_cast<int>(slabs.size());
      slabs.push_back({run.box(), run.ink});
    }
  }
  return slabs;
}

/// A bar at its fullest, and the width of the pieces that it loses: 0 if it loses none.
struct BrickRow {
  Slab bar;
  int pitch = 0;
};

BrickRow measure_bar(const Reel& reel, std::span<const int> samples, const Slab& slab) {
  std::map<int, int> edges;
  for (const int frame : samples) {
    const std::span<const Run> bottom = reel.row(frame, slab.box.y + slab.box.h - 1);
    for (const Run& run : reel.row(frame, slab.box.y)) {
      if (run.ink != slab.ink || run.length() < kMinBrickSide) continue;
      const auto under = std::ranges::lower_bound(bottom, run.left, {}, &Run::left);
      if (under == bottom.end() || under->left != run.left || under->right != run.right) continue;
      ++edges[run.left];
      ++edges[run.right];
    }
  }
  std::erase_if(edges, [](const auto& edge) { return edge.second < kEdgeSamples; });
  if (edges.size() < 4) return {slab, 0};
  const int left = edges.begin()->first;
  const int width = edges.rbegin()->first - left;
  int pitch = 0;
  bool changes = false;
  for (const auto& [x, times] : edges) {
    pitch = std::gcd(pitch, x - left);
    changes = changes || 4 * times < 3 * std::ssize(samples);
  }
  int fullest = 0;
  int growth = 0;  // A tunnel that is being dug gains piece after piece.
  int last = width;
  for (const int frame : samples) {
    int sum = 0;
    for (const Run& run : reel.row(frame, slab.box.y))
      sum += run.ink == slab.ink ? run.length() : 0;
    if (std::abs(sum - last) >= pitch) growth += sum > last ? 1 : -2;
    fullest = std::max(fullest, last = sum);
  }
  const bool bricks = changes && pitch > kMinBrickSide && pitch <= kMaxBrickSide &&
                      width >= kMinBricksInRow * pitch && 10 * fullest >= 9 * width && growth <= 0;
  if (!bricks) return {slab, 0};
  return {{{left, slab.box.y, width, slab.box.h}, slab.ink}, pitch};
}

/// Rows that nothing has reached yet are bricks too, if they are stacked on a row that is.
void spread_pitch(std::vector<BrickRow>& rows) {
  const auto inherit = [](BrickRow& row, const BrickRow& other) {
    const Box a = row.bar.box;
    const Box b = other.bar.box;
    if (row.pitch == 0 && a.x == b.x && a.w == b.w && a.h == b.h && std::abs(a.y - b.y) == a.h) {
      row.pitch = other.pitch;
    }
  };
  for (std::size_t i = 1; i < rows.size(); ++i) inherit(rows[i], rows[i - 1]);
  for (std::size_t i = rows.size(); i-- > 1;) inherit(rows[i - 1], rows[i]);
}

/// Whether most of one long side of `box` lies along the field.
bool borders_field(const Plane& plane, Box box, const std::bitset<kInks>& field) {
  const bool flat = box.w >= box.h;
  const int length = flat ? box.w : box.h;
  int before = 0;
  int after = 0;
  for (int i = 0; i < length; ++i) {
    before += field[flat ? plane.peek(box.x + i, box.y - 1) : plane.peek(box.x - 1, box.y + i)];
    after +=
        field[flat ? plane.peek(box.x + i, box.y + box.h) : plane.peek(box.x + box.w, box.y + i)];
  }
  return 2 * std::max(before, after) >= length;
}

/// Adds the bars that fill a stack of equal ones between two `walls`: bricks that nothing has hit.
void add_inner_rows(std::span<const Slab> slabs, std::vector<Slab>& walls) {
  std::vector<Slab> inner;
  for (const Slab& top : walls) {
    const std::size_t before = inner.size();
    for (Box box = top.box;;) {
      box.y += box.h;
      if (std::ranges::find(walls, box, &Slab::box) != walls.end()) break;
      const auto next = std::ranges::find(slabs, box, &Slab::box);
      if (next == slabs.end()) {
        inner.resize(before);
        break;
      }
      inner.push_back(*next);
    }
    // One bar between two walls is the gap between them.
    if (inner.size() == before + 1) inner.pop_back();
  }
  std::ranges::copy(inner, std::back_inserter(walls));
}

/// The rungs from `top` down that are like it, with equal gaps no higher than they are.
std::vector<Fixture*> rungs_from(Fixture& top, std::span<Fixture> fixtures) {
  const Plane& rung = top.picture;
  std::vector<Fixture*> rungs{&top};
  if (rung.width <= rung.height || top.body.size() < rung.inks.size()) return rungs;
  for (Fixture& next : fixtures) {
    if (next.at.x != top.at.x || next.picture.width != rung.width ||
        next.picture.height != rung.height || next.body.size() != top.body.size()) {
      continue;
    }
    const int pitch = next.at.y - rungs.back()->at.y;
    const bool even = rungs.size() == 1 || pitch == rungs[1]->at.y - top.at.y;
    if (pitch > rung.height && pitch <= 2 * rung.height && even) rungs.push_back(&next);
  }
  return rungs;
}

}  // namespace

Ink commonest_ink(const Plane& plane) {
  InkCounts amount{};
  for (const Ink ink : plane.inks) ++amount[ink];
  return static_cast<Ink>(std::ranges::max_element(amount) - amount.begin());
}

void join_ladders(std::vector<Fixture>& fixtures, Point screen) {
  std::ranges::stable_sort(fixtures, {}, [](const Fixture& f) { return f.at.y; });
  for (Fixture& top : fixtures) {
    if (top.body.empty()) continue;
    const std::vector<Fixture*> rungs = rungs_from(top, fixtures);
    if (rungs.size() < kLeastRungs) continue;
    Plane ladder(top.picture.width, rungs.back()->at.y - top.at.y + top.picture.height);
    for (Fixture* rung : rungs) {
      std::ranges::copy(rung->picture.inks, ladder.row(rung->at.y - top.at.y));
      rung->body.clear();
    }
    top = make_fixture(std::move(ladder), top.at, Build::kFree, screen);
  }
  std::erase_if(fixtures, [](const Fixture& f) { return f.body.empty(); });
}

void add_bricks(const Reel& reel, std::span<const int> samples, Backdrop& backdrop) {
  const Ink field = commonest_ink(backdrop.plane);
  std::vector<BrickRow> rows;
  for (const Slab& slab : slabs_of(backdrop.plane)) {
    const Box box = slab.box;
    if (slab.ink == field || slab.ink == kClear || box.h < kMinBrickSide) continue;
    if (box.h > kMaxBrickSide / 2 || box.w < kMaxBrickSide) continue;
    if (!rows.empty() && rows.back().bar.box.y == box.y) continue;
    rows.push_back(measure_bar(reel, samples, slab));
  }
  spread_pitch(rows);
  for (const auto& [bar, pitch] : rows) {
    if (pitch == 0) continue;
    for (int y = bar.box.y; y < bar.box.y + bar.box.h; ++y) {
      std::memset(&backdrop.plane.at(bar.box.x, y), field, bar.box.w);
    }
    for (int x = bar.box.x; x < bar.box.x + bar.box.w; x += pitch) {
      backdrop.fixtures.push_back(make_fixture(Plane(pitch, bar.box.h, bar.ink), {x, bar.box.y},
                                               Build::kBrick, {reel.width, reel.height}));
    }
  }
}

void add_walls(const InkCounts& trodden, Backdrop& backdrop) {
  const Plane& plane = backdrop.plane;
  const int most = *std::ranges::max_element(trodden);
  std::bitset<kInks> field;
  for (int ink = 0; ink < kClear; ++ink) field[ink] = 2 * trodden[ink] > most;
  field[commonest_ink(plane)] = true;

  const std::vector<Slab> slabs = slabs_of(plane);
  std::vector<Slab> walls = slabs;
  std::erase_if(walls, [&](const Slab& slab) {
    const auto [thickness, length] = std::minmax(slab.box.w, slab.box.h);
    const int thinnest = 10 * slab.box.w >= 9 * plane.width ? 4 : 2;  // Stripes of sky are thin.
    const bool border = slab.ink == plane.at(0, 0) && slab.box.x == 0 && slab.box.h > slab.box.w;
    return border || field[slab.ink] || slab.ink == kClear || length < kMinWallLength ||
           thickness < thinnest || thickness > kMaxWallThickness ||
           !borders_field(plane, slab.box, field);
  });
  add_inner_rows(slabs, walls);
  std::ranges::stable_sort(walls, std::greater(), [](const Slab& s) { return area_of(s.box); });
  if (walls.size() > kMaxWalls) walls.resize(kMaxWalls);
  for (const auto& [box, ink] : walls) {
    backdrop.fixtures.push_back(make_fixture(Plane(box.w, box.h, ink), {box.x, box.y}, Build::kWall,
                                             {plane.width, plane.height}));
  }
}

}  // namespace ludovec::tracking
