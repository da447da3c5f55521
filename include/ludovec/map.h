// A flat picture of the latent space, by t-SNE (the paper's Figure 4).
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "ludovec/embedding.h"

namespace ludovec {

struct TsneOptions {
  /// About how many neighbours each point keeps near. Lowered where there are too few points.
  double perplexity = 30;
  /// A quarter of them gather the clusters; more of them tighten the picture slowly.
  int iterations = 1000;
  /// The same points and seed give the same picture, on any number of threads.
  std::uint64_t seed = 0;
};

struct Layout {
  Matrix points;  ///< x and y for each input row.
  double kl = 0;  ///< What t-SNE minimises: lower keeps neighbourhoods better.
  bool operator==(const Layout&) const = default;
};

Layout tsne(const Matrix& vectors, const TsneOptions& options = {}, const Progress& progress = {});

struct MapOptions {
  TsneOptions tsne;
  /// Map a seeded sample of this many rows, with one of each class, if there are more; 0 for all.
  std::size_t most_points = 0;
};

struct EntityMap {
  EntityTable table;  ///< The rows that were mapped.
  Layout layout;
  bool operator==(const EntityMap&) const = default;
};

EntityMap map_entities(const Model& model, const EntityTable& table, const MapOptions& options = {},
                       const Progress& progress = {});

enum class ColourBy { kGame, kClass };

/// CSV `game,entity,x,y`, or a picture for `.svg`.
void write_map(const EntityMap& map, const std::filesystem::path& path,
               ColourBy colour = ColourBy::kGame);

}  // namespace ludovec
