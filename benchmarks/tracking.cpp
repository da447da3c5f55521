// Prints how many frames a second track() does on footage that is already in memory.
#include "ludovec/tracking.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>

#include "ludovec/footage.h"

namespace {

constexpr int kRuns = 3;

double median_frames_per_second(const char* path) {
  const auto footage = ludovec::open_footage(path);
  std::vector<std::uint8_t> pixels;
  ludovec::FrameView first;
  int count = 0;
  for (; const auto frame = footage->next(); ++count) {
    first = *frame;
    pixels.insert(pixels.end(), first.rgb, first.rgb + 3 * first.width * first.height);
  }
  first.rgb = pixels.data();

  std::vector<double> rates;
  for (int run = 0; run < kRuns; ++run) {
    ludovec::MemoryFrames frames(first, count);
    const auto start = std::chrono::steady_clock::now();
    const ludovec::Tracks tracks = ludovec::track(frames);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    rates.push_back(tracks.frames / seconds.count());
  }
  std::ranges::sort(rates);
  return rates[kRuns / 2];
}

}  // namespace

int main(int argc, char** argv) try {
  for (const char* path : std::span(argv, argc).subspan(1)) {
    fmt::print("{:.0f}\n", median_frames_per_second(path));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
