// Classes by name, and word of what a model has no name for.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "embedding/columns.h"
#include "embedding/model_data.h"
#include "io/text.h"

namespace ludovec {
namespace embedding {
namespace {

std::string full_name(const ClassName& name) { return name.game + ":" + name.entity; }

// "'a', 'b', 'c' and 4 more"
std::string short_list(const std::vector<std::string>& items) {
  constexpr std::size_t kShown = 3;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(items.size(), kShown); ++i) {
    shown.push_back(io::quote(items[i]));
  }
  const std::size_t rest = items.size() - shown.size();
  return fmt::format("{}{}", fmt::join(shown, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::vector<std::string> new_classes(const Vocabulary& vocabulary, const EntityTable& table,
                                     const TableRows& rows) {
  std::vector<std::string> names;
  for (const ClassRows& group : classes_of(table)) {
    if (vocabulary.class_index(rows.class_of(table.rows[group.rows[0]])) == vae::kNoLabel) {
      names.push_back(full_name({table.games[group.game], table.entities[group.entity]}));
    }
  }
  return names;
}

// Rows with a one-hot field that training never saw, or with behaviour that gets cut off.
std::size_t count_strange_rows(const vae::Schema& schema, const TableRows& rows) {
  std::vector<std::int32_t> labels(schema.labels.size());
  std::vector<float> numbers(schema.numbers());
  const auto fields = std::span(labels).last(labels.size() > kStateSize ? kStateSize : 0);
  const auto behaviour = std::span(numbers).subspan(schema.direct);
  const auto is_cut = [](float value) { return std::abs(value) > vae::kNumberLimit; };
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows.count(); ++row) {
    rows.fetch(row, {labels.data(), 1, labels.size()}, {numbers.data(), 1, numbers.size()});
    count +=
        std::ranges::count(fields, vae::kNoLabel) > 0 || std::ranges::any_of(behaviour, is_cut);
  }
  return count;
}

}  // namespace
}  // namespace embedding

std::size_t find_class(const std::vector<ClassName>& classes, std::string_view name) {
  std::vector<std::string> choices;
  std::vector<std::string> labels;
  std::vector<std::string> namesakes;
  std::size_t found = 0;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    choices.push_back(embedding::full_name(classes[i]));
    if (choices.back() == name) return i;
    labels.push_back(classes[i].entity);
    if (classes[i].entity != name) continue;
    namesakes.push_back(choices.back());
    found = i;
  }
  if (namesakes.size() == 1) return found;
  if (!namesakes.empty()) {
    throw InputError(fmt::format("several games have a class {}; name one of {}", io::quote(name),
                                 embedding::short_list(namesakes)));
  }
  std::string hint = io::suggestion(name, choices);
  if (hint.empty()) hint = io::suggestion(name, labels);
  if (hint.empty() && !choices.empty()) hint = "; there are " + embedding::short_list(choices);
  throw InputError("no class is named " + io::quote(name) + hint);
}

std::vector<std::string> embedding_notes(const Model& model, const EntityTable& table) {
  using namespace embedding;
  check_table(table, model.preset(), model.downscale());
  const Vocabulary& vocabulary = model.data().vocabulary;
  const TableRows rows(vocabulary, table);
  const bool is_default = model.preset() == Preset::kDefault;
  std::vector<std::string> notes;

  if (const auto names = new_classes(vocabulary, table, rows); !names.empty()) {
    notes.push_back(fmt::format(
        "new to the model: {}; placed by what it knows of them, they decode as classes it has seen",
        short_list(names)));
  }
  if (const std::size_t count = count_strange_rows(model.data().network.schema, rows); count > 0) {
    notes.push_back(fmt::format(
        "{} of {} rows have {}", count, rows.count(),
        is_default ? "behaviour far outside the range of training, which is cut off"
                   : "a value that the model has not seen; it is left out, and will not decode"));
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < vocabulary.behaviour_names.size(); ++i) {
    if (!rows.has_behaviour(i)) missing.push_back(vocabulary.behaviour_names[i]);
  }
  if (!missing.empty()) {
    notes.push_back(fmt::format(
        "the table lacks the behaviour {}; known classes get their own, and others the average",
        short_list(missing)));
  }
  std::vector<std::string> extra = table.behaviour_names;
  std::erase_if(extra, [&](const std::string& name) {
    return std::ranges::count(vocabulary.behaviour_names, name) > 0;
  });
  if (is_default && !extra.empty()) {
    notes.push_back(fmt::format("the model was trained without the behaviour {}, and ignores it",
                                short_list(extra)));
  }
  return notes;
}

}  // namespace ludovec
