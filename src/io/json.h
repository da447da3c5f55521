// JSON in and out, within the limit on depth.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace ludovec::io {

/// Keeps keys in the order given, so that files diff.
using Json = nlohmann::ordered_json;

/// `source` names the text in an error, which also gives the line and the column.
Json parse_json(std::string_view text, std::string_view source);

}  // namespace ludovec::io
