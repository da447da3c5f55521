// Seeded test data for the analysis tests.
#pragma once

#include <random>

#include "entities/builder.h"
#include "ludovec/embedding.h"

namespace ludovec::test {

/// Point i lies in cluster i % clusters; the clusters are far apart.
inline Matrix clustered_points(std::size_t count, std::size_t dimensions, std::size_t clusters,
                               unsigned seed = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Matrix points(count, dimensions);
  for (std::size_t i = 0; i < count; ++i) {
    for (float& value : points.row(i)) value = normal(random);
    points.row(i)[i % clusters % dimensions] += 20.0F * static_cast<float>(1 + i % clusters);
  }
  return points;
}

/// "east" and "west" each have a ship and a shot that behave alike; "maze" has only walls.
inline EntityTable three_games() {
  entities::TableBuilder builder({"follows_buttons", "projectile"});
  for (int i = 0; i < 12; ++i) {
    builder.add("east", "ship", {8, 8, i % 3 - 1, 0, 10 + 4 * i, 90}, std::vector{1.0F, 0.0F});
    builder.add("east", "shot", {1, 4, 0, -6, 30, 10 + 6 * i}, std::vector{0.0F, 1.0F});
    builder.add("west", "hero", {7, 9, i % 3 - 1, 0, 12 + 4 * i, 88}, std::vector{1.0F, 0.0F});
    builder.add("west", "dart", {1, 3, 0, -5, 34, 12 + 6 * i}, std::vector{0.0F, 1.0F});
    builder.add("maze", "wall", {20, 20, 0, 0, 7 * i, 40}, std::vector{0.0F, 0.0F});
  }
  return std::move(builder).finish();
}

/// Trained once for all tests.
inline const Model& three_games_model() {
  static const Model model = train(three_games(), {.epochs = 150});
  return model;
}

}  // namespace ludovec::test
