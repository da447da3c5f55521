#include "io/json.h"

#include <fmt/core.h>

#include "io/files.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::io {
namespace {

// Depth is checked in a pass of its own: the parser's callback takes quadratic time on long arrays.
bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      if (++depth > limits::kJsonDepth) return true;
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return false;
}

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
  if (nests_too_deep(text)) {
    throw InputError(
        fmt::format("{}: JSON nested deeper than the limit of {}", source, limits::kJsonDepth));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);  // the library's own error code
    cause = cause.substr(0, cause.find("; last read"));
    throw InputError(fmt::format("{}: not valid JSON: {}", source, cause));
  }
}

Json read_json(const std::filesystem::path& path) {
  return parse_json(read_text(path, limits::kJsonBytes), path.string());
}

}  // namespace ludovec::io
