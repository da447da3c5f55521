#include "ludovec/predict.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.h"
#include "rules/rulebook.h"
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

// A clip may show what the rules never met, such as a later level. Where an entity keeps defying
// them while keeping its rhythm, or outlives its predicted end, it is believed and they are not.
class SecondThoughts {
 public:
  SecondThoughts(const rules::Timeline& timeline, std::size_t rule_count)
      : timeline_(timeline), credit_(rule_count + 1, kFirstCredit) {}

  void begin(int frame) {
    std::swap(before_, now_);
    now_.clear();
    first_row_before_ = timeline_.first_row(std::max(frame - 1, 0));
  }

  // For each row of the frame, in order.
  rules::Fate revise(int row, const rules::Entity& entity, rules::Fate fate) {
    const int previous = timeline_.previous(row);
    Record& record = now_.emplace_back(
        previous == rules::Timeline::kNoRow ? Record() : before_[previous - first_row_before_]);
    Point correction;
    for (const Axis axis : rules::kAxes) {
      int& by_rules = rules::component(record.by_rules, axis);
      int& by_rhythm = rules::component(record.by_rhythm, axis);
      int& doubt = rules::component(record.doubt, axis);
      const int actual = entity.on(axis).velocity();
      int& rule = rules::component(record.rule, axis);
      const int verdict =
          static_cast<int>(actual == by_rules) - static_cast<int>(actual == by_rhythm);
      doubt = std::clamp(doubt - (verdict > 0 ? 2 : verdict), 0, kDoubtful + 1);
      credit_[rule] = std::clamp(credit_[rule] + verdict, -kFirstCredit, kMostCredit);
      rule = fate.rule(rules::motion_aspect(axis)) + 1;
      by_rules = rules::along(rules::displacement(entity.box, fate.box), axis);
      by_rhythm = entity.on(axis).rhythm();
      if (doubt >= kDoubtful || credit_[rule] < 0)
        rules::component(correction, axis) = by_rhythm - by_rules;
    }
    fate.box = rules::within_limits(rules::shifted(fate.box, correction));
    record.false_ends = fate.vanishes ? record.false_ends + 1 : 0;
    fate.vanishes = fate.vanishes && record.false_ends < kDoubtful;
    return fate;
  }

 private:
  static constexpr int kDoubtful = 3;
  // A rule gains a credit when it beats the rhythm, and loses one when it is beaten.
  static constexpr int kFirstCredit = 3;
  static constexpr int kMostCredit = 20;

  struct Record {
    Point by_rules;
    Point by_rhythm;
    Point doubt;
    Point rule;  // counted from 1, with 0 for none
    int false_ends = 0;
  };

  const rules::Timeline& timeline_;
  std::vector<int> credit_;
  std::vector<Record> before_;
  std::vector<Record> now_;
  int first_row_before_ = 0;
};

}  // namespace

Tracks predict(const Game& game, const Tracks& clip, const Progress& progress) {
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
  SecondThoughts second_thoughts(timeline, game.rules.size());
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (frame % rules::kFramesPerReport == 0) {
      report_progress(progress, "predicting", frame, clip.frames);
    }
    timeline.show(frame, world);
    world.press(timeline.action(frame));
    second_thoughts.begin(frame);
    rulebook.decide(world, plan);
    for (const int row : timeline.rows(frame)) {
      const rules::Entity& entity = world.entity(row - timeline.first_row(frame));
      const rules::Fate fate =
          second_thoughts.revise(row, entity, plan.fates[row - timeline.first_row(frame)]);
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
        "The game does not know {} of the clip's classes, such as {}; they only keep their rhythm.",
        unknown.size(), unknown.front()));
  }
  if (clip.inputs.empty() && !rules::Rulebook(game, rules::Details::kWith).buttons().empty()) {
    notes.emplace_back("The rules use buttons but the clip has no inputs, so none counts as held.");
  }
  return notes;
}

}  // namespace ludovec
