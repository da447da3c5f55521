// Labels on pictures, in a small built-in font.
#pragma once

#include <string_view>

#include "ludovec/image.h"

namespace ludovec::scene {

/// The width and the height of one line of text, with a margin of one font pixel all round.
Point text_size(std::string_view text, int scale = 1);

/// Draws one line of UTF-8 text in the box of text_size() whose corner is `at`, clipped to the
/// canvas. Each pixel of the font is `scale` pixels wide. A character outside ASCII shows as '?'.
void draw_text(Image& canvas, std::string_view text, Point at, Colour colour, int scale = 1);

}  // namespace ludovec::scene
