#include "picture/unscale.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "picture/planes.h"

namespace ludovec::picture {
namespace {

using Taps = Unscaler::Taps;

constexpr int kFilterReach = 2;   // Cells; the cubic's.
constexpr int kInverseReach = 4;  // Cells past which the inverse of a filter is negligible.
constexpr int kSolverSweeps = 24;
constexpr float kLeastWeight = 0.004F;
constexpr std::size_t kFramesCompared = 3;
constexpr int kStrongStep = 40;
constexpr float kClearlySharper = 0.02F;  // What a stronger sharpening must gain to be chosen.

// The share of a cell in a pixel `distance` cells from its middle.
double share(Filter filter, double distance, double pitch) {
  const double d = std::abs(distance);
  if (filter == Filter::kArea) return std::clamp((0.5 - d) * pitch + 0.5, 0.0, 1.0);
  if (filter == Filter::kLinear) return std::max(1 - d, 0.0);
  if (filter != Filter::kCubic) return distance >= -0.5 && distance < 0.5 ? 1 : 0;
  constexpr double kA = -0.6;  // ffmpeg's; Pillow has -0.5 and OpenCV -0.75.
  if (d < 1) return ((kA + 2) * d - (kA + 3)) * d * d + 1;
  return d < 2 ? kA * (((d - 5) * d + 8) * d - 4) : 0;
}

int pixel_of(Lattice lattice, double cell, int length) {
  return std::clamp(static_cast<int>(lattice.origin + cell * lattice.pitch), 0, length - 1);
}

// One row of the filter's pseudo-inverse: the weights A z, where A'A z picks out `cell`.
Taps inverse_taps(const Axis& axis, Filter filter, int length, int cell) {
  const Lattice lattice = axis.lattice;
  const int low = std::max(cell - kInverseReach, 0);
  const int high = std::min(cell + kInverseReach, axis.cells - 1);
  // Only pixels that lie wholly on the screen; the others have the border mixed in.
  const double inset = 0.5 / lattice.pitch;
  Taps taps{pixel_of(lattice, std::max<double>(low - kFilterReach, inset), length), {}};
  const int last =
      pixel_of(lattice, std::min<double>(high + 1 + kFilterReach, axis.cells - inset), length);
  const std::size_t pixels = std::max(last - taps.first, 0) + 1;

  // Scalers repeat the outermost cells past the edge.
  std::vector<std::vector<float>> spread(high - low + 1, std::vector<float>(pixels));
  for (int source = low - kFilterReach; source <= high + kFilterReach; ++source) {
    const int owner = std::clamp(source, 0, axis.cells - 1);
    if (owner < low || owner > high) continue;
    for (std::size_t p = 0; p < pixels; ++p) {
      const double place = (taps.first + p + 0.5 - lattice.origin) / lattice.pitch;
      spread[owner - low][p] += share(filter, place - source - 0.5, lattice.pitch);
    }
  }
  const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.F);
  };
  taps.weights.resize(pixels);
  for (int sweep = 0; sweep < kSolverSweeps; ++sweep) {  // Kaczmarz's method.
    for (int other = low; other <= high; ++other) {
      const std::vector<float>& column = spread[other - low];
      const float wanted = other == cell ? 1 : 0;
      const float step = (wanted - dot(column, taps.weights)) / std::max(dot(column, column), 0.1F);
      for (std::size_t p = 0; p < pixels; ++p) taps.weights[p] += step * column[p];
    }
  }
  return taps;
}

// Drops faint weights at both ends, and makes the rest sum to one so that flat areas stay exact.
bool tidy(Taps& taps) {
  std::vector<float>& weights = taps.weights;
  const auto counts = [](float weight) { return std::abs(weight) >= kLeastWeight; };
  weights.erase(std::find_if(weights.rbegin(), weights.rend(), counts).base(), weights.end());
  const auto first = std::ranges::find_if(weights, counts);
  taps.first += static_cast<int>(first - weights.begin());
  weights.erase(weights.begin(), first);
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.F);
  if (sum < 0.5F) return false;
  for (float& weight : weights) weight /= sum;
  return true;
}

std::vector<Taps> taps_of(const Axis& axis, Filter filter, int length) {
  std::vector<Taps> all(axis.cells);
  for (int cell = 0; cell < axis.cells; ++cell) {
    if (filter != Filter::kExact) all[cell] = inverse_taps(axis, filter, length, cell);
    if (!tidy(all[cell])) all[cell] = {pixel_of(axis.lattice, cell + 0.5, length), {1}};
  }
  return all;
}

// For each strong step in luma towards the pixel `stride` bytes on, the steps before and after it
// as shares of it. In pixel art most are 0; blur makes them positive and ringing negative.
void collect_shoulders(FrameView frame, int stride, std::vector<float>& shoulders) {
  for (int i = stride; i + 2 * stride < 3 * frame.width * frame.height; i += 3) {
    const auto step_from = [&](int at) {
      return luma_of(frame.rgb + at + stride) - luma_of(frame.rgb + at);
    };
    const int step = step_from(i);
    if (std::abs(step) < kStrongStep) continue;
    for (const int from : {i - stride, i + stride}) {
      // Ringing below black is clipped, and would pass for no ringing.
      if (luma_of(frame.rgb + from) + luma_of(frame.rgb + from + stride) < kStrongStep) continue;
      const int shoulder = step_from(from);
      if (2 * std::abs(shoulder) < std::abs(step)) shoulders.push_back(1.F * shoulder / step);
    }
  }
}

// Medians, so that noise, which undoing a blur makes worse, does not count against doing so.
float unsharpness(const Sample& sample, Unscaler& unscale) {
  std::array<std::vector<float>, 2> shoulders;
  for (std::size_t i = 0; i < kFramesCompared; ++i) {
    const FrameView frame =
        unscale(sample.view((2 * i + 1) * sample.frames.size() / (2 * kFramesCompared)));
    collect_shoulders(frame, 3, shoulders[0]);
    collect_shoulders(frame, 3 * frame.width, shoulders[1]);
  }
  float sum = 0;
  for (std::vector<float>& values : shoulders) {
    if (values.empty()) continue;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    sum += std::abs(*middle);
  }
  return sum;
}

}  // namespace

Unscaler::Unscaler(const Grid& grid, Filter filter, Point frame_size)
    : exact_(filter == Filter::kExact),
      columns_(taps_of(grid.x, filter, frame_size.x)),
      rows_(taps_of(grid.y, filter, frame_size.y)),
      line_(std::size_t{3} * frame_size.x),
      rgb_(3 * columns_.size() * rows_.size()) {}

FrameView Unscaler::operator()(FrameView frame) {
  const std::size_t stride = line_.size();
  float* const line = line_.data();
  std::uint8_t* out = rgb_.data();
  for (const Taps& row : rows_) {
    const std::uint8_t* source = frame.rgb + row.first * stride;
    if (exact_) {
      for (const Taps& column : columns_) out = std::copy_n(source + 3 * column.first, 3, out);
      continue;
    }
    std::ranges::fill(line_, 0);
    for (const float weight : row.weights) {
      for (std::size_t i = 0; i < stride; ++i) line[i] += weight * source[i];
      source += stride;
    }
    for (const Taps& column : columns_) {
      std::array<float, 3> sum{0.5F, 0.5F, 0.5F};
      const float* pixel = line + 3 * column.first;
      for (const float weight : column.weights) {
        for (float& channel : sum) channel += weight * *pixel++;
      }
      for (const float channel : sum) *out++ = std::clamp(static_cast<int>(channel), 0, 255);
    }
  }
  return {rgb_.data(), static_cast<int>(columns_.size()), static_cast<int>(rows_.size())};
}

Filter find_filter(const Sample& sample, const Grid& grid) {
  Filter best = Filter::kExact;
  if (grid.x.lattice.pitch == 1 && grid.y.lattice.pitch == 1) return best;
  const bool clean = quality_of(sample) == Quality::kClean;
  float least = std::numeric_limits<float>::max();
  for (const Filter filter :
       {Filter::kExact, Filter::kNearest, Filter::kArea, Filter::kCubic, Filter::kLinear}) {
    if (filter == Filter::kExact && !clean) continue;
    Unscaler unscale(grid, filter, {sample.width, sample.height});
    const float sum = unsharpness(sample, unscale);
    if (sum > least - kClearlySharper) continue;
    best = filter;
    least = sum;
  }
  return best;
}

}  // namespace ludovec::picture
