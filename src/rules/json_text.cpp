#include "rules/json_text.h"

#include <fmt/format.h>

#include "io/json.h"

namespace ludovec::rules {

std::string json_string(std::string_view text) {
  return io::Json(text).dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

std::string json_member(std::string_view key, std::string_view value) {
  return fmt::format("{}: {}", json_string(key), value);
}

std::string json_line(const JsonItems& items, std::string_view brackets) {
  return fmt::format("{}{}{}", brackets[0], fmt::join(items, ", "), brackets[1]);
}

std::string json_block(const JsonItems& items, std::string_view brackets) {
  if (items.empty()) return std::string(brackets);
  std::string text(1, brackets[0]);
  for (const std::string& item : items) {
    text += "\n  ";
    for (std::string_view rest = item; !rest.empty();) {
      const std::size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
      text += rest.substr(0, end);
      rest.remove_prefix(end);
      if (!rest.empty()) text += "  ";
    }
    text += ',';
  }
  text.back() = '\n';
  return text + brackets[1];
}

}  // namespace ludovec::rules
