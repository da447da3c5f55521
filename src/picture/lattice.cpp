#include "picture/lattice.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "picture/planes.h"

namespace ludovec::picture {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kBinsPerPixel = 8;
constexpr int kLinesLookedAt = 256;  // Of each frame.
constexpr int kLeastSlope = 4;       // Luma levels a pixel; less is noise.
constexpr int kLeastContrast = 36;
constexpr double kStrayShare = 0.02;  // Of edges, which noise puts off the lattice.
constexpr double kSharpCoherence = 0.7;
constexpr double kFinestPitch = 1.04;
constexpr double kCoarsestPitch = 32;
constexpr std::size_t kPeaksTried = 48;

// Counts the middle of each rise or fall in a line of pixels that lie `stride` bytes apart.
void count_edges(const std::uint8_t* line, int length, int stride, std::vector<int>& bins) {
  int rise = 0;
  double mass = 0;
  double moment = 0;
  int before = luma_of(line);
  for (int i = 1; i <= length; ++i) {
    const int luma = i < length ? luma_of(line + static_cast<std::ptrdiff_t>(i) * stride) : before;
    const int slope = std::abs(luma - before) < kLeastSlope ? 0 : luma - before;
    before = luma;
    if (rise != 0 && slope * rise <= 0) {
      if (std::abs(rise) >= kLeastContrast) ++bins[std::lround(kBinsPerPixel * moment / mass)];
      mass = moment = rise = 0;
    }
    if (slope == 0) continue;
    rise += slope;
    mass += std::abs(slope);
    moment += std::abs(slope) * i;
  }
}

}  // namespace

Edges::Edges(const Sample& sample, Box part, Direction direction) {
  const bool across = direction == Direction::kAcross;
  const int length = across ? part.w : part.h;
  const int lines = across ? part.h : part.w;
  std::vector<int> bins(static_cast<std::size_t>(length + 1) * kBinsPerPixel);
  const int step = lines / kLinesLookedAt + 1;
  for (std::size_t frame = 0; frame < sample.frames.size(); ++frame) {
    for (int line = static_cast<int>(frame) % step; line < lines; line += step) {
      count_edges(sample.at(frame, part.x + (across ? 0 : line), part.y + (across ? line : 0)),
                  length, across ? 3 : 3 * sample.width, bins);
    }
  }
  // A place counts about once however many edges it has, or else walls and tiles, which keep to
  // a coarser lattice, would outvote the sprites.
  const double few = 1 + 0.1 * std::accumulate(bins.begin(), bins.end(), 0.0) / length;
  double total = 0;
  double whole = 0;
  for (int first = kBinsPerPixel / 2; first + kBinsPerPixel <= std::ssize(bins);
       first += kBinsPerPixel) {
    const int count = std::accumulate(&bins[first], &bins[first] + kBinsPerPixel, 0);
    for (int bin = first; bin < first + kBinsPerPixel; ++bin) {
      if (bins[bin] == 0) continue;
      const Edge edge{(across ? part.x : part.y) + 1.0 * bin / kBinsPerPixel,
                      bins[bin] / (count + few)};
      edges_.push_back(edge);
      total += edge.weight;
      whole += edge.weight * std::cos(kTurn * edge.position);
    }
  }
  sharp_ = whole >= kSharpCoherence * total;
}

double Edges::likelihood(Lattice lattice) const {
  // Nearest-neighbour scaling moves an edge by up to half a pixel; smooth scaling only blurs it.
  const double slack = sharp_ ? 0.5 : 0;
  const double blur = sharp_ ? 0.02 + 0.01 * lattice.pitch : 0.12 + 0.05 * lattice.pitch;
  const double width = std::min(2 * slack + blur * std::sqrt(kTurn), lattice.pitch);
  double sum = 0;
  for (const Edge& edge : edges_) {
    const double off = std::abs(std::remainder(edge.position - lattice.origin, lattice.pitch));
    const double miss = std::max(off - slack, 0.0) / blur;
    const double density = std::exp(-miss * miss / 2) * lattice.pitch / width;
    sum += edge.weight * std::log(kStrayShare + (1 - kStrayShare) * density);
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
