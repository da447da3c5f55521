#include "remix/cast.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "ludovec/entities.h"
#include "remix/traits.h"

namespace ludovec::remixing {

Cast cast_of(const Model& model, const Game& game) {
  Cast cast{&game, {}, std::vector<std::vector<float>>(game.classes.size())};
  const EntityTable table = entities_of({&game, 1});
  if (table.rows.empty()) return cast;
  const NamedVectors embedded = embed_classes(model, table);
  for (int cls = 0; std::cmp_less(cls, game.classes.size()); ++cls) {
    const auto found = std::ranges::find(embedded.names, cast.name(cls), &ClassName::entity);
    if (found == embedded.names.end()) continue;
    const auto point = embedded.vectors.row(found - embedded.names.begin());
    cast.classes.push_back(cls);
    cast.points[cls].assign(point.begin(), point.end());
  }
  return cast;
}

float squared_distance(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F, std::plus(),
                            [](float x, float y) { return (x - y) * (x - y); });
}

int nearest_class(const Cast& from, int cls, const Cast& among, int except) {
  int nearest = kNoClass;
  std::tuple<bool, bool, float> least;
  for (const int other : among.classes) {
    if (other == except) continue;
    const std::tuple remoteness(from.profile(cls).player != among.profile(other).player,
                                !shows_up(*among.game, other),
                                squared_distance(from.points[cls], among.points[other]));
    if (nearest != kNoClass && remoteness >= least) continue;
    nearest = other;
    least = remoteness;
  }
  return nearest;
}

Counterparts find_counterparts(const Cast& donor, int guest, const Cast& host, int slot) {
  Counterparts counterparts(donor.points.size(), kNoClass);
  for (const int cls : donor.classes) counterparts[cls] = nearest_class(donor, cls, host, slot);
  counterparts[guest] = slot;
  return counterparts;
}

}  // namespace ludovec::remixing
