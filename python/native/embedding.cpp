#include "ludovec/embedding.h"

#include <nanobind/stl/pair.h>

#include <algorithm>
#include <cmath>

#include "binding.h"
#include "ludovec/game.h"
#include "ludovec/report.h"
#include "ludovec/sources.h"

namespace ludovec::python {
namespace {

// Below this many rows, letting go of the GIL costs more than the work.
constexpr std::size_t kRowsWorthTheGil = 64;

template <typename Work>
auto run_sized(std::size_t rows, Work work) {
  std::optional<nb::gil_scoped_release> release;
  if (rows >= kRowsWorthTheGil) release.emplace();
  return work();
}

/// The library trusts a table's indices, so those from Python are checked.
EntityTable make_table(std::vector<std::string> entities, std::vector<std::string> games,
                       std::vector<EntityRow> rows, std::vector<std::string> behaviour_names,
                       std::vector<float> behaviour) {
  const auto labelled = [&](const EntityRow& row) {
    return row.entity >= 0 && row.entity < std::ssize(entities) && row.game >= 0 &&
           row.game < std::ssize(games);
  };
  if (!std::ranges::all_of(rows, labelled))
    throw InputError("table: a row has no entity or no game");
  if (behaviour.size() != rows.size() * behaviour_names.size() ||
      !std::ranges::all_of(behaviour, [](float value) { return std::isfinite(value); })) {
    throw InputError("table: each row needs one finite value for each behaviour column");
  }
  return {std::move(entities), std::move(games), std::move(rows), std::move(behaviour_names),
          std::move(behaviour)};
}

void bind_table(nb::module_& m) {
  bind_value<EntityTable>(m, "EntityTable",
                          "Entity states. `rows` has the paper's eight fields; the first indexes "
                          "`entities` and the last `games`.",
                          field("entities", &EntityTable::entities),
                          field("games", &EntityTable::games), field("rows", &EntityTable::rows),
                          field("behaviour_names", &EntityTable::behaviour_names),
                          field("behaviour", &EntityTable::behaviour))
      .def("__len__", [](const EntityTable& table) { return table.rows.size(); })
      .def(
          "select",
          [](const EntityTable& table, const std::vector<std::size_t>& rows) {
            if (!rows.empty() && std::ranges::max(rows) >= table.rows.size())
              throw nb::index_error();
            return select_rows(table, rows);
          },
          "rows"_a, "These rows, in this order.")
      .def(
          "to_pandas",
          [](nb::handle self) { return call_python("ludovec.frames", "entities_to_pandas", self); },
          nb::sig("def to_pandas(self) -> pandas.DataFrame"),
          "The table that `ludovec entities` writes.")
      .def("_repr_html_", [](const EntityTable& table) { return entities_html(table); });

  m.def("make_table", &make_table);
  m.def("numbered_table",
        [](const std::vector<EntityRow>& rows) { return numbered_entities(rows); });
  m.def("behaviour_names", &measured_behaviour);
  m.def("is_entity_table", &is_entity_table, WithoutGil());
  m.def("read_entities", &read_entities, WithoutGil());
  m.def("write_entities", &write_entities, WithoutGil());
  m.def("distinct_rows", &distinct_rows, WithoutGil());
  m.def("downscaled", nb::overload_cast<EntityTable, int>(&downscaled), WithoutGil());
  m.def(
      "concatenate", [](const std::vector<EntityTable>& tables) { return concatenate(tables); },
      WithoutGil());
  m.def(
      "entities_of", [](const Game& game) { return entities_of(std::span(&game, 1)); },
      WithoutGil());
  m.def("load_sources",
        [](const std::vector<Path>& paths, bool keep_repeats, const Watcher& watcher) {
          SourceOptions options;
          options.keep_repeats = keep_repeats;
          Sources sources =
              run_long(watcher, [&](const Progress& p) { return load_sources(paths, options, p); });
          return std::pair(std::move(sources.table), std::move(sources.notes));
        });
}

void bind_model(nb::module_& m) {
  bind_value<ClassName>(m, "ClassName", "A class of one game; `str()` gives `game:class`.",
                        field("game", &ClassName::game), field("entity", &ClassName::entity))
      .def("__str__", [](const ClassName& name) { return name.game + ":" + name.entity; });
  bind_value<NamedVectors>(m, "NamedVectors", "Latent vectors, and whose they are.",
                           field("names", &NamedVectors::names),
                           field("vectors", &NamedVectors::vectors));
  bind_value<TrainingPoint>(m, "TrainingPoint", "Mean loss and KL since the point before.",
                            field("rows_seen", &TrainingPoint::rows_seen),
                            field("loss", &TrainingPoint::loss), field("kl", &TrainingPoint::kl));
  bind_value<TrainingSummary>(
      m, "TrainingSummary", "How training went. A KL near 0 is a collapsed latent.",
      field("rows", &TrainingSummary::rows), field("kl", &TrainingSummary::kl),
      field("active_dimensions", &TrainingSummary::active_dimensions),
      field("curve", &TrainingSummary::curve));
  nb::class_<Model>(m, "Model", "A trained embedding. It never changes, so threads may share it.")
      .def_prop_ro("preset", [](const Model& model) { return preset_name(model.preset()); })
      .def_prop_ro("downscale", &Model::downscale)
      .def_prop_ro("games", &Model::games)
      .def_prop_ro("classes", &Model::classes, "Each training class with its mean vector.")
      .def_prop_ro("training", &Model::training)
      .def("__getstate__",
           [](const Model& model) {
             const std::string bytes = model_to_bytes(model);
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__",
           [](Model& model, const nb::bytes& bytes) {
             new (&model) Model(model_from_bytes({bytes.c_str(), bytes.size()}));
           })
      .def("__repr__", [](const Model& model) {
        return nb::str("<Model {!r}: {} games, {} classes>")
            .format(preset_name(model.preset()), model.games().size(),
                    model.classes().names.size());
      });
}

}  // namespace

void bind_embedding(nb::module_& m) {
  bind_table(m);
  bind_model(m);
  m.def("train", [](const EntityTable& table, std::string_view preset, std::uint64_t seed,
                    int epochs, int downscale, const Watcher& watcher) {
    const TrainOptions options{parse_preset(preset), seed, epochs, downscale};
    return run_long(watcher, [&](const Progress& p) { return train(table, options, p); });
  });
  m.def("embed", [](const Model& model, const EntityTable& table) {
    return run_sized(table.rows.size(), [&] { return embed(model, table); });
  });
  m.def("decode", [](const Model& model, const ArrayForm<Matrix>::In& array) {
    const MatrixView vectors{array.shape(0), array.shape(1), {array.data(), array.size()}};
    return run_sized(vectors.rows, [&] { return decode(model, vectors); });
  });
  m.def("embed_classes", &embed_classes, WithoutGil());
  m.def("embedding_notes", &embedding_notes, WithoutGil());
  m.def(
      "sample",
      [](const Model& model, std::size_t count, std::uint64_t seed, const std::string& game,
         const std::string& like) {
        return sample(model, {count, seed, game, like});
      },
      WithoutGil());
  m.def("load_model", &load_model, WithoutGil());
  m.def("save_model", &save_model, WithoutGil());
}

}  // namespace ludovec::python
