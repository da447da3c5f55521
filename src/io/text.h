// Small jobs on text that messages and readers share.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ludovec::io {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trim(std::string_view text);

/// `text` with U+FFFD for whatever is not UTF-8, as a file's name need not be.
std::string valid_utf8(std::string_view text);

/// A user's text in quotes, short and on one line, for a message.
std::string quote(std::string_view text);

/// "; did you mean 'x'?" for the nearest of `choices`, or nothing if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string> choices);

/// Text that stays text inside HTML or SVG, in an attribute too.
std::string escape_markup(std::string_view text);

}  // namespace ludovec::io
