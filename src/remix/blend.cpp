// Replaces a class of the host with one that lies between it and a class of the donor.
#include <fmt/core.h>

#include <algorithm>

#include "ludovec/limits.h"
#include "remix/draft.h"
#include "remix/hybrid.h"
#include "remix/morph.h"
#include "remix/reaim.h"
#include "remix/traits.h"
#include "remix/transform.h"

namespace ludovec::remixing {
namespace {

// Gives class `cls` another size and speed, in its own rules and in those of the others.
Game reshaped(const Game& before, int cls, Point size, int speed) {
  const std::vector<EntityState>& states = before.profiles[cls].states;
  const Point old_size = usual_size(states);
  const int old_speed = usual_speed(states);
  // It grows about its centre.
  const Point shift = {(old_size.x - size.x) / 2, (old_size.y - size.y) / 2};
  const Transform transform{{{{1, 1.0 * shift.x, 1.0 * size.x / old_size.x},
                              {1, 1.0 * shift.y, 1.0 * size.y / old_size.y}}},
                            old_speed > 0 && speed > 0 ? 1.0 * speed / old_speed : 1};
  Game game = before;
  game.classes[cls] = transformed(before.classes[cls], transform);
  game.profiles[cls] = transformed(before.profiles[cls], transform);
  Box area = transform.area(area_of(before, cls));
  area.w = std::max(size.x, area.w + size.x - old_size.x);
  area.h = std::max(size.y, area.h + size.y - old_size.y);
  area = game.profiles[cls].bounds.area = fitted_into(area, screen_of(game));
  const Counterparts same = themselves(before);
  for (Rule& rule : game.rules) {
    if (rule.cls == cls && rule.parent == kNoClass) rule = transformed(rule, transform);
    rule = *reaimed(rule, before, game, same);
  }
  for (StartEntity& entity : game.start.entities) {
    if (entity.cls != cls) continue;
    entity = transformed(entity, transform);
    entity.box = pushed_into(entity.box, area);
  }
  return game;
}

// Thins the start entities of a class evenly, or adds some at places where it has been seen.
// Returns how many there then are. There is one player, and a formation has no gap to fill.
int set_crowd(Game& game, int cls, int wanted) {
  std::vector<StartEntity>& entities = game.start.entities;
  ClassProfile& profile = game.profiles[cls];
  const int present = count_at_start(game, cls);
  const int room = limits::kEntitiesPerFrame - static_cast<int>(entities.size());
  wanted = std::min(wanted, present + (profile.formation == 0 ? room : 0));
  if (present == 0 || profile.player || is_offspring(game, cls)) return present;

  const auto own = std::ranges::stable_partition(
      entities, [&](const StartEntity& entity) { return entity.cls != cls; });
  const std::vector<StartEntity> originals(own.begin(), own.end());
  entities.erase(own.begin(), own.end());
  std::vector<EntityState> places = profile.states;
  std::ranges::sort(places, {}, &EntityState::position_x);
  for (int i = 0; i < wanted; ++i) {
    StartEntity entity = originals[wanted < present ? i * present / wanted : i % present];
    if (i >= present) {
      const EntityState& place = places[(i - present + 1) * places.size() / (wanted - present + 1)];
      entity.box = pushed_into({place.position_x, place.position_y, entity.box.w, entity.box.h},
                               area_of(game, cls));
    }
    entities.push_back(std::move(entity));
  }
  if (profile.bounds.most > 0) {
    profile.bounds.most = static_cast<int>(std::clamp<std::int64_t>(
        std::int64_t{profile.bounds.most} * wanted / present, wanted, limits::kEntitiesPerFrame));
  }
  return wanted;
}

// Each sprite keeps its size, so that rules and start entities that name it still fit.
void morph_sprites(std::vector<Image>& sprites, const std::vector<Image>& others, double weight) {
  if (others.empty()) return;
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    // The two commonest are most often the two frames of a walk.
    const Image& other = others[i % std::min<std::size_t>(2, others.size())];
    sprites[i] = morph(sprites[i], other, {sprites[i].width, sprites[i].height}, weight);
  }
}

std::string describe_build(const Pairing& pairing, const ClassProfile& profile) {
  const auto build = [](const ClassProfile& of) {
    const Point size = usual_size(of.states);
    return fmt::format("{}x{} at speed {}", size.x, size.y, usual_speed(of.states));
  };
  return fmt::format("It is {}, where {} is {} and {} is {}.", build(profile),
                     pairing.host.name(pairing.slot), build(pairing.host.profile(pairing.slot)),
                     pairing.donor.name(pairing.guest),
                     build(pairing.donor.profile(pairing.guest)));
}

// The host as it is, but for the collisions that the guest brings.
Draft keep_slot(const Pairing& pairing) {
  Draft draft{*pairing.host.game, {}};
  carry_contacts(
      pairing, find_counterparts(pairing.donor, pairing.guest, pairing.host, pairing.slot), draft);
  return draft;
}

}  // namespace

Draft blend(const Model& model, const Pairing& pairing, double weight) {
  const Hybrid hybrid = decode_hybrid(model, pairing, weight);
  const bool after_guest = hybrid.takes_after_guest;
  const Game& host = *pairing.host.game;
  const int slot = pairing.slot;
  Draft draft = after_guest ? graft(pairing) : weight > 0 ? keep_slot(pairing) : Draft{host, {}};
  // The first sentence of a graft tells of a swap.
  if (after_guest) draft.changes.erase(draft.changes.begin());

  const Point size = {std::min(hybrid.size.x, host.width), std::min(hybrid.size.y, host.height)};
  Game& game = draft.game = reshaped(draft.game, slot, size, hybrid.speed);
  if (const int crowd = set_crowd(game, slot, hybrid.crowd); crowd > 1) {
    draft.changes.push_back(fmt::format("The game starts with {} of them.", crowd));
  }
  const EntityClass& slot_look = host.classes[slot];
  const EntityClass& guest_look = pairing.donor.game->classes[pairing.guest];
  morph_sprites(game.classes[slot].sprites, (after_guest ? slot_look : guest_look).sprites,
                after_guest ? 1 - weight : weight);
  game.classes[slot].name = unused_name(game, slot_look.name + "+" + guest_look.name);
  for (auto& [name, value] : game.profiles[slot].behaviour) {
    if (hybrid.behaviour.contains(name)) value = hybrid.behaviour.at(name);
  }

  draft.changes.insert(
      draft.changes.begin(),
      {fmt::format("{} becomes a blend that lies {:.0f}% of the way to {} of {}.", slot_look.name,
                   100 * weight, guest_look.name, pairing.donor.game->name),
       describe_build(pairing, game.profiles[slot]),
       fmt::format("It behaves more like {}, and follows the rules of that class.",
                   after_guest ? fmt::format("{} of {}", guest_look.name, pairing.donor.game->name)
                               : slot_look.name)});
  return draft;
}

}  // namespace ludovec::remixing
