#include "report/report_pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "ludovec/engine.h"

namespace ludovec::report {
namespace {

constexpr int kPlainSide = 8;
constexpr int kLargestBoxSide = 64;
constexpr Colour kBoxColour = rgb(200, 204, 212);

Image box_of(const ClassProfile& profile) {
  if (profile.states.empty()) return {kPlainSide, kPlainSide, kBoxColour};
  return plain_box(profile.states[profile.states.size() / 2]);
}

}  // namespace

Image plain_box(const EntityState& state) {
  return {std::clamp(state.size_x, 1, kLargestBoxSide),
          std::clamp(state.size_y, 1, kLargestBoxSide), kBoxColour};
}

std::string backdrop_of(const Game& game) {
  std::map<Colour, std::size_t> counts{{rgb(0, 0, 0), 0}};
  for (const Colour pixel : game.background.pixels) ++counts[pixel];
  const Colour colour =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xFFU, colour >> 8U & 0xFFU,
                     colour >> 16U & 0xFFU);
}

std::vector<Image> portraits_of(const Game& game, int cls, std::size_t count) {
  std::vector<Image> portraits;
  for (const Image& sprite : game.classes[cls].sprites) {
    if (portraits.size() < count && !sprite.empty()) portraits.push_back(sprite);
  }
  if (portraits.empty()) portraits.push_back(box_of(game.profiles[cls]));
  return portraits;
}

Image opening_screen(const Game& game) { return Engine(game).render(); }

}  // namespace ludovec::report
