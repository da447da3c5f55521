#include "ludovec/predict.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/text.h"
#include "rules/rulebook.h"
#include "rules/second_thoughts.h"
#include "rules/timeline.h"

namespace ludovec {
namespace {

// Numbers the game's classes as the clip does, and adds those that the clip lacks when needed.
class PredictedClasses {
 public:
  PredictedClasses(const Game& game, std::vector<EntityClass>& classes)
      : game_(game), classes_(classes), index_(game.classes.size(), kNoClass) {}

  std::int16_t operator[](int cls) {
    if (index_[cls] == kNoClass) {
      const auto found = std::ranges::find(classes_, game_.classes[cls].name, &EntityClass::name);
      index_[cls] = static_cast<int>(found - classes_.begin());
      if (found == classes_.end()) classes_.push_back(game_.classes[cls]);
    }
    return static_cast<std::int16_t>(index_[cls]);
  }

 private:
  const Game& game_;
  std::vector<EntityClass>& classes_;
  std::vector<int> index_;
};

}  // namespace

Tracks predict(const Game& game, const Tracks& clip, const PredictOptions& options,
               const Progress& progress) {
  validate_game(game);
  const rules::Timeline timeline(clip, game.classes);
  const rules::Rulebook rulebook(game, rules::Details::kWith);
  rules::World world(game, rulebook.buttons());
  rules::Plan plan;

  Tracks result;
  result.name = clip.name;
  result.frames = clip.frames + 1;
  result.width = clip.width;
  result.height = clip.height;
  result.classes = clip.classes;
  result.id_labels = clip.id_labels;
  result.rows.reserve(clip.rows.size());
  PredictedClasses classes(game, result.classes);
  std::optional<rules::SecondThoughts> second_thoughts;
  if (!options.rules_only) second_thoughts.emplace(game, timeline);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (frame % rules::kFramesPerReport == 0) {
      report_progress(progress, "predicting", frame, clip.frames);
    }
    timeline.show(frame, world);
    world.press(timeline.action(frame));
    rulebook.decide(world, plan);
    if (second_thoughts) second_thoughts->revise(frame, world, plan);
    for (const int row : timeline.rows(frame)) {
      const rules::Fate& fate = plan.fates[row - timeline.first_row(frame)];
      if (fate.vanishes) continue;
      Sighting& next = result.rows.emplace_back(clip.rows[row]);
      next.frame = frame + 1;
      next.set_box(fate.box);
      if (fate.cls != timeline.cls(row)) {
        next.cls = classes[fate.cls];
        next.sprite = -1;
      }
    }
    for (const rules::Birth& birth : plan.births) {
      if (!birth.happens) continue;
      Sighting born{.frame = frame + 1, .cls = classes[game.rules[birth.rule].cls]};
      born.set_box(birth.box);
      result.rows.push_back(born);
    }
  }
  return result;
}

std::vector<std::string> prediction_notes(const Game& game, const Tracks& clip) {
  validate_game(game);
  std::vector<std::string> unknown;
  for (const EntityClass& cls : clip.classes) {
    const bool known =
        std::ranges::find(game.classes, cls.name, &EntityClass::name) != game.classes.end();
    if (!known && !cls.hud) unknown.push_back(io::quote(cls.name));
  }
  std::vector<std::string> notes;
  if (!unknown.empty()) {
    notes.push_back(fmt::format(
        "The game does not know {} of the clip's classes, such as {}; they only keep their habits.",
        unknown.size(), unknown.front()));
  }
  if (clip.inputs.empty() && !rules::Rulebook(game, rules::Details::kWith).buttons().empty()) {
    notes.emplace_back("The rules use buttons but the clip has no inputs, so none counts as held.");
  }
  return notes;
}

}  // namespace ludovec
