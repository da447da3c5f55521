#include "binding.h"
#include "ludovec/blending.h"
#include "ludovec/evaluation.h"
#include "ludovec/figures.h"
#include "ludovec/map.h"
#include "ludovec/similarity.h"

namespace ludovec::python {
namespace {

void bind_similarity(nb::module_& m) {
  using State = EntityState;
  bind_value<State>(
      m, "EntityState", "Size, velocity and position, in pixels.", field("size_x", &State::size_x),
      field("size_y", &State::size_y), field("velocity_x", &State::velocity_x),
      field("velocity_y", &State::velocity_y), field("position_x", &State::position_x),
      field("position_y", &State::position_y));
  bind_value<Entity>(m, "Entity", "One entity with its place in the latent space.",
                     field("name", &Entity::name), field("state", &Entity::state),
                     field("latent", &Entity::latent));
  bind_value<Neighbour>(m, "Neighbour", "A class or a row, and how far away it lies.",
                        field("name", &Neighbour::name), field("index", &Neighbour::index),
                        field("distance", &Neighbour::distance));
  bind_value<GameDistance>(m, "GameDistance", "The Chamfer distance between two games.",
                           field("first", &GameDistance::from), field("second", &GameDistance::to),
                           field("distance", &GameDistance::distance));
  bind_value<ClassResemblance>(
      m, "ClassResemblance", "A class and the known classes nearest to it.",
      field("name", &ClassResemblance::name), field("nearest", &ClassResemblance::nearest));
  bind_value<Resemblance>(m, "Resemblance", "Which known classes and games a source resembles.",
                          field("classes", &Resemblance::classes),
                          field("games", &Resemblance::games));

  m.def("class_entity", &class_entity);
  m.def("row_entity", &row_entity);
  m.def("similar_classes",
        [](const Model& model, const Entity& query, std::size_t count, bool own_game) {
          return similar_classes(model, query, {count, own_game});
        });
  m.def(
      "similar_entities",
      [](const Model& model, const Entity& query, const EntityTable& among, std::size_t count,
         bool own_game) {
        return similar_entities(model, query, among, {count, own_game});
      },
      WithoutGil());
  m.def(
      "resemblance",
      [](const Model& model, const EntityTable& table, std::size_t count, bool own_game) {
        return resemblance(model, table, {count, own_game});
      },
      WithoutGil());
  m.def("game_distances", nb::overload_cast<const Model&>(&game_distances), WithoutGil());
  m.def("game_distances", nb::overload_cast<const Model&, const EntityTable&>(&game_distances),
        WithoutGil());
}

void bind_blending(nb::module_& m) {
  bind_value<Blend>(m, "Blend",
                    "The same sum, decoded from the latent space and made field by field.",
                    field("latent", &Blend::latent), field("plain", &Blend::plain));
  m.def("blend", &blend, WithoutGil());
  m.def("analogy", &analogy);
  m.def(
      "vary",
      [](const Model& model, const Entity& entity, std::size_t count, std::optional<double> radius,
         std::uint64_t seed) {
        VaryOptions options{.count = count, .seed = seed};
        if (radius) options.radius = *radius;
        return vary(model, entity, options);
      },
      "model"_a, "entity"_a, "count"_a, "radius"_a.none(), "seed"_a, WithoutGil());
}

void bind_map(nb::module_& m) {
  bind_value<Layout>(m, "Layout",
                     "The x and y of each row, and the KL divergence that t-SNE reached.",
                     field("points", &Layout::points), field("kl", &Layout::kl));
  bind_value<EntityMap>(m, "EntityMap", "A flat picture of the latent space.",
                        field("table", &EntityMap::table), field("layout", &EntityMap::layout))
      .def("_repr_svg_", [](const EntityMap& map) { return map_svg(map); });
  m.def("map_entities", [](const Model& model, const EntityTable& table, double perplexity,
                           std::uint64_t seed, const Watcher& watcher) {
    MapOptions options;
    options.tsne.perplexity = perplexity;
    options.tsne.seed = seed;
    return run_long(watcher,
                    [&](const Progress& p) { return map_entities(model, table, options, p); });
  });
  m.def(
      "write_map", [](const EntityMap& map, const Path& path) { write_map(map, path); },
      WithoutGil());
}

void bind_evaluation(nb::module_& m) {
  bind_value<Scores>(m, "Scores", "Mean distances, and the share of rows that came back unchanged.",
                     field("jaccard", &Scores::jaccard), field("euclidean", &Scores::euclidean),
                     field("exact", &Scores::exact));
  using Method = MethodResult;
  bind_value<Method>(
      m, "MethodResult", "One row of the paper's Table 1, with each entity's distances.",
      field("name", &Method::name), field("title", &Method::title), field("mean", &Method::mean),
      field("spread", &Method::spread), field("jaccard", &Method::jaccard),
      field("euclidean", &Method::euclidean), field("alike_nearer", &Method::alike_nearer));
  bind_value<Evaluation>(m, "Evaluation", "The paper's Table 1, on a held-out tenth.",
                         field("rows", &Evaluation::rows),
                         field("downscale", &Evaluation::downscale),
                         field("seed", &Evaluation::seed), field("runs", &Evaluation::runs),
                         field("test", &Evaluation::test), field("methods", &Evaluation::methods),
                         field("notes", &Evaluation::notes))
      .def("to_json", &evaluation_to_json, "The content of `eval.json`.")
      .def(
          "to_pandas",
          [](nb::handle self) {
            return call_python("ludovec.frames", "evaluation_to_pandas", self);
          },
          nb::sig("def to_pandas(self) -> pandas.DataFrame"), "The mean scores of each method.");
  m.def("evaluate", [](const EntityTable& table, std::uint64_t seed, int runs,
                       const std::vector<std::string>& methods, const Watcher& watcher) {
    return run_long(watcher, [&](const Progress& p) {
      return evaluate(table, {seed, runs, methods}, p);
    });
  });
}

}  // namespace

void bind_analysis(nb::module_& m) {
  bind_similarity(m);
  bind_blending(m);
  bind_map(m);
  bind_evaluation(m);
}

}  // namespace ludovec::python
