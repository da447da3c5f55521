#include "ludovec/footage.h"

#include <fmt/core.h>

#include "footage/replay.h"
#include "footage/sources.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec {

void footage::require_frame_size(int width, int height, std::string_view source) {
  if (width < 1 || height < 1 || width > limits::kFrameSide || height > limits::kFrameSide) {
    throw InputError(fmt::format("{}: frames of {}x{} pixels; each side must be from 1 to {}",
                                 source, width, height, limits::kFrameSide));
  }
}

std::unique_ptr<FrameSource> open_footage(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool folder = std::filesystem::is_directory(path, ignored);
  return footage::with_replay(folder ? footage::open_png_folder(path) : footage::open_video(path));
}

}  // namespace ludovec
