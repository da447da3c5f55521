// Reads facts in the paper's notation, such as `AnimationFact: [0, 'chick', 1.0, 1.0]`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ludovec::entities {

struct DumpFact {
  std::string name;                    ///< "VelocityXFact"
  std::vector<std::string> arguments;  ///< Without quotes; those of a tuple stand one by one.
  bool has_tuple = false;
  std::size_t begin = 0;
  std::size_t end = 0;  ///< Where the text goes on after it.
};

/// The first fact of `text` from `from` on. `place` names the text in an error.
std::optional<DumpFact> next_fact(std::string_view text, std::size_t from, std::string_view place);

}  // namespace ludovec::entities
