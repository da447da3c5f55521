// The stages of learning, in order.
#include "ludovec/learn.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "io/text.h"
#include "ludovec/limits.h"
#include "rules/behaviour.h"
#include "rules/mechanics.h"
#include "rules/parallel.h"
#include "rules/study.h"

namespace ludovec {
namespace rules {
namespace {

constexpr std::size_t kMaxButtons = 16;

void merge_class(const EntityClass& cls, std::vector<EntityClass>& classes) {
  const auto known = std::ranges::find(classes, cls.name, &EntityClass::name);
  if (known == classes.end()) {
    classes.push_back(cls);
    return;
  }
  known->hud = known->hud && cls.hud;
  for (const Image& sprite : cls.sprites) {
    if (std::ranges::find(known->sprites, sprite) == known->sprites.end())
      known->sprites.push_back(sprite);
  }
}

// All of the game that needs no learning.
Game outline(std::span<const Tracks> clips, const LearnOptions& options) {
  Game game;
  game.name = options.name.empty() ? clips.front().name : options.name;
  game.width = game.height = 1;
  for (const Tracks& clip : clips) {
    game.width = std::clamp(clip.width, game.width, 2 * limits::kCoordinate);
    game.height = std::clamp(clip.height, game.height, 2 * limits::kCoordinate);
    if (game.background.empty()) game.background = clip.background;
    for (const EntityClass& cls : clip.classes) merge_class(cls, game.classes);
  }
  if (game.classes.size() > limits::kClasses) {
    throw InputError(fmt::format("the clips have {} classes together; the limit is {}",
                                 game.classes.size(), limits::kClasses));
  }
  game.profiles.resize(game.classes.size());
  return game;
}

// Notes the actions, and the buttons that are held most.
void read_actions(std::span<const Tracks> clips, Study& study) {
  std::map<std::string, std::int64_t> actions;
  for (const Tracks& clip : clips) {
    for (const std::string& action : clip.inputs.actions) ++actions[action];
  }
  std::map<std::string, std::int64_t> held;
  for (const auto& [action, count] : actions) {
    study.game.actions.push_back(action);
    for (const std::string& button : buttons_of(action)) held[button] += count;
  }
  for (const auto& entry : held) study.buttons.push_back(entry.first);
  std::ranges::stable_sort(study.buttons, std::greater(),
                           [&](const auto& name) { return held[name]; });
  study.buttons.resize(std::min(study.buttons.size(), kMaxButtons));
  std::ranges::sort(study.buttons);
}

void profile_behaviour(std::span<const Tracks> clips, Study& study) {
  std::map<std::string, Behaviour> behaviours = measure_behaviour(clips);
  float best = 0;
  for (int cls = 0; cls < std::ssize(study.game.classes); ++cls) {
    if (!study.survey.classes[cls].learned) continue;
    const Behaviour& behaviour = study.game.profiles[cls].behaviour =
        behaviours[study.game.classes[cls].name];
    const auto follows = behaviour.find("follows_buttons");
    if (follows == behaviour.end() || follows->second <= best || study.buttons.empty()) continue;
    best = follows->second;
    study.player = cls;
  }
  // The tracker also knows a player by its sprites, as a ship that the buttons only turn.
  const auto named = std::ranges::find(study.game.classes, "player", &EntityClass::name) -
                     study.game.classes.begin();
  if (named < std::ssize(study.game.classes) && !study.buttons.empty() &&
      study.survey.classes[named].learned && study.survey.classes[named].is_mobile())
    study.player = static_cast<int>(named);
  if (study.player != kNoClass) study.game.profiles[study.player].player = true;
}

// The class whose motion rules `cls` shares: the largest of its formation, or itself.
int file_leader(const Study& study, int cls) {
  const int formation = study.game.profiles[cls].formation;
  int leader = cls;
  for (int other = 0; formation != 0 && other < std::ssize(study.game.classes); ++other) {
    const auto rank = [&](int member) {
      return std::pair(study.survey.classes[member].rows, member);
    };
    if (study.game.profiles[other].formation == formation && rank(other) > rank(leader))
      leader = other;
  }
  return leader;
}

using Job = std::function<std::vector<Rule>()>;

void add_jobs(const Study& study, const ConditionIndex& index, std::vector<Job>& jobs) {
  const int cls = index.table().cls;
  if (cls != kNoClass) {
    for (const Axis axis : kAxes) {
      if (file_leader(study, cls) != cls) continue;
      jobs.emplace_back([&, axis] { return learn_motion(study, index, axis); });
    }
    jobs.emplace_back([&] { return learn_looks(study, index); });
    jobs.emplace_back([&] { return learn_vanishing(study, index); });
  }
  for (const BirthSource& source : study.sources) {
    if (source.parent == cls)
      jobs.emplace_back([&] { return learn_spawning(study, index, source); });
  }
}

void learn_classes(Study& study, std::span<const int> classes, const Progress& progress) {
  const std::vector<FactTable> tables = tabulate(study, classes, progress);
  std::vector<std::optional<ConditionIndex>> indexes(tables.size());
  run_jobs(
      tables.size(), [&](std::size_t i) { indexes[i].emplace(tables[i]); }, progress,
      "indexing facts");
  std::vector<Job> jobs;
  for (const auto& index : indexes) {
    if (!index->table().transitions.empty()) add_jobs(study, *index, jobs);
  }
  std::vector<std::vector<Rule>> found(jobs.size());
  run_jobs(
      jobs.size(), [&](std::size_t i) { found[i] = jobs[i](); }, progress, "learning rules");
  for (std::vector<Rule>& rules : found)
    std::ranges::move(rules, std::back_inserter(study.game.rules));
}

// The classes, bar the player, that do anything; busiest first, as their jobs take longest.
std::vector<int> active_classes(const Study& study) {
  const auto is_parent = [&](int cls) {
    return std::ranges::find(study.sources, cls, &BirthSource::parent) != study.sources.end();
  };
  std::vector<int> classes;
  for (int cls = 0; cls < std::ssize(study.game.classes); ++cls) {
    const ClassSurvey& survey = study.survey.classes[cls];
    if (cls != study.player && (survey.moves + survey.events > 0 || is_parent(cls)))
      classes.push_back(cls);
  }
  std::ranges::stable_sort(classes, std::greater(),
                           [&](int cls) { return study.survey.classes[cls].moves; });
  if (is_parent(kNoClass)) classes.push_back(kNoClass);
  return classes;
}

void share_formation_rules(Study& study) {
  std::vector<Rule>& rules = study.game.rules;
  for (int cls = 0; cls < std::ssize(study.game.classes); ++cls) {
    const int leader = file_leader(study, cls);
    for (std::size_t i = 0, end = leader == cls ? 0 : rules.size(); i < end; ++i) {
      if (rules[i].cls != leader || !is_motion(rules[i].aspect)) continue;
      rules.push_back(rules[i]);
      rules.back().cls = cls;
    }
  }
}

// The engine's bounds stand in for missing mechanics, and must not undo those that were found.
void relax_bounds(Game& game) {
  constexpr int kFew = 4;
  for (const Rule& rule : game.rules) {
    ClassBounds& bounds = game.profiles[rule.cls].bounds;
    if (rule.detail) continue;
    if (rule.aspect == Aspect::kSpawn && bounds.most <= kFew) bounds.longest_absence = 0;
    const Effect& effect = rule.outcomes.front().effect;
    const bool turns = effect.factor < 0 && (effect.source.kind == FactKind::kLastMove ||
                                             effect.source.kind == FactKind::kHeading);
    if (bounds.most == 1 && (turns || effect.source.kind == FactKind::kSide))
      bounds.longest_life = 0;
  }
}

}  // namespace
}  // namespace rules

Game learn(std::span<const Tracks> clips, const LearnOptions& options, const Progress& progress) {
  using namespace rules;
  if (clips.empty()) throw InputError("there is no clip to learn from");
  if (std::ranges::all_of(clips, [](const Tracks& clip) { return clip.rows.empty(); })) {
    throw InputError(
        fmt::format("clip {}: no entities to learn from", io::quote(clips.front().name)));
  }
  Study study;
  study.game = outline(clips, options);
  for (const Tracks& clip : clips) study.clips.emplace_back(clip, study.game.classes);
  read_actions(clips, study);
  study.survey = survey_clips(study.clips, study.game, options.hud);
  profile_behaviour(clips, study);
  for (std::size_t i = 0; i < clips.size(); ++i)
    study.setbacks.emplace_back(study.clips[i], study.survey.mends[i], study.player);
  measure_bounds(study.clips, study.survey, study.game);
  find_formations(study.clips, study.survey, study.game);
  find_beats(study.clips, study.survey, study.game);
  study.sources = find_birth_sources(study.clips, study.survey, study.game);
  for (const BirthSource& source : study.sources) {
    if (source.parent == kNoClass) continue;
    for (const SeenBirth& birth : source.births)
      study.survey.strata[birth.clip][birth.parent_row] = Stratum::kEvent;
  }

  // The player comes first, since the rules of others may use the move it is about to make.
  if (study.player != kNoClass) learn_classes(study, std::array{study.player}, progress);
  learn_classes(study, active_classes(study), progress);
  share_formation_rules(study);
  pair_hits(study);
  add_deaths(study);
  std::ranges::stable_sort(study.game.rules, {}, [](const Rule& rule) {
    return std::tuple(rule.cls, rule.aspect, rule.parent);
  });
  relax_bounds(study.game);
  measure_rules(study, progress);
  study.game.start = choose_start(study);
  return std::move(study.game);
}

}  // namespace ludovec
