#include "picture/lattice.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <utility>

#include "picture/planes.h"

namespace ludovec::picture {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kBinsPerPixel = 8;
constexpr int kLinesLookedAt = 160;  // Of each frame.
constexpr int kLeastSlope = 4;       // Luma levels a pixel; less is noise.
constexpr int kLeastContrast = 36;
constexpr int kRinging = 2;         // A ripple is smaller than its cause by more than this factor.
constexpr double kStraight = 0.15;  // Pixels that an edge may shift from one line to the next.
constexpr double kFewEdges = 0.25;  // Times the mean number at a place.
constexpr double kStrayShare = 0.02;  // Of edges, which noise puts off the lattice.
constexpr double kFarMiss = 6;        // Standard deviations.
constexpr double kSharpCoherence = 0.7;
constexpr double kFinestPitch = 1.04;
constexpr double kCoarsestPitch = 32;
constexpr std::size_t kPeaksTried = 48;

// A run of pixels over which luma only rises, or only falls.
struct Ramp {
  int first = 0;
  int end = 0;
  int rise = 0;
  double mass = 0;
  double moment = 0;
};

std::vector<Ramp> ramps_in(const std::uint8_t* line, int length, std::ptrdiff_t stride) {
  std::vector<Ramp> ramps;
  for (int i = 1, before = luma_of(line); i < length; ++i) {
    const int luma = luma_of(line + i * stride);
    const int slope = luma - std::exchange(before, luma);
    if (std::abs(slope) < kLeastSlope) continue;
    if (ramps.empty() || ramps.back().end != i || ramps.back().rise * slope < 0)
      ramps.push_back({i});
    Ramp& ramp = ramps.back();
    ramp.end = i + 1;
    ramp.rise += slope;
    ramp.mass += std::abs(slope);
    ramp.moment += std::abs(slope) * i;
  }
  return ramps;
}

// The middle of each ramp, but for the ripples that sharpening leaves beside a larger one.
std::vector<double> middles_of(const std::vector<Ramp>& ramps) {
  std::vector<double> middles;
  for (std::size_t i = 0; i < ramps.size(); ++i) {
    const Ramp& ramp = ramps[i];
    const auto dwarfs = [&](std::size_t other) {
      return other < ramps.size() && std::abs(ramps[other].rise) > kRinging * std::abs(ramp.rise) &&
             std::max(ramps[other].first - ramp.end, ramp.first - ramps[other].end) <= 1;
    };
    if (std::abs(ramp.rise) < kLeastContrast || dwarfs(i - 1) || dwarfs(i + 1)) continue;
    middles.push_back(ramp.moment / ramp.mass);
  }
  return middles;
}

// How many straight edges `part` has at each fraction of a pixel. Smooth scaling turns a staircase
// into a slant, which passes through every fraction, so an edge must run on into the next line.
std::vector<int> count_edges(const Sample& sample, Box part, bool across) {
  const int length = across ? part.w : part.h;
  const int lines = across ? part.h : part.w;
  std::vector<int> bins(static_cast<std::size_t>(length + 1) * kBinsPerPixel);
  const int step = lines / kLinesLookedAt + 1;
  for (std::size_t frame = 0; frame < sample.frames.size(); ++frame) {
    const auto edges_in = [&](int line) {
      return middles_of(
          across ? ramps_in(sample.at(frame, part.x, part.y + line), length, 3)
                 : ramps_in(sample.at(frame, part.x + line, part.y), length, 3 * sample.width));
    };
    for (int line = static_cast<int>(frame) % step; line + 1 < lines; line += step) {
      const std::vector<double> next = edges_in(line + 1);
      for (const double edge : edges_in(line)) {
        const auto near = std::ranges::lower_bound(next, edge - kStraight);
        if (near != next.end() && *near <= edge + kStraight)
          ++bins[std::lround(kBinsPerPixel * edge)];
      }
    }
  }
  return bins;
}

}  // namespace

Edges::Edges(const Sample& sample, Box part, Direction direction) {
  const bool across = direction == Direction::kAcross;
  const std::vector<int> bins = count_edges(sample, part, across);
  // A place counts about once however many edges it has, or else walls and tiles, which keep to
  // a coarser lattice, would outvote the sprites. A place with very few has them from noise.
  const double few =
      1 + kFewEdges * std::accumulate(bins.begin(), bins.end(), 0.0) / (across ? part.w : part.h);
  double total = 0;
  double whole = 0;
  for (int first = kBinsPerPixel / 2; first + kBinsPerPixel <= std::ssize(bins);
       first += kBinsPerPixel) {
    const int count = std::accumulate(&bins[first], &bins[first] + kBinsPerPixel, 0);
    for (int bin = first; bin < first + kBinsPerPixel; ++bin) {
      if (bins[bin] == 0) continue;
      const Edge edge{(across ? part.x : part.y) + 1.0 * bin / kBinsPerPixel,
                      1.0 * bins[bin] * count / (1.0 * count * count + few * few)};
      edges_.push_back(edge);
      total += edge.weight;
      whole += edge.weight * std::cos(kTurn * edge.position);
    }
  }
  sharp_ = whole >= kSharpCoherence * total;
  for (Edge& edge : edges_) edge.position = sharp_ ? std::round(edge.position) : edge.position;
}

double Edges::likelihood(Lattice lattice) const {
  if (edges_.empty()) return 0;
  // Nearest-neighbour scaling moves an edge by up to half a pixel; smooth scaling only blurs it.
  const double slack = sharp_ ? 0.5 : 0;
  const double blur = sharp_ ? 0.01 * lattice.pitch : 0.12 + 0.05 * lattice.pitch;
  const auto closeness = [&](double position) {
    const double off = std::abs(std::remainder(position - lattice.origin, lattice.pitch));
    const double miss = std::max(off - slack, 0.0) / blur;
    return miss < kFarMiss ? std::exp(-miss * miss / 2) : 0;
  };
  // The closeness of an edge put down at random.
  double chance = blur * std::sqrt(kTurn) / lattice.pitch;
  if (sharp_) {
    const int first = static_cast<int>(edges_.front().position);
    const int last = static_cast<int>(edges_.back().position);
    double sum = 1;
    for (int position = first; position <= last; ++position) sum += closeness(position);
    chance = sum / (last - first + 2);
  }
  double sum = 0;
  for (const Edge& edge : edges_) {
    sum +=
        edge.weight * std::log(kStrayShare + (1 - kStrayShare) * closeness(edge.position) / chance);
  }
  return sum;
}

double Edges::gain(Lattice lattice) const {
  return likelihood(lattice) - std::max(likelihood({}), 0.0);
}

std::vector<Lattice> Edges::spectral_peaks() const {
  // Fine enough that a lattice drifts by a thirty-second of its pitch from middle to end.
  const double middle = (edges_.front().position + edges_.back().position) / 2;
  const double step = 1 / (16 * (middle - edges_.front().position + 1));
  const double lowest = 1 / kCoarsestPitch;
  std::vector<std::complex<double>> spectrum(std::lround((1 / kFinestPitch - lowest) / step));
  for (const Edge& edge : edges_) {
    const double angle = kTurn * (edge.position - middle);
    std::complex<double> wave = std::polar(edge.weight, angle * lowest);
    const std::complex<double> advance = std::polar(1.0, angle * step);
    for (std::complex<double>& sum : spectrum) {
      sum += wave;
      wave *= advance;
    }
  }
  std::vector<std::size_t> peaks;
  const auto power = [&](std::size_t i) { return std::norm(spectrum[i]); };
  for (std::size_t i = 1; i + 1 < spectrum.size(); ++i) {
    if (power(i) > power(i - 1) && power(i) >= power(i + 1)) peaks.push_back(i);
  }
  std::ranges::stable_sort(peaks, std::greater(), power);
  std::vector<Lattice> lattices;
  for (const std::size_t i : std::span(peaks).first(std::min(peaks.size(), kPeaksTried))) {
    const double vertex =
        (power(i - 1) - power(i + 1)) / (2 * (power(i - 1) - 2 * power(i) + power(i + 1)));
    const double pitch = 1 / (lowest + (static_cast<double>(i) + vertex) * step);
    lattices.push_back({middle + std::arg(spectrum[i]) / kTurn * pitch, pitch});
  }
  return lattices;
}

std::optional<Lattice> Edges::best_lattice() const {
  if (edges_.empty()) return std::nullopt;
  const double span = edges_.back().position - edges_.front().position;
  std::optional<Lattice> best;
  double most = kConvincingGain;
  for (Lattice lattice : spectral_peaks()) {
    // A whole factor is likelier than one that the edges can hardly tell from it.
    const double whole = std::round(lattice.pitch);
    if (std::abs(lattice.pitch - whole) * span / lattice.pitch < 0.5) lattice.pitch = whole;
    if (const double gained = gain(lattice); gained > most) {
      most = gained;
      best = lattice;
    }
  }
  return best;
}

}  // namespace ludovec::picture
