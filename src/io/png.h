// PNG images in memory.
#pragma once

#include <string>
#include <string_view>

#include "ludovec/image.h"

namespace ludovec::io {

std::string encode_png(const Image& image);

/// Any PNG (palette, grey, alpha, 16-bit) as 8-bit RGBA. `source` names it in an error.
Image decode_png(std::string_view bytes, std::string_view source);

/// "data:image/png;base64,...", as game files and pages hold pictures.
std::string encode_png_url(const Image& image);
Image decode_png_url(std::string_view url, std::string_view source);

}  // namespace ludovec::io
