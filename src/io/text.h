// Small jobs on text that messages and readers share.
#pragma once

#include <string>
#include <string_view>

#include "ludovec/messages.h"

namespace ludovec::io {

std::string upper_case(std::string_view text);

/// `text` with U+FFFD for whatever is not UTF-8, as a file's name need not be.
std::string valid_utf8(std::string_view text);

/// Text that stays text inside HTML or SVG, in an attribute too.
std::string escape_markup(std::string_view text);

}  // namespace ludovec::io
