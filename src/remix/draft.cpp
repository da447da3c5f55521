#include "remix/draft.h"

#include <fmt/core.h>

#include <algorithm>

namespace ludovec::remixing {

std::string unused_name(const Game& game, const std::string& name) {
  std::string candidate = name;
  for (int number = 2; std::ranges::count(game.classes, candidate, &EntityClass::name) > 0;
       ++number) {
    candidate = fmt::format("{}_{}", name, number);
  }
  return candidate;
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

}  // namespace ludovec::remixing
