#include "tracking/frame_scan.h"

#include <cstring>

namespace ludovec::tracking {

void FrameScan::load(int frame) {
  runs_.clear();
  for (int y = 0; y < reel_.height; ++y) {
    const std::span<const Run> row = reel_.row(frame, y);
    runs_.insert(runs_.end(), row.begin(), row.end());
    if (unpacked_[y] == row.data()) continue;
    unpacked_[y] = row.data();
    for (const Run& run : row) std::memset(pixels_.row(y) + run.left, run.ink, run.length());
  }
  patches_.find_patches(runs_);
  patch_layers_.clear();
  for (const Regions::Region& patch : patches_.all()) {
    const bool vast = is_vast(patch.box, patch.area, {reel_.width, reel_.height});
    patch_layers_.push_back(vast ? Layer::kGround : Layer::kFigure);
  }
  layers_.resize(runs_.size());
  for (std::size_t i = 0; i < runs_.size(); ++i) layers_[i] = patch_layers_[patches_.label(i)];
  const int count = static_cast<int>(runs_.size());
  mark_holes(0, count, 1);
  mark_holes(count - 1, -1, -1);
}

void FrameScan::mark_holes(int first, int end, int step) {
  const Run* ground = nullptr;
  for (int i = first; i != end; i += step) {
    const Run& run = runs_[i];
    if (layers_[i] == Layer::kGround) {
      ground = &run;
    } else if (ground != nullptr && ground->y == run.y && ground->ink == run.ink) {
      layers_[i] = Layer::kHole;
    }
  }
}

}  // namespace ludovec::tracking
