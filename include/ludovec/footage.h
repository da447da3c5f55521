// Frames from video, GIF and folders of PNGs, and frames to video.
#pragma once

#include <filesystem>
#include <memory>

#include "ludovec/frames.h"

namespace ludovec {

/// Opens a video, a GIF or a folder of PNGs. Decoding runs alongside the reader.
std::unique_ptr<FrameSource> open_footage(const std::filesystem::path& path);

/// Writes `.mp4`, `.gif` or lossless `.mkv`. Nothing appears at `path` until finish().
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, int frames_per_second);
  ~VideoWriter();

  /// Every frame must have the size of the first.
  void add(const Image& frame);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ludovec
