// Samples transitions and evaluates the candidate facts in them.
#include <algorithm>
#include <numeric>

#include "random/random.h"
#include "rules/facts.h"
#include "rules/rulebook.h"
#include "rules/study.h"

namespace ludovec::rules {
namespace {

// A table has about four rows for each frame, within these bounds and this total for all tables.
constexpr std::int64_t kFewestRows = 12'000;
constexpr std::int64_t kMostRows = 32'000;
constexpr std::int64_t kRowsInAllTables = 1'000'000;

using Strata = std::array<std::vector<Transition>, kStrata>;

// Halves the largest stratum until all fit the budget.
std::array<int, kStrata> sampling_shifts(std::array<std::int64_t, kStrata> sizes,
                                         std::int64_t budget) {
  std::array<int, kStrata> shifts{};
  while (std::reduce(sizes.begin(), sizes.end()) > budget) {
    const auto largest = std::ranges::max_element(sizes);
    *largest /= 2;
    ++shifts[largest - sizes.begin()];
  }
  return shifts;
}

// Calls `visit` with the table, the stratum and the transition, for all that a table may hold.
template <typename Visit>
void for_each_transition(const Study& study, std::span<const int> table_of, Visit visit) {
  std::vector<std::vector<bool>> has_birth;
  has_birth.reserve(study.clips.size());
  for (const Timeline& clip : study.clips) has_birth.emplace_back(clip.frames());
  for (const BirthSource& source : study.sources) {
    if (source.parent != kNoClass) continue;
    for (const SeenBirth& birth : source.births) has_birth[birth.clip][birth.frame] = true;
  }
  int moment = 0;
  for (int index = 0; index < std::ssize(study.clips); ++index) {
    const Timeline& clip = study.clips[index];
    for (int frame = 0; frame < clip.frames(); ++frame, ++moment) {
      if (!clip.continues(frame)) continue;
      if (table_of.back() >= 0) {
        const Stratum stratum = has_birth[index][frame] ? Stratum::kEvent : Stratum::kSteady;
        visit(table_of.back(), static_cast<int>(stratum), Transition{index, frame, moment});
      }
      for (const int row : clip.rows(frame)) {
        if (const int table = table_of[clip.cls(row)]; table >= 0) {
          visit(table, static_cast<int>(study.survey.strata[index][row]),
                Transition{index, row, moment});
        }
      }
    }
  }
}

void lay_out(const Strata& strata, const std::array<int, kStrata>& shifts, FactTable& table) {
  std::vector<bool> real;
  // Strata of equal weight share words, which keeps a small table in the order of time.
  for (int shift = 0; shift <= std::ranges::max(shifts); ++shift) {
    const auto first = std::ssize(table.transitions);
    for (int stratum = 0; stratum < kStrata; ++stratum) {
      if (shifts[stratum] != shift) continue;
      std::ranges::copy(strata[stratum], std::back_inserter(table.transitions));
    }
    if (std::ssize(table.transitions) == first) continue;
    real.resize(table.transitions.size(), true);
    const std::size_t words = RowSet(real.size()).words.size();
    table.shifts.resize(words, shift);
    // The padding repeats a real row, so that it brings no values of its own.
    table.transitions.resize(words * RowSet::kWordBits, table.transitions.back());
    real.resize(table.transitions.size(), false);
  }
  table.rows = RowSet(real.size());
  for (std::size_t row = 0; row < real.size(); ++row) {
    if (real[row]) table.rows.insert(row);
  }
  table.values.resize(table.candidates.size() * table.transitions.size());
}

std::vector<FactTable> sample_tables(const Study& study, std::span<const int> classes) {
  std::vector<int> table_of(study.game.classes.size() + 1, -1);
  for (int i = 0; i < std::ssize(classes); ++i) {
    (classes[i] == kNoClass ? table_of.back() : table_of[classes[i]]) = i;
  }
  std::vector<std::array<std::int64_t, kStrata>> sizes(classes.size());
  for_each_transition(study, table_of,
                      [&](int table, int stratum, Transition) { ++sizes[table][stratum]; });
  const std::int64_t budget =
      std::min<std::int64_t>(std::clamp(4 * study.survey.frames, kFewestRows, kMostRows),
                             kRowsInAllTables / std::ssize(classes));
  std::vector<std::array<int, kStrata>> shifts;
  shifts.reserve(sizes.size());
  for (const auto& size : sizes) shifts.push_back(sampling_shifts(size, budget));

  std::vector<Strata> samples(classes.size());
  for_each_transition(study, table_of, [&](int table, int stratum, Transition transition) {
    const std::uint64_t draw = scramble(scramble(transition.clip) + transition.row);
    if (std::countr_zero(draw) >= shifts[table][stratum])
      samples[table][stratum].push_back(transition);
  });
  std::vector<FactTable> tables(classes.size());
  for (std::size_t i = 0; i < tables.size(); ++i) {
    tables[i].cls = classes[i];
    tables[i].candidates = candidate_facts(study, classes[i]);
    lay_out(samples[i], shifts[i], tables[i]);
  }
  return tables;
}

struct Cell {
  int moment;
  int table;
  int row;
  auto operator<=>(const Cell&) const = default;
};

void evaluate_row(FactTable& table, std::size_t row, World& world, const Timeline& clip,
                  int frame) {
  const Entity* subject = nullptr;
  if (table.cls != kNoClass) {
    const int seen = table.transitions[row].row;
    subject = &world.entity(seen - clip.first_row(frame));
    // A position is right only if x is, so y is learned given the x move that came.
    const int next = clip.next(seen);
    world.set_coming_x(next == Timeline::kNoRow ? 0 : clip.velocity(next).x);
  }
  for (const Candidate& candidate : table.candidates) {
    table.values[row] = static_cast<std::int16_t>(fact_value(candidate.fact, world, subject));
    row += table.transitions.size();
  }
}

}  // namespace

std::vector<FactTable> tabulate(const Study& study, std::span<const int> classes,
                                const Progress& progress) {
  if (classes.empty()) return {};
  std::vector<FactTable> tables = sample_tables(study, classes);
  std::vector<Cell> cells;
  for (int table = 0; table < std::ssize(tables); ++table) {
    for (int row = 0; row < std::ssize(tables[table].transitions); ++row) {
      cells.push_back({tables[table].transitions[row].moment, table, row});
    }
  }
  std::ranges::sort(cells);

  const Rulebook rulebook(study.game, Details::kWith);
  World world(study.game, study.buttons);
  auto cell = cells.begin();
  int moment = 0;
  for (const Timeline& clip : study.clips) {
    for (int frame = 0; frame < clip.frames(); ++frame, ++moment) {
      if (moment % kFramesPerReport == 0) {
        report_progress(progress, "reading facts", moment, study.survey.frames);
      }
      clip.show(frame, world);
      world.press(clip.action(frame));
      rulebook.lead(world);
      for (; cell != cells.end() && cell->moment == moment; ++cell) {
        evaluate_row(tables[cell->table], cell->row, world, clip, frame);
      }
    }
  }
  return tables;
}

}  // namespace ludovec::rules
