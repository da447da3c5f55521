#include "entities/rule_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "entities/builder.h"
#include "entities/facts.h"
#include "io/json.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::entities {
namespace {

// The facts that give one field each, in the order of kStateFields after the two sizes.
constexpr std::array<std::string_view, 4> kValueFacts = {"VelocityXFact", "VelocityYFact",
                                                         "PositionXFact", "PositionYFact"};
constexpr std::size_t kSizeFields = 2;

std::optional<double> to_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The things in one frame of one rule, by the index or the name that its facts give them.
class DumpFrame {
 public:
  void add(const DumpFact& fact, std::string_view place) {
    if (fact.name == "InequalityFact") {
      add_bound(fact, place);
    } else if (fact.name == "AnimationFact") {
      add_look(fact, place);
    } else {
      add_value(fact, place, &Thing::values);
    }
  }

  void add_all(std::string_view text, std::string_view place) {
    for (auto fact = next_fact(text, 0, place); fact; fact = next_fact(text, fact->end, place)) {
      add(*fact, place);
    }
  }

  void flush(const std::string& game, TableBuilder& builder, std::size_t& incomplete) {
    for (const auto& [component, thing] : things_) {
      EntityState state;
      bool complete = true;
      for (std::size_t i = 0; i < kStateFields.size(); ++i) {
        const auto value = thing.values[i] ? thing.values[i] : thing.bounds[i];
        complete = complete && value.has_value();
        state.*kStateFields[i].member = value.value_or(0);
      }
      if (complete) builder.add(game, thing.name.empty() ? component : thing.name, state);
      if (!complete) ++incomplete;
    }
    things_.clear();
  }

 private:
  using Values = std::array<std::optional<int>, kStateFields.size()>;
  struct Thing {
    std::string name;
    Values values;
    Values bounds;  // a state in which an inequality held, for want of an exact value
  };

  static int pixels(const DumpFact& fact, std::size_t argument, std::string_view place) {
    if (argument >= fact.arguments.size()) {
      throw InputError(fmt::format("{}: {} has too few values", place, fact.name));
    }
    const auto value = to_number(fact.arguments[argument]);
    if (!value || !(std::abs(*value) <= limits::kEntityValue)) {
      throw InputError(fmt::format("{}: {} in {} is not a number of pixels", place,
                                   io::quote(fact.arguments[argument]), fact.name));
    }
    return static_cast<int>(std::lround(*value));
  }

  void add_value(const DumpFact& fact, std::string_view place, Values Thing::*kind) {
    const auto* const found = std::ranges::find(kValueFacts, fact.name);
    if (found == kValueFacts.end() || fact.arguments.empty()) return;
    auto& slot = (things_[fact.arguments[0]].*kind)[kSizeFields + (found - kValueFacts.begin())];
    // A range or an expression, as general rules have, is no state.
    const bool exact = fact.arguments.size() == 2 && to_number(fact.arguments[1]);
    if (!slot && exact) slot = pixels(fact, 1, place);
  }

  void add_bound(const DumpFact& fact, std::string_view place) {
    if (fact.arguments.empty()) return;
    const auto inner = next_fact(fact.arguments[0], 0, place);
    if (inner) add_value(*inner, place, &Thing::bounds);
  }

  // `[0, 'name', width, height]`, or an array's shape: `[A, (height, width, channels)]`.
  void add_look(const DumpFact& fact, std::string_view place) {
    constexpr std::size_t kShortest = 3;
    if (fact.arguments.size() < kShortest) return;
    Thing& thing = things_[fact.arguments[0]];
    if (thing.values[0]) return;
    const bool named = !fact.has_tuple;
    if (named) thing.name = fact.arguments[1];
    thing.values[0] = std::abs(pixels(fact, 2, place));
    thing.values[1] = std::abs(pixels(fact, named ? 3 : 1, place));
  }

  std::map<std::string, Thing> things_;
};

// The frame before a rule fires, and whatever it makes appear. Indices differ between the two.
struct DumpRule {
  DumpFrame before;
  DumpFrame appearing;

  void add_post_effect(std::string_view text, std::string_view place) {
    const auto first = next_fact(text, 0, place);
    if (!first) return;
    // Where a rule is run together on one line, its conditions follow the effect.
    (first->name == "EmptyFact" ? appearing : before).add_all(text.substr(first->end), place);
  }

  void flush(const std::string& game, TableBuilder& builder, std::size_t& incomplete) {
    before.flush(game, builder, incomplete);
    appearing.flush(game, builder, incomplete);
  }
};

bool opens_rule(std::string_view line) {
  return line.starts_with("RULE ") || line.starts_with("RULE:");
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return io::trim(line);
}

// Where the fact after an effect's arrow begins. An arrow inside a fact is part of a name. Text
// copied from the paper's PDF has "!" for it.
std::size_t find_post_effect(std::string_view line, std::string_view place) {
  std::size_t from = 0;
  while (const auto fact = next_fact(line, from, place)) {
    const std::string_view gap = line.substr(from, fact->begin - from);
    if (gap.find("->") != gap.npos || gap.find("\u2192") != gap.npos ||
        (from > 0 && gap.starts_with('!')))
      return fact->begin;
    from = fact->end;
  }
  return line.size();
}

std::string member_text(const io::Json& item, const char* key, std::string_view place) {
  const auto found = item.is_object() ? item.find(key) : item.end();
  if (found == item.end() || !(found->is_string() || found->is_number())) {
    throw InputError(fmt::format("{}: a Mechanic Maker dump needs \"{}\" here", place, key));
  }
  return found->is_string() ? found->get<std::string>()
                            : fmt::format("{}", found->get<double>());  // 3.0 is 3
}

}  // namespace

bool looks_like_text_dump(std::string_view opening) {
  if (opening.find("Fact") == std::string_view::npos) return false;
  while (!opening.empty()) {
    if (opens_rule(take_line(opening))) return true;
  }
  return false;
}

RuleDump parse_text_dump(std::string_view text, std::string_view source, const std::string& game) {
  RuleDump dump;
  TableBuilder builder;
  DumpRule rule;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::string place = fmt::format("{}: line {}", source, number);
    if (opens_rule(line)) ++dump.rules;
    if (opens_rule(line) || line.starts_with("STATE")) rule.flush(game, builder, dump.incomplete);
    const std::size_t after = find_post_effect(line, place);
    rule.before.add_all(line.substr(0, after), place);
    rule.add_post_effect(line.substr(after), place);
  }
  rule.flush(game, builder, dump.incomplete);
  dump.table = std::move(builder).finish();
  return dump;
}

RuleDump parse_mechanic_maker(std::string_view json, std::string_view source,
                              const std::string& game) {
  const io::Json items = io::parse_json(json, source);
  if (!items.is_array()) throw InputError(fmt::format("{}: expected an array of facts", source));
  std::map<std::string, std::size_t> index;
  std::vector<DumpRule> rules;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string place = fmt::format("{}: item {}", source, i + 1);
    const std::string fact = member_text(items[i], "fact", place);
    const std::string type = member_text(items[i], "type", place);
    const auto [entry, added] = index.try_emplace(member_text(items[i], "id", place), rules.size());
    DumpRule& rule = added ? rules.emplace_back() : rules[entry->second];
    if (type == "2") {
      rule.add_post_effect(fact, place);
    } else if (type == "0" || type == "1") {
      rule.before.add_all(fact, place);
    } else {
      throw InputError(fmt::format("{}: the type {} is not 0, 1 or 2", place, io::quote(type)));
    }
  }

  RuleDump dump;
  dump.rules = rules.size();
  TableBuilder builder;
  for (DumpRule& rule : rules) rule.flush(game, builder, dump.incomplete);
  dump.table = std::move(builder).finish();
  return dump;
}

}  // namespace ludovec::entities
