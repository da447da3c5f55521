// What lies near what in the latent space: entities, classes and whole games.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludovec/embedding.h"

namespace ludovec {

/// One entity with its place in the latent space.
struct Entity {
  ClassName name;
  EntityState state;
  std::vector<float> latent;
  bool operator==(const Entity&) const = default;
};

/// A class of the model, as find_class() reads it: its mean vector, and the state that decodes from
/// it.
Entity class_entity(const Model& model, std::string_view name);
/// One row of a table, counted from 0.
Entity row_entity(const Model& model, const EntityTable& table, std::size_t row);

struct SimilarOptions {
  std::size_t count = 5;
  /// Also look in the query's own game. That happens anyway if there is no other game.
  bool own_game = false;
};

struct Neighbour {
  ClassName name;
  std::size_t index = 0;  ///< Among the candidates: a class or a row.
  double distance = 0;
  bool operator==(const Neighbour&) const = default;
};

/// The model's classes that are nearest to `query`, nearest first; never the query's own class.
std::vector<Neighbour> similar_classes(const Model& model, const Entity& query,
                                       const SimilarOptions& options = {});

/// The rows of `among` that are nearest to `query`, nearest first.
std::vector<Neighbour> similar_entities(const Model& model, const Entity& query,
                                        const EntityTable& among,
                                        const SimilarOptions& options = {});

struct GameDistance {
  std::string from;
  std::string to;
  /// Chamfer distance: from each point to the other game's nearest, averaged both ways.
  double distance = 0;
  bool operator==(const GameDistance&) const = default;
};

/// Each pair of the table's games, as clouds of entities; nearest pair first.
std::vector<GameDistance> game_distances(const Model& model, const EntityTable& table);
/// Each pair of the model's own games, as clouds of classes.
std::vector<GameDistance> game_distances(const Model& model);

struct ClassResemblance {
  ClassName name;
  std::vector<Neighbour> nearest;
  bool operator==(const ClassResemblance&) const = default;
};

struct Resemblance {
  std::vector<ClassResemblance> classes;
  /// For each game of the table, the model's nearest games, as clouds of classes.
  std::vector<GameDistance> games;
  bool operator==(const Resemblance&) const = default;
};

/// Which known classes and games those of `table` resemble. The table may be new to the model.
Resemblance resemblance(const Model& model, const EntityTable& table,
                        const SimilarOptions& options = {});

}  // namespace ludovec
