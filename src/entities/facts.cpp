#include "entities/facts.h"

#include <fmt/core.h>

#include <cctype>

#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::entities {
namespace {

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

// Reads a Python string from its opening quote, and leaves `at` on the closing one.
std::string read_quoted(std::string_view text, std::size_t& at) {
  const char quote = text[at];
  std::string value;
  for (++at; at < text.size() && text[at] != quote; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  return value;
}

// Reads from an opening bracket to its match. False if there is none.
bool read_arguments(std::string_view text, std::size_t at, DumpFact& fact) {
  int depth = 0;
  std::string argument;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    const bool is_quote = c == '\'' || c == '"';
    if (is_quote && argument.ends_with('@')) {
      argument += read_quoted(text, at);  // A class in an expression, as in `2*side_x@'ship'`.
    } else if (is_quote && io::trim(argument).empty()) {
      argument = read_quoted(text, at);
    } else if (c == '[' || c == '(') {
      fact.has_tuple = ++depth > 1;
    } else if (c == ',' || c == ']' || c == ')') {
      if (!io::trim(argument).empty()) fact.arguments.emplace_back(io::trim(argument));
      argument.clear();
      if (c != ',' && --depth == 0) break;
    } else {
      argument += c;
    }
  }
  fact.end = at + 1;
  return at < text.size();
}

}  // namespace

std::optional<DumpFact> next_fact(std::string_view text, std::size_t from, std::string_view place) {
  for (auto colon = text.find(':', from); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    std::size_t start = colon;
    while (start > from && is_letter(text[start - 1])) --start;
    DumpFact fact{std::string(text.substr(start, colon - start)), {}, false, start, colon + 1};
    if (fact.name.find("Fact") == std::string::npos) continue;
    const std::size_t open = text.find_first_not_of(" \t", colon + 1);
    if (open != std::string_view::npos && text[open] == '[' && !read_arguments(text, open, fact)) {
      throw InputError(
          fmt::format("{}: the bracket of {} is never closed", place, io::quote(fact.name)));
    }
    return fact;
  }
  return std::nullopt;
}

}  // namespace ludovec::entities
