// The parameters of one call from the page.
#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace ludovec::explorer {

/// Each getter throws an InputError that names the parameter if it is missing or out of range.
class Query {
 public:
  using Values = std::multimap<std::string, std::string>;
  explicit Query(Values values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const;
  /// A whole number below `count`.
  [[nodiscard]] std::size_t index(const std::string& name,
                                  std::size_t count = ~std::size_t{0}) const;
  /// A number from 0 to 1.
  [[nodiscard]] double share(const std::string& name) const;

 private:
  Values values_;
};

}  // namespace ludovec::explorer
