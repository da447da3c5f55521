// Reading what a user typed, and wording a message about it as the library does.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ludovec::io {

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

/// A user's text in quotes, short and on one line, for a message.
std::string quote(std::string_view text);

/// "; did you mean 'x'?" for the nearest of `choices`, or nothing if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string> choices);

}  // namespace ludovec::io
