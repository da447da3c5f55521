// JSON laid out for people: short things on one line, long lists one item to a line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ludovec::rules {

/// Each item is JSON text, or `"key": text`.
using JsonItems = std::vector<std::string>;

std::string json_string(std::string_view text);

/// `"key": value`.
std::string json_member(std::string_view key, std::string_view value);

/// `brackets` is "[]" or "{}".
std::string json_line(const JsonItems& items, std::string_view brackets);
std::string json_block(const JsonItems& items, std::string_view brackets);

}  // namespace ludovec::rules
