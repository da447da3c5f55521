// Draws entities with a game's sprites.
#include <algorithm>
#include <array>

#include "ludovec/engine.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace {

// For classes without sprites: the palette of Okabe and Ito, which is safe for colour blindness.
constexpr std::array kBoxColours = {rgb(230, 159, 0),  rgb(86, 180, 233), rgb(0, 158, 115),
                                    rgb(240, 228, 66), rgb(0, 114, 178),  rgb(213, 94, 0),
                                    rgb(204, 121, 167)};

// The entity's own sprite while that has its size, or else the commonest of the nearest size.
const Image& sprite_for(const std::vector<Image>& sprites, const Sighting& entity) {
  const auto misfit = [&](const Image& sprite) {
    return std::abs(sprite.width - entity.w) + std::abs(sprite.height - entity.h);
  };
  const bool has_own = entity.sprite >= 0 && entity.sprite < std::ssize(sprites);
  if (has_own && misfit(sprites[entity.sprite]) == 0) return sprites[entity.sprite];
  return *std::ranges::min_element(sprites, {}, misfit);
}

}  // namespace

Image render(const Game& game, std::span<const Sighting> entities) {
  Image canvas(std::clamp(game.width, 1, limits::kFrameSide),
               std::clamp(game.height, 1, limits::kFrameSide), rgb(0, 0, 0));
  draw(canvas, game.background, {});
  // Large things first, so that no wall hides what walks in front of it.
  std::vector<Sighting> layers(entities.begin(), entities.end());
  std::ranges::stable_sort(layers, std::greater(),
                           [](const Sighting& row) { return row.w * row.h; });
  for (const Sighting& entity : layers) {
    if (entity.cls < 0 || entity.cls >= std::ssize(game.classes)) continue;
    const std::vector<Image>& sprites = game.classes[entity.cls].sprites;
    if (sprites.empty()) {
      fill(canvas, entity.box(), kBoxColours[entity.cls % kBoxColours.size()]);
    } else {
      draw(canvas, sprite_for(sprites, entity), {entity.x, entity.y});
    }
  }
  return canvas;
}

}  // namespace ludovec
