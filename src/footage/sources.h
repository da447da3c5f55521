// The kinds of footage that open_footage() chooses between.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "ludovec/frames.h"

namespace ludovec::footage {

/// Each stored frame of a video or a GIF, once. Frames of another size are scaled to the first's.
std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path);

/// The PNGs of a folder in natural order, over black, scaled to the size of the first.
std::unique_ptr<FrameSource> open_png_folder(const std::filesystem::path& folder);

/// Throws InputError if a frame of this size is past the limit.
void require_frame_size(int width, int height, std::string_view source);

}  // namespace ludovec::footage
