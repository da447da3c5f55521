#include "tracking/trail.h"

#include <cmath>

namespace ludovec::tracking {
namespace {

constexpr std::size_t kRoamingStays = 4;
constexpr int kPacingMoves = 30;  // So many make up for a short beat.
constexpr int kRoamingPixels = 10;

/// Where an entity is in a frame after stay `i`: on the straight line to the next. If that lies
/// across the screen, it has wrapped, and until then goes on as it did.
Box box_between(std::span<const Stay> stays, std::size_t i, int frame, Point screen) {
  const Stay& before = stays[i];
  const int since = frame - before.end() + 1;
  const auto along = [&](int Box::*axis, int side) {
    const bool wraps = 2 * std::abs(stays[i + 1].box.*axis - before.box.*axis) > side;
    if (wraps && (i == 0 || before.length > 1)) return before.box.*axis;
    const Stay& from = stays[wraps ? i - 1 : i];
    const Stay& to = stays[wraps ? i : i + 1];
    const double way = to.box.*axis - from.box.*axis;
    return before.box.*axis +
           static_cast<int>(std::floor(way * since / (to.frame - from.end() + 1) + 0.5));
  };
  return {along(&Box::x, screen.x), along(&Box::y, screen.y), before.box.w, before.box.h};
}

}  // namespace

const Stay& Trail::at(int frame) const {
  return *std::prev(std::ranges::upper_bound(stays, frame, {}, &Stay::frame));
}

int Trail::seen() const {
  int frames = 0;
  for (const Stay& stay : stays) frames += stay.length;
  return frames;
}

std::map<int, int> Trail::sprites() const {
  std::map<int, int> frames;
  for (const Stay& stay : stays) frames[stay.sprite] += stay.length;
  return frames;
}

Box Trail::range() const {
  Box all;
  for (const Stay& stay : stays) all = enclose(all, stay.box);
  return all;
}

int Trail::travel() const {
  Point largest;
  for (const Stay& stay : stays) {
    largest = {std::max(largest.x, stay.box.w), std::max(largest.y, stay.box.h)};
  }
  const Box all = range();
  return std::max(all.w - largest.x, all.h - largest.y);
}

bool Trail::roams() const {
  // A jump or two between long rests is no journey, but a quick shot may show only twice.
  if (stays.size() < kRoamingStays && seen() > std::ssize(stays)) return false;
  const int distance = travel();
  if (distance >= kRoamingPixels) return true;
  int moves = 0;
  for (std::size_t i = 1; i < stays.size(); ++i)
    moves += static_cast<int>(stays[i].at() != stays[i - 1].at());
  return 2 * distance >= kRoamingPixels && moves >= std::max(kPacingMoves, (end() - first()) / 8);
}

void append_pieces(Trail trail, std::span<const int> cuts, std::vector<Trail>& pieces) {
  auto cut = std::ranges::upper_bound(cuts, trail.first());
  if (cut == cuts.end() || *cut >= trail.end()) {
    pieces.push_back(std::move(trail));
    return;
  }
  pieces.push_back({{}, trail.cls});
  for (Stay stay : trail.stays) {
    for (; cut != cuts.end() && *cut < stay.end(); ++cut) {
      if (*cut > stay.frame) {
        pieces.back().stays.push_back(stay.part(stay.frame, *cut));
        stay = stay.part(*cut, stay.end());
      }
      if (!pieces.back().stays.empty()) pieces.push_back({{}, trail.cls});
    }
    pieces.back().stays.push_back(stay);
  }
}

void split_at(std::vector<Trail>& trails, std::span<const int> cuts) {
  std::vector<Trail> pieces;
  for (Trail& trail : trails) append_pieces(std::move(trail), cuts, pieces);
  trails = std::move(pieces);
}

void write_rows(std::vector<Trail> trails, Tracks& tracks) {
  std::ranges::stable_sort(trails, {}, &Trail::first);
  // Counting first lets every row go straight to its place, with no second copy to sort.
  std::vector<std::int64_t> next(tracks.frames + 2);
  for (const Trail& trail : trails) {
    ++next[trail.first() + 1];
    --next[trail.end() + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::partial_sum(next.begin(), next.end(), next.begin());
  tracks.rows.assign(next.back(), {});
  for (int id = 0; id < std::ssize(trails); ++id) {
    const std::vector<Stay> stays = std::move(trails[id].stays);
    for (std::size_t i = 0; i < stays.size(); ++i) {
      const Stay& stay = stays[i];
      const int end = i + 1 < stays.size() ? stays[i + 1].frame : stay.end();
      Sighting row{0, id, static_cast<std::int16_t>(trails[id].cls),
                   static_cast<std::int16_t>(stay.sprite)};
      row.set_box(stay.box);
      for (row.frame = stay.frame; row.frame < end; ++row.frame) {
        if (row.frame >= stay.end()) {
          row.set_box(box_between(stays, i, row.frame, {tracks.width, tracks.height}));
        }
        tracks.rows[next[row.frame]++] = row;
      }
    }
  }
}

}  // namespace ludovec::tracking
