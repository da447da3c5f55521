// The games and classes of a set of results, numbered as the page knows them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ludovec/results.h"
#include "ludovec/similarity.h"

namespace ludovec::explorer {

/// Never changes, so threads may share it.
class Catalogue {
 public:
  struct Class {
    Entity mean;
    /// One of its rows; without a table, the mean. The mean of a thing that goes to and fro stands
    /// still, which makes it a poor thing to show.
    Entity typical;
    std::size_t game = 0;        ///< Index into games().
    std::optional<int> in_file;  ///< Index into the classes of that game's file.
  };

  explicit Catalogue(Results results);

  [[nodiscard]] const Results& results() const { return results_; }
  /// Those of results().games, then those that have no file.
  [[nodiscard]] const std::vector<std::string>& games() const { return games_; }
  /// Those of the model, then any others of the table.
  [[nodiscard]] const std::vector<Class>& classes() const { return classes_; }
  [[nodiscard]] std::size_t index_of(const ClassName& name) const { return indices_.at(name); }

 private:
  void add(const ClassName& name, std::span<const float> latent, const EntityState& state);

  Results results_;
  std::vector<std::string> games_;
  std::vector<Class> classes_;
  std::map<ClassName, std::size_t> indices_;
};

}  // namespace ludovec::explorer
