#include "tracking/fragments.h"

namespace ludovec::tracking {
namespace {

constexpr int kCarrierSpan = 64;  // Frames.
constexpr int kRiderProbes = 8;
constexpr double kRiddenShare = 0.75;

bool lies_in(Box inner, Box outer) {
  return area_of(outer) >= 2 * area_of(inner) &&
         4 * shared_area(outer, inner) >= 3 * area_of(inner);
}

/// The trails that go somewhere, by when they do.
class Carriers {
 public:
  explicit Carriers(const Cast& cast) : by_span_(cast.frames / kCarrierSpan + 1) {
    for (const Trail& trail : cast.trails) {
      if (!trail.roams()) continue;
      for (int i = trail.first() / kCarrierSpan; i <= (trail.end() - 1) / kCarrierSpan; ++i) {
        by_span_[i].push_back(&trail);
      }
    }
  }

  /// Whether `trail` is within one of another class for most of its life.
  [[nodiscard]] bool carry(const Trail& trail) const {
    int misses = 0;
    for (int i = 0; i < kRiderProbes; ++i) {
      const int frame = trail.first() + (trail.end() - 1 - trail.first()) * i / (kRiderProbes - 1);
      const Box box = trail.at(frame).box;
      const auto holds = [&](const Trail* other) {
        return other->cls != trail.cls && other->first() <= frame && frame < other->end() &&
               lies_in(box, other->at(frame).box);
      };
      misses += static_cast<int>(std::ranges::none_of(by_span_[frame / kCarrierSpan], holds));
      if (misses > (1 - kRiddenShare) * kRiderProbes) return false;
    }
    return true;
  }

 private:
  std::vector<std::vector<const Trail*>> by_span_;
};

}  // namespace

void drop_fragments(Cast& cast) {
  const auto holds = [&](const Trail& whole, const Trail& part, int frame) {
    const Stay& outer = whole.at(frame);
    const Stay& inner = part.at(frame);
    return lies_in(inner.box, outer.box) &&
           cast.dictionary[outer.sprite].inks[cast.dictionary[inner.sprite].main_ink];
  };
  std::ranges::stable_sort(cast.trails, {},
                           [](const Trail& t) { return std::pair(t.first(), -t.end()); });
  std::vector<const Trail*> alive;
  for (Trail& trail : cast.trails) {
    std::erase_if(alive, [&](const Trail* other) { return other->end() <= trail.first(); });
    const auto is_host = [&](const Trail* other) {
      // What was there from the start is a thing of its own, such as a pill in a bend of a wall.
      return other->first() < trail.first() && other->end() >= trail.end() &&
             holds(*other, trail, trail.first()) &&
             holds(*other, trail, (trail.first() + trail.end()) / 2) &&
             holds(*other, trail, trail.end() - 1);
    };
    if (std::ranges::any_of(alive, is_host)) {
      trail.cls = -1;
    } else if (cast.dictionary[trail.stays.front().sprite].build == Build::kFree) {
      alive.push_back(&trail);
    }
  }
  cast.renumber();
}

void drop_riders(Cast& cast) {
  const Carriers carriers(cast);
  std::vector<Trail*> riders;
  std::vector<double> lead(cast.roles.size());
  for (Trail& trail : cast.trails) {
    const bool rides = cast.roles[trail.cls] == Role::kNone && carriers.carry(trail);
    if (rides) riders.push_back(&trail);
    lead[trail.cls] += trail.seen() * ((rides ? 1 : 0) - kRiddenShare);
  }
  for (Trail* trail : riders) {
    if (lead[trail->cls] > 0) trail->cls = -1;
  }
  cast.renumber();
}

}  // namespace ludovec::tracking
