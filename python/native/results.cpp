#include "binding.h"
#include "ludovec/analyze.h"
#include "ludovec/remix.h"

namespace ludovec::python {
namespace {

void bind_remix(nb::module_& m) {
  bind_value<Playtest>(
      m, "Playtest", "What came of a minute of random play.",
      field("player_responds", &Playtest::player_responds),
      field("on_screen", &Playtest::on_screen), field("bounded", &Playtest::bounded),
      field("interacts", &Playtest::interacts), field("takes_part", &Playtest::takes_part),
      field("faults", &Playtest::faults))
      .def_prop_ro("passed", &Playtest::passed);
  m.def(
      "train_for_remix",
      [](const Game& host, const std::vector<Game>& donors, std::uint64_t seed) {
        return train_for_remix(host, donors, seed);
      },
      WithoutGil());
  bind_value<Remix>(m, "Remix", "A new game, what changed in it, and its playtest.",
                    field("title", &Remix::title), field("game", &Remix::game),
                    field("replaced", &Remix::replaced), field("brought", &Remix::brought),
                    field("weight", &Remix::weight), field("changes", &Remix::changes),
                    field("playtest", &Remix::playtest));
  m.def(
      "remix",
      [](const Model& model, const Game& host, const std::vector<Game>& donors,
         const std::string& replace, const std::string& bring, std::optional<double> weight,
         std::uint64_t seed) {
        return remix(model, host, donors, {replace, bring, weight, seed});
      },
      "model"_a, "host"_a, "donors"_a, "replace"_a, "bring"_a, "weight"_a.none(), "seed"_a,
      WithoutGil());
  m.def("propose_remixes", [](const Model& model, const Game& host, const std::vector<Game>& donors,
                              int count, std::uint64_t seed, const Watcher& watcher) {
    return run_long(watcher, [&](const Progress& p) {
      return propose_remixes(model, host, donors, {count, seed}, p).remixes;
    });
  });
}

void restore_results(Results& results, const nb::tuple& state) {
  new (&results) Results{nb::cast<decltype(Results::games)>(state[0]),
                         nb::cast<decltype(Results::scores)>(state[1]),
                         nb::cast<EntityTable>(state[2]),
                         nb::cast<Model>(state[3]),
                         nb::cast<decltype(Results::evaluation)>(state[4]),
                         nb::cast<decltype(Results::notes)>(state[5])};
}

}  // namespace

void bind_results(nb::module_& m) {
  bind_remix(m);
  nb::class_<Results>(m, "Results", "Every step's result for a set of clips.")
      .def_ro("games", &Results::games)
      .def_ro("scores", &Results::scores, "For each game, on the held-out last third of its clip.")
      .def_ro("table", &Results::table)
      .def_ro("model", &Results::model)
      .def_ro("evaluation", &Results::evaluation)
      .def_ro("notes", &Results::notes)
      .def("__getstate__",
           [](const Results& r) {
             return nb::make_tuple(r.games, r.scores, r.table, r.model, r.evaluation, r.notes);
           })
      .def("__setstate__", &restore_results);
  m.def("analyze", [](const std::vector<Path>& clips, std::uint64_t seed, const Watcher& watcher) {
    return run_long(watcher, [&](const Progress& p) { return analyze(clips, {{}, seed}, p); });
  });
  m.def(
      "save_results",
      [](const Results& results, const Path& folder) { save_results(results, folder); },
      WithoutGil());
  m.def("load_results", &load_results, WithoutGil());
}

}  // namespace ludovec::python
