#include "binding.h"
#include "ludovec/engine.h"
#include "ludovec/learn.h"
#include "ludovec/notation.h"
#include "ludovec/predict.h"
#include "ludovec/report.h"

namespace ludovec::python {
namespace {

std::vector<std::string> rule_sentences(const Game& game) {
  std::vector<std::string> sentences;
  sentences.reserve(game.rules.size());
  for (const Rule& rule : game.rules) {
    sentences.push_back(game.classes[rule.cls].name + ": " + rule_sentence(game, rule));
  }
  return sentences;
}

std::vector<int> most_at_once(const Game& game) {
  std::vector<int> most;
  most.reserve(game.profiles.size());
  for (const ClassProfile& profile : game.profiles) most.push_back(profile.bounds.most);
  return most;
}

void bind_game(nb::module_& m) {
  nb::class_<Game>(m, "Game", "A learned game: its classes, its rules and a state to start from.")
      .def_ro("name", &Game::name)
      .def_ro("width", &Game::width)
      .def_ro("height", &Game::height)
      .def_ro("classes", &Game::classes)
      .def_ro("actions", &Game::actions, "The actions that the clips held.")
      .def_prop_ro("rules", &rule_sentences, "Each rule as a sentence.")
      .def_prop_ro("most_at_once", &most_at_once, "For each class; 0 where there is no bound.")
      .def(
          "describe",
          [](const Game& game, bool facts) {
            return describe_rules(game, facts ? Notation::kFacts : Notation::kSentences);
          },
          "facts"_a = false, "What `ludovec rules` prints; `facts` gives the paper's notation.")
      .def("to_json", &game_to_json, "The text of the game file.")
      .def_static(
          "from_json", [](std::string_view text) { return game_from_json(text); }, "text"_a,
          "The game that the text of a game file describes.")
      .def("__getstate__", &game_to_json)
      .def("__setstate__",
           [](Game& game, std::string_view text) { new (&game) Game(game_from_json(text)); })
      .def(
          "__eq__", [](const Game& a, const Game& b) { return a == b; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__repr__",
           [](const Game& game) {
             return nb::str("<Game {!r}: {} classes, {} rules>")
                 .format(game.name, game.classes.size(), game.rules.size());
           })
      .def("_repr_html_", [](const Game& game) { return game_html(game); });
}

void bind_engine(nb::module_& m) {
  nb::class_<Engine>(m, "Engine", "Runs a game on its own.")
      .def(nb::init<Game, std::uint64_t>(), "game"_a, "seed"_a = 0)
      .def("reset", nb::overload_cast<std::uint64_t>(&Engine::reset), "seed"_a = 0,
           "Back to the start. The same seed and actions give the same run.")
      .def("step", &Engine::step, "action"_a, "One step with an action held, such as 'UPFIRE'.")
      .def(
          "entities",
          [](const Engine& engine) {
            return std::vector(engine.entities().begin(), engine.entities().end());
          },
          "The entities now, in the columns of `Tracks.rows`.")
      .def(
          "fired",
          [](const Engine& engine) {
            std::vector<int> rules;
            for (const Firing& firing : engine.fired()) rules.push_back(firing.rule);
            return rules;
          },
          "The rules that took effect in the last step, as indices into `Game.rules`.")
      .def("render", &Engine::render, "The screen, as RGBA.");
}

void bind_scores(nb::module_& m) {
  bind_value<EventScore>(m, "EventScore", "How often an event happened, was predicted, and both.",
                         field("actual", &EventScore::actual),
                         field("predicted", &EventScore::predicted),
                         field("hits", &EventScore::hits))
      .def_prop_ro("f1", &EventScore::f1);
  bind_value<ClassScore>(m, "ClassScore",
                         "One class's share of exact next positions, and its events.",
                         field("name", &ClassScore::name), field("steps", &ClassScore::steps),
                         field("moving", &ClassScore::moving), field("exact", &ClassScore::exact),
                         field("constant_velocity", &ClassScore::constant_velocity),
                         field("vanish", &ClassScore::vanish), field("spawn", &ClassScore::spawn));
  using Score = PredictionScore;
  bind_value<Score>(
      m, "PredictionScore", "One-step accuracy beside the constant-velocity baseline.",
      field("exact", &Score::exact), field("constant_velocity", &Score::constant_velocity),
      field("whole_frames", &Score::whole_frames),
      field("whole_frames_constant_velocity", &Score::whole_frames_constant_velocity),
      field("vanish", &Score::vanish), field("spawn", &Score::spawn),
      field("classes", &Score::classes));
}

Game learn_clips(const std::vector<const Tracks*>& clips, const std::string& name, bool hud,
                 const Watcher& watcher) {
  return run_long(watcher, [&](const Progress& p) {
    if (clips.size() == 1) return learn(std::span(clips[0], 1), {name, hud}, p);
    std::vector<Tracks> together;
    together.reserve(clips.size());
    for (const Tracks* clip : clips) together.push_back(*clip);
    return learn(together, {name, hud}, p);
  });
}

}  // namespace

void bind_games(nb::module_& m) {
  bind_game(m);
  bind_engine(m);
  bind_scores(m);
  m.def("learn", &learn_clips);
  m.def("predict",
        [](const Game& game, const Tracks& clip, bool rules_only, const Watcher& watcher) {
          return run_long(watcher,
                          [&](const Progress& p) { return predict(game, clip, {rules_only}, p); });
        });
  m.def("score_prediction", &score_prediction, WithoutGil());
  m.def(
      "rollout",
      [](const Game& game, const Tracks& clip, int steps, int first_frame, std::uint64_t seed) {
        return rollout(game, clip, {steps, first_frame, seed});
      },
      WithoutGil());
  m.def("load_game", &load_game, WithoutGil());
  m.def("save_game", &save_game, WithoutGil());
}

}  // namespace ludovec::python
