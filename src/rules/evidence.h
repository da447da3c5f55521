// Questions that the finders of mechanics put to a fact table.
#pragma once

#include <optional>
#include <vector>

#include "rules/fact_table.h"
#include "rules/study.h"

namespace ludovec::rules {

Condition at_most(Fact fact, int max);
Condition at_least(Fact fact, int min);

/// At least `bound` if `way` is positive, or else at most.
Condition beyond(Fact fact, int bound, int way);

/// The value below which this share of `values` lies; 0 if there is none.
int quantile(std::vector<int> values, double share);

class Evidence {
 public:
  Evidence(const Study& study, const FactTable& table) : study_(study), table_(table) {}

  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] const FactTable& table() const { return table_; }
  [[nodiscard]] int cls() const { return table_.cls; }
  [[nodiscard]] const ClassProfile& profile() const { return study_.game.profiles[table_.cls]; }

  /// Whether a class mostly moves, and often starts out beside the player.
  [[nodiscard]] bool is_shot(int cls) const;
  [[nodiscard]] bool is_mobile(int cls) const;

  /// The table's facts of one kind along one axis, at the present step.
  [[nodiscard]] std::vector<Fact> facts(FactKind kind, Axis axis = Axis::kX) const;
  /// Empty if the table lacks the fact.
  [[nodiscard]] std::span<const std::int16_t> column(const Fact& fact) const;
  [[nodiscard]] std::vector<int> values(const Fact& fact, const RowSet& rows) const;
  [[nodiscard]] RowSet where(const std::vector<Condition>& conditions, RowSet rows) const;

  /// The share of `rows` that are also in `part`; 0 if there is none.
  [[nodiscard]] double share(const RowSet& part, const RowSet& rows) const;
  /// In how many separate stretches of time these rows lie.
  [[nodiscard]] int occasions(const RowSet& rows) const;

  /// Calls `visit` with the entity's velocities after `row`, until it returns false or `steps`
  /// have passed. Returns whether the entity vanished before then. Broken tracks count as mended.
  template <typename Visit>
  bool follow(std::size_t row, int steps, Visit visit) const {
    const Timeline& clip = study_.clips[table_.transitions[row].clip];
    for (int at = table_.transitions[row].row; steps > 0; --steps) {
      const int next = clip.next(at) == Timeline::kNoRow ? mends(row).heir(at) : clip.next(at);
      if (next == Timeline::kNoRow) return clip.ends_alone(at);
      at = next;
      if (!visit(clip.velocity(at))) break;
    }
    return false;
  }

  /// How far the entity gets in so many steps after `row`.
  [[nodiscard]] int travel(std::size_t row, int steps, Axis axis) const;

  /// Those of `rows` in which `effect` gives the velocity that `next` has.
  [[nodiscard]] RowSet moved_as(const Effect& effect, std::span<const int> next,
                                const RowSet& rows) const;

  /// The rows whose entity lives on.
  [[nodiscard]] RowSet survivors() const;

  /// The rows in which the player is dying or absent.
  [[nodiscard]] RowSet lulls() const;

  [[nodiscard]] RowSet ending_within(int steps) const;
  /// The rows in which a life really begins.
  [[nodiscard]] RowSet newborn() const;

 private:
  [[nodiscard]] const Mends& mends(std::size_t row) const {
    return study_.survey.mends[table_.transitions[row].clip];
  }

  const Study& study_;
  const FactTable& table_;
};

}  // namespace ludovec::rules
