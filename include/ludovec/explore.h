// The explorer: a local web app to see, blend, play and remix a set of results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "ludovec/results.h"

namespace ludovec {

struct ExploreOptions {
  int port = 0;                   ///< 0 for any that is free.
  std::string title = "results";  ///< Shown at the top of the page.
  /// The map shows a sample of this many entity states; 0 for all. More take longer to lay out.
  std::size_t map_points = 20'000;
  std::uint64_t seed = 0;
};

/// Serves on 127.0.0.1, from threads of its own, for as long as it lives.
class Explorer {
 public:
  /// Throws SystemError if the port cannot be had.
  explicit Explorer(Results results, const ExploreOptions& options = {});
  Explorer(Explorer&&) noexcept;
  Explorer& operator=(Explorer&&) noexcept;
  ~Explorer();

  [[nodiscard]] int port() const;
  /// "http://127.0.0.1:PORT/".
  [[nodiscard]] std::string url() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Returns once the page can be opened. The map is laid out meanwhile.
[[nodiscard]] Explorer explore(Results results, const ExploreOptions& options = {});

}  // namespace ludovec
