#include "io/json.h"

#include <fmt/core.h>

#include <vector>

#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::io {
namespace {

// A pass of its own, since the parser's callback takes quadratic time on long arrays. Keys are
// limited because an object that keeps their order searches all of them for each new one.
void check_shape(std::string_view text, std::string_view source) {
  std::vector<int> keys;  // so far, for each open bracket
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      keys.push_back(0);
      if (keys.size() > limits::kJsonDepth) {
        throw InputError(
            fmt::format("{}: JSON nested deeper than the limit of {}", source, limits::kJsonDepth));
      }
    } else if (keys.empty()) {
      continue;
    } else if (c == ']' || c == '}') {
      keys.pop_back();
    } else if (c == ':' && ++keys.back() > limits::kJsonKeys) {
      throw InputError(fmt::format("{}: a JSON object has more keys than the limit of {}", source,
                                   limits::kJsonKeys));
    }
  }
}

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
  check_shape(text, source);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);  // the library's own error code
    cause = cause.substr(0, cause.find("; last read"));
    throw InputError(fmt::format("{}: not valid JSON: {}", source, cause));
  }
}

}  // namespace ludovec::io
