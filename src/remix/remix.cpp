// One remix, of classes that the caller names.
#include "ludovec/remix.h"

#include <algorithm>
#include <cmath>

#include "io/json.h"
#include "ludovec/entities.h"
#include "remix/company.h"

namespace ludovec {
namespace remixing {
namespace {

struct Member {
  const Cast* cast = nullptr;
  int cls = kNoClass;
};

Member find_member(std::span<const Cast> casts, const std::string& name) {
  std::vector<Member> members;
  std::vector<ClassName> names;
  for (const Cast& cast : casts) {
    for (const int cls : cast.classes) {
      members.push_back({&cast, cls});
      names.push_back({cast.game->name, cast.name(cls)});
    }
  }
  return members[find_class(names, name)];
}

Member nearest_member(Member to, std::span<const Cast> casts) {
  std::vector<Member> nearest;
  for (const Cast& cast : casts) nearest.push_back({&cast, nearest_class(*to.cast, to.cls, cast)});
  return std::ranges::min(nearest, {}, [&](const Member& member) {
    return squared_distance(to.cast->points[to.cls], member.cast->points[member.cls]);
  });
}

Pairing choose_pairing(const Company& company, const RemixOptions& options) {
  if (options.replace.empty() && options.bring.empty()) {
    throw InputError("a remix needs the class to replace, the class to bring, or both");
  }
  const std::span host(&company.host, 1);
  Member slot;
  Member guest;
  if (!options.replace.empty()) slot = find_member(host, options.replace);
  if (!options.bring.empty()) guest = find_member(company.donors, options.bring);
  if (slot.cast == nullptr) slot = nearest_member(guest, host);
  if (guest.cast == nullptr) guest = nearest_member(slot, company.donors);
  return {company.host, slot.cls, *guest.cast, guest.cls};
}

}  // namespace
}  // namespace remixing

Model train_for_remix(const Game& host, std::span<const Game> donors, std::uint64_t seed,
                      const Progress& progress) {
  const std::vector<EntityTable> tables = {entities_of({&host, 1}), entities_of(donors)};
  return train(distinct_rows(concatenate(tables)), {.seed = seed}, progress);
}

Remix remix(const Model& model, const Game& host, std::span<const Game> donors,
            const RemixOptions& options) {
  if (const double weight = options.weight.value_or(0);
      std::isnan(weight) || weight < 0 || weight > 1) {
    throw InputError("the weight of a blend must lie between 0 and 1");
  }
  const remixing::Company company(model, host, donors);
  return remixing::make_remix(model, remixing::choose_pairing(company, options), options.weight,
                              options.seed);
}

std::string remix_summary_json(const Remix& remix, const std::string& file) {
  const Playtest& test = remix.playtest;
  io::Json summary = {{"name", remix.game.name},
                      {"title", remix.title},
                      {"replaced", remix.replaced},
                      {"brought", {{"game", remix.brought.game}, {"entity", remix.brought.entity}}},
                      {"weight", remix.weight ? io::Json(*remix.weight) : io::Json()},
                      {"changes", remix.changes},
                      {"playtest",
                       {{"passed", test.passed()},
                        {"player_responds", test.player_responds},
                        {"on_screen", test.on_screen},
                        {"bounded", test.bounded},
                        {"interacts", test.interacts},
                        {"takes_part", test.takes_part},
                        {"meetings", test.meetings},
                        {"newcomer_meetings", test.newcomer_meetings},
                        {"faults", test.faults}}}};
  if (!file.empty()) summary["file"] = file;
  return summary.dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

}  // namespace ludovec
