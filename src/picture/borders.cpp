#include "picture/borders.h"

#include <algorithm>
#include <cmath>

#include "picture/planes.h"

namespace ludovec::picture {
namespace {

constexpr int kLeastChange = 48;  // Of luma; more than coding noise.
constexpr int kBlack = 24;
constexpr int kLineContrast = 24;
constexpr double kLineShare = 0.9;  // Of the activity's extent, along which a line must run.
constexpr double kLineSlack =
    1.6;  // Pixels between a line and the screen's edge: it may be drawn over it.

// The darkest and the brightest that each pixel ever is.
struct Range {
  int width;
  int height;
  std::vector<std::uint8_t> low;
  std::vector<std::uint8_t> high;
};

Range range_of(const Sample& sample) {
  const std::size_t size = static_cast<std::size_t>(sample.width) * sample.height;
  Range range{sample.width, sample.height, std::vector<std::uint8_t>(size, 255),
              std::vector<std::uint8_t>(size)};
  for (const std::vector<std::uint8_t>& frame : sample.frames) {
    for (std::size_t p = 0; p < size; ++p) {
      const std::uint8_t luma = luma_of(&frame[3 * p]);
      range.low[p] = std::min(range.low[p], luma);
      range.high[p] = std::max(range.high[p], luma);
    }
  }
  return range;
}

template <typename Test>
Box bounds_where(const Range& range, Test test) {
  Point first{range.width, range.height};
  Point end;
  const auto passes = [&](int x, int y) {
    return test(range.low[y * range.width + x], range.high[y * range.width + x]);
  };
  for (int y = 0; y + 1 < range.height; ++y) {
    for (int x = 0; x < range.width; ++x) {
      if (!passes(x, y) || !passes(x, y + 1)) continue;  // A lone pixel is noise.
      first = {std::min(first.x, x), std::min(first.y, y)};
      end = {std::max(end.x, x + 1), y + 2};
    }
  }
  if (end.x == 0) return {0, 0, range.width, range.height};
  return {first.x, first.y, end.x - first.x, end.y - first.y};
}

// Whether an edge runs between position `at` and the one before it, all along `box`.
bool is_line(const Sample& sample, Box box, Direction direction, int at) {
  const std::size_t frame = sample.frames.size() / 2;
  const bool across = direction == Direction::kAcross;
  const int length = across ? box.h : box.w;
  int edges = 0;
  for (int i = 0; i < length; ++i) {
    const int step =
        across ? difference(sample.at(frame, at, box.y + i), sample.at(frame, at - 1, box.y + i))
               : difference(sample.at(frame, box.x + i, at), sample.at(frame, box.x + i, at - 1));
    edges += step >= kLineContrast ? 1 : 0;
  }
  return edges >= kLineShare * length;
}

double nearest_line(Lattice lattice, double position) {
  return position - std::remainder(position - lattice.origin, lattice.pitch);
}

bool has_line_near(const std::vector<int>& lines, double position, double slack) {
  return std::ranges::any_of(lines, [&](int line) { return std::abs(line - position) <= slack; });
}

}  // namespace

Borders::Borders(const Sample& sample) {
  const Range range = range_of(sample);
  activity_ = bounds_where(range, [](int low, int high) { return high - low >= kLeastChange; });
  const Box lit = bounds_where(range, [](int /*low*/, int high) { return high > kBlack; });
  const auto describe = [&](Direction direction, int length, int Box::*start, int Box::*extent) {
    Side side{length, {0}, {length}, std::min(lit.*start, length - lit.*start - lit.*extent)};
    // Smooth scaling lets activity bleed over the edge of the screen.
    constexpr int kBleed = 2;
    const int end = activity_.*start + activity_.*extent;
    for (int at = 1; at <= std::min(activity_.*start + kBleed, length - 1); ++at) {
      if (is_line(sample, activity_, direction, at)) side.before.push_back(at);
    }
    for (int at = length - 1; at >= std::max(end - kBleed, 1); --at) {
      if (is_line(sample, activity_, direction, at)) side.after.push_back(at);
    }
    return side;
  };
  across_ = describe(Direction::kAcross, sample.width, &Box::x, &Box::w);
  down_ = describe(Direction::kDown, sample.height, &Box::y, &Box::h);
}

std::optional<Axis> Borders::between_lines(const Side& side, Lattice lattice, int cells) {
  std::optional<Axis> best;
  double least = lattice.pitch > 1 ? 2 * kLineSlack : 0.5;
  for (const int first : side.before) {
    for (const int end : side.after) {
      const double extent = cells * lattice.pitch;
      const double origin = nearest_line(lattice, (first + end - extent) / 2);
      const double miss = std::abs(origin - first) + std::abs(origin + extent - end);
      if (miss >= least) continue;
      least = miss;
      best = Axis{{origin, lattice.pitch}, cells};
    }
  }
  return best;
}

std::optional<Axis> Borders::between_bars(const Side& side, Lattice lattice, int cells) {
  const double margin = (side.length - cells * lattice.pitch) / 2;
  const double origin = nearest_line(lattice, margin);
  if (margin < 0 || margin > side.black_margin + kLineSlack) return std::nullopt;
  if (std::abs(origin - margin) > kLineSlack) return std::nullopt;
  return Axis{{origin, lattice.pitch}, cells};
}

std::optional<Grid> Borders::screen_among(std::span<const Point> sizes, Lattice x,
                                          Lattice y) const {
  // Bars on both axes leave a screen of any size possible, unless it touches one of them.
  const auto touches = [](const Side& side, Axis axis) {
    return has_line_near(side.before, axis.lattice.origin, kLineSlack) ||
           std::abs(axis.lattice.origin - side.black_margin) <= kLineSlack;
  };
  const bool scaled = x.pitch > 1 || y.pitch > 1;
  std::optional<Grid> guess;
  for (const Point size : sizes) {
    std::optional<Axis> columns = between_lines(across_, x, size.x);
    std::optional<Axis> rows = between_lines(down_, y, size.y);
    if (columns && rows) return Grid{*columns, *rows};
    const bool pinned = scaled && (columns || rows);
    if (!columns) columns = between_bars(across_, x, size.x);
    if (!rows) rows = between_bars(down_, y, size.y);
    if (guess || !columns || !rows) continue;
    const bool inset = columns->lattice.origin >= 1 && rows->lattice.origin >= 1;
    if (pinned || (touches(across_, *columns) && (inset || touches(down_, *rows)))) {
      guess = Grid{*columns, *rows};
    }
  }
  return guess;
}

std::optional<Box> Borders::framed() const {
  for (const Side* side : {&across_, &down_}) {
    if (side->before.size() < 2 || side->after.size() < 2) return std::nullopt;
  }
  const Box box{across_.before[1], down_.before[1], across_.after[1] - across_.before[1],
                down_.after[1] - down_.before[1]};
  return box.w > 0 && box.h > 0 ? std::optional(box) : std::nullopt;
}

}  // namespace ludovec::picture
