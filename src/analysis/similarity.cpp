#include "ludovec/similarity.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/nearest.h"

namespace ludovec {
namespace analysis {
namespace {

using Clouds = std::map<std::string, Matrix>;

std::vector<float> copy_of(std::span<const float> vector) { return {vector.begin(), vector.end()}; }

ClassName name_of_row(const EntityTable& table, std::size_t row) {
  return {table.games[table.rows[row].game], table.entities[table.rows[row].entity]};
}

NamedVectors embed_named(const Model& model, const EntityTable& table) {
  NamedVectors named{{}, embed(model, table)};
  for (std::size_t i = 0; i < table.rows.size(); ++i) named.names.push_back(name_of_row(table, i));
  return named;
}

// `is_foreign` tells a candidate of another game, and `is_query` one that is the query itself.
std::vector<Neighbour> rank(const Matrix& among, const Entity& query, const SimilarOptions& options,
                            auto name_of, auto is_foreign, auto is_query) {
  if (query.latent.size() != among.columns) {
    throw InputError("the entity's latent vector does not have the model's size");
  }
  bool any_foreign = false;
  for (std::size_t i = 0; i < among.rows && !any_foreign; ++i) any_foreign = is_foreign(i);
  const bool own_game = options.own_game || !any_foreign;
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(among.rows);
  for (std::size_t i = 0; i < among.rows; ++i) {
    if (is_foreign(i) || (own_game && !is_query(i))) {
      ranked.emplace_back(distance_between(query.latent, among.row(i)), i);
    }
  }
  const std::size_t count = std::min(options.count, ranked.size());
  std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
  std::vector<Neighbour> nearest;
  for (const auto& [distance, i] : std::span(ranked).first(count)) {
    nearest.push_back({name_of(i), i, distance});
  }
  return nearest;
}

Clouds clouds_of(const NamedVectors& points) {
  std::map<std::string, std::vector<std::size_t>> rows;
  for (std::size_t i = 0; i < points.names.size(); ++i) rows[points.names[i].game].push_back(i);
  Clouds clouds;
  for (const auto& [game, own] : rows) clouds.emplace(game, take_rows(points.vectors, own));
  return clouds;
}

double chamfer_distance(const Matrix& a, const Matrix& b) {
  const auto one_way = [](const Matrix& from, const Matrix& to) {
    double sum = 0;
    for (const Found& found : find_nearest(to, from, 1)) sum += std::sqrt(found.squared_distance);
    return sum / static_cast<double>(from.rows);
  };
  return (one_way(a, b) + one_way(b, a)) / 2;
}

std::vector<GameDistance> all_pairs(const Clouds& clouds) {
  std::vector<GameDistance> pairs;
  for (auto a = clouds.begin(); a != clouds.end(); ++a) {
    for (auto b = std::next(a); b != clouds.end(); ++b) {
      pairs.push_back({a->first, b->first, chamfer_distance(a->second, b->second)});
    }
  }
  std::ranges::stable_sort(pairs, {}, &GameDistance::distance);
  return pairs;
}

}  // namespace
}  // namespace analysis

Entity class_entity(const Model& model, std::string_view name) {
  const NamedVectors& classes = model.classes();
  const std::size_t index = find_class(classes.names, name);
  const Matrix vector = analysis::take_rows(classes.vectors, {&index, 1});
  return {classes.names[index], decode(model, vector).rows.front().state, vector.values};
}

Entity row_entity(const Model& model, const EntityTable& table, std::size_t row) {
  const EntityTable one = select_rows(table, {&row, 1});
  return {analysis::name_of_row(one, 0), one.rows.front().state, embed(model, one).values};
}

std::vector<Neighbour> similar_classes(const Model& model, const Entity& query,
                                       const SimilarOptions& options) {
  const NamedVectors& classes = model.classes();
  return analysis::rank(
      classes.vectors, query, options, [&](std::size_t i) { return classes.names[i]; },
      [&](std::size_t i) { return classes.names[i].game != query.name.game; },
      [&](std::size_t i) { return classes.names[i] == query.name; });
}

std::vector<Neighbour> similar_entities(const Model& model, const Entity& query,
                                        const EntityTable& among, const SimilarOptions& options) {
  const auto name_of = [&](std::size_t i) { return analysis::name_of_row(among, i); };
  return analysis::rank(
      embed(model, among), query, options, name_of,
      [&](std::size_t i) { return among.games[among.rows[i].game] != query.name.game; },
      [&](std::size_t i) {
        return among.rows[i].state == query.state && name_of(i) == query.name;
      });
}

std::vector<GameDistance> game_distances(const Model& model, const EntityTable& table) {
  return analysis::all_pairs(analysis::clouds_of(analysis::embed_named(model, table)));
}

std::vector<GameDistance> game_distances(const Model& model) {
  return analysis::all_pairs(analysis::clouds_of(model.classes()));
}

Resemblance resemblance(const Model& model, const EntityTable& table,
                        const SimilarOptions& options) {
  const NamedVectors classes = embed_classes(model, table);
  Resemblance result;
  for (std::size_t i = 0; i < classes.names.size(); ++i) {
    const Entity query{classes.names[i], {}, analysis::copy_of(classes.vectors.row(i))};
    result.classes.push_back({query.name, similar_classes(model, query, options)});
  }
  const analysis::Clouds known = analysis::clouds_of(model.classes());
  for (const auto& [game, cloud] : analysis::clouds_of(classes)) {
    std::vector<GameDistance> ranked;
    for (const auto& [other, other_cloud] : known) {
      // A new clip may share a known game's name. Only the model's own rows are left out.
      constexpr double kSameRows = 1e-3;
      const double distance = analysis::chamfer_distance(cloud, other_cloud);
      if (other == game && distance < kSameRows && !options.own_game) continue;
      ranked.push_back({game, other, distance});
    }
    std::ranges::stable_sort(ranked, {}, &GameDistance::distance);
    ranked.resize(std::min(ranked.size(), options.count));
    result.games.insert(result.games.end(), ranked.begin(), ranked.end());
  }
  return result;
}

}  // namespace ludovec
