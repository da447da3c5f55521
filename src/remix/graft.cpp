// Swaps a class of the host for one of the donor.
#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "ludovec/limits.h"
#include "remix/draft.h"
#include "remix/placement.h"
#include "remix/reaim.h"
#include "remix/traits.h"
#include "rules/geometry.h"

namespace ludovec::remixing {
namespace {

constexpr std::size_t kLargestTroupe = 4;
// A newcomer whose spawn rules wait for something that the host never does comes back all the same.
constexpr int kLongestWait = 100;

class Grafter {
 public:
  explicit Grafter(const Pairing& pairing)
      : pairing_(pairing),
        host_(*pairing.host.game),
        donor_(*pairing.donor.game),
        slot_(pairing.slot),
        guest_(pairing.guest),
        counterparts_(find_counterparts(pairing.donor, guest_, pairing.host, slot_)),
        transform_(placement(donor_, guest_, host_, slot_)),
        draft_{host_, {}} {}

  Draft run() && {
    gather_troupe();
    for (const int member : troupe_) bring_class(member);
    keep_host_rules();
    bring_rules();
    if (is_offspring(donor_, guest_) && is_offspring(host_, slot_)) {
      keep_births();
    } else {
      bring_start();
    }
    if (donor_.profiles[guest_].player) bring_actions();
    describe();
    carry_contacts(pairing_, counterparts_, draft_);
    return std::move(draft_);
  }

 private:
  [[nodiscard]] bool in_troupe(int cls) const { return std::ranges::count(troupe_, cls) > 0; }

  // The guest, its other forms, and its offspring unless the slot has the like already.
  void gather_troupe() {
    const auto invite = [&](int cls) {
      const bool room = troupe_.size() < kLargestTroupe &&
                        host_.classes.size() + troupe_.size() <= limits::kClasses;
      if (room && cls != kNoClass && !in_troupe(cls) && !donor_.classes[cls].hud)
        troupe_.push_back(cls);
    };
    troupe_ = {guest_};
    for (const Rule& rule : donor_.rules) {
      if (rule.cls == guest_) {
        for (const Outcome& outcome : rule.outcomes) invite(outcome.effect.becomes);
      } else if (rule.parent == guest_ && is_offspring(donor_, rule.cls) &&
                 !spawns(host_, slot_, counterparts_[rule.cls])) {
        invite(rule.cls);
      }
    }
  }

  void bring_class(int member) {
    Game& game = draft_.game;
    if (member != guest_) {
      counterparts_[member] = static_cast<int>(game.classes.size());
      game.classes.emplace_back();
      game.profiles.emplace_back();
    }
    const int cls = counterparts_[member];
    game.classes[cls] = {};
    EntityClass look = transformed(donor_.classes[member], transform_);
    look.name = unused_name(game, look.name);
    game.classes[cls] = std::move(look);

    ClassProfile profile = transformed(donor_.profiles[member], transform_);
    Box area = transform_.area(area_of(donor_, member));
    // Offspring must have room wherever their parent is.
    const bool offspring = is_offspring(donor_, member);
    for (const Rule& rule : donor_.rules) {
      if (!offspring || rule.cls != member || rule.parent == kNoClass) continue;
      const int parent = counterparts_[rule.parent];
      if (parent != kNoClass && parent != cls) area = rules::enclosing(area, area_of(game, parent));
    }
    if (member == guest_ && is_offspring(host_, slot_) && is_offspring(donor_, guest_)) {
      area = rules::enclosing(area, area_of(host_, slot_));
    }
    const Point size = usual_size(profile.states);
    area = {area.x, area.y, std::max(area.w, size.x), std::max(area.h, size.y)};
    profile.bounds.area = fitted_into(area, screen_of(host_));
    if (profile.formation != 0) {
      profile.formation =
          std::ranges::max(host_.profiles, {}, &ClassProfile::formation).formation + 1;
    }
    game.profiles[cls] = std::move(profile);
  }

  // What the others did about the slot, they now do about the newcomer.
  void keep_host_rules() {
    Game& game = draft_.game;
    game.rules.clear();
    const Counterparts same = themselves(host_);
    for (const Rule& rule : host_.rules) {
      if (rule.cls != slot_) game.rules.push_back(*reaimed(rule, host_, game, same));
      if (rule.parent == slot_ && rule.cls != slot_ && is_offspring(host_, rule.cls)) {
        game.profiles[rule.cls].bounds.area =
            rules::enclosing(area_of(game, rule.cls), area_of(game, slot_));
      }
    }
    std::erase_if(game.start.entities,
                  [&](const StartEntity& entity) { return entity.cls == slot_; });
  }

  void bring_rules() {
    for (const Rule& rule : donor_.rules) {
      if (!in_troupe(rule.cls)) continue;
      const bool beside_parent = rule.parent != kNoClass;
      // Beside a parent, it is reaimed() that adapts the size.
      auto moved = reaimed(beside_parent ? rule : transformed(rule, transform_), donor_,
                           draft_.game, counterparts_);
      if (!moved) continue;
      for_each_class(rule, [&](int cls) {
        if (!in_troupe(cls)) partners_.insert(cls);
      });
      draft_.game.rules.push_back(std::move(*moved));
      ++rules_brought_;
    }
  }

  // Whatever fired the old shot fires the new one, also if the new one's own rules never hold here.
  void keep_births() {
    for (const Rule& rule : host_.rules) {
      if (rule.cls != slot_ || rule.parent == kNoClass) continue;
      draft_.game.rules.push_back(*reaimed(rule, host_, draft_.game, themselves(host_)));
    }
  }

  void bring_start() {
    Game& game = draft_.game;
    const Box area = area_of(game, slot_);
    for (const StartEntity& entity : donor_.start.entities) {
      if (entity.cls != guest_) continue;
      StartEntity& moved = game.start.entities.emplace_back(transformed(entity, transform_));
      moved.cls = slot_;
      moved.box = pushed_into(moved.box, area);
    }
    ClassProfile& profile = game.profiles[slot_];
    if (count_at_start(game, slot_) == 0) {
      const EntityState& state = profile.states[profile.states.size() / 2];
      const Box box = {state.position_x, state.position_y, state.size_x, state.size_y};
      game.start.entities.push_back(
          {.cls = slot_, .box = pushed_into(box, area), .velocities = {}});
    }
    if (profile.bounds.longest_absence == 0) profile.bounds.longest_absence = kLongestWait;
  }

  void bring_actions() {
    std::set<std::string> actions(host_.actions.begin(), host_.actions.end());
    actions.insert(donor_.actions.begin(), donor_.actions.end());
    draft_.game.actions.assign(actions.begin(), actions.end());
  }

  void describe() {
    const Game& game = draft_.game;
    std::vector<std::string>& changes = draft_.changes;
    changes.push_back(fmt::format("{} of {} takes the place of {}.", donor_.classes[guest_].name,
                                  donor_.name, host_.classes[slot_].name));
    std::vector<std::string> luggage = {
        fmt::format("{} rule{}", rules_brought_, rules_brought_ == 1 ? "" : "s")};
    for (const int member : troupe_ | std::views::drop(1)) {
      luggage.push_back("the class " + game.classes[counterparts_[member]].name);
    }
    changes.push_back(fmt::format("It brings {}.", listed(luggage)));
    std::vector<std::string> aims;
    aims.reserve(partners_.size());
    for (const int partner : partners_) {
      aims.push_back(fmt::format("{} stands for {}", game.classes[counterparts_[partner]].name,
                                 donor_.classes[partner].name));
    }
    if (!aims.empty()) changes.push_back(fmt::format("In those rules, {}.", listed(aims)));
  }

  const Pairing& pairing_;
  const Game& host_;
  const Game& donor_;
  int slot_;
  int guest_;
  Counterparts counterparts_;
  Transform transform_;
  Draft draft_;
  std::vector<int> troupe_;  // the donor's classes that come along; the guest is first
  std::set<int> partners_;   // the others that their rules name
  int rules_brought_ = 0;
};

}  // namespace

Draft graft(const Pairing& pairing) { return Grafter(pairing).run(); }

}  // namespace ludovec::remixing
