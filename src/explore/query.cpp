#include "explore/query.h"

#include <fmt/core.h>

#include <charconv>

#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::explorer {
namespace {

template <typename Number>
Number parse_parameter(const std::string& name, const std::string& text, auto in_range) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !in_range(value)) {
    throw InputError(fmt::format("'{}' cannot be {}", name, io::quote(text)));
  }
  return value;
}

}  // namespace

const std::string& Query::text(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) throw InputError(fmt::format("'{}' is missing", name));
  return found->second;
}

std::size_t Query::index(const std::string& name, std::size_t count) const {
  return parse_parameter<std::size_t>(name, text(name), [&](std::size_t i) { return i < count; });
}

double Query::share(const std::string& name) const {
  return parse_parameter<double>(name, text(name), [](double x) { return x >= 0 && x <= 1; });
}

}  // namespace ludovec::explorer
