// How long work reports where it stands, and how a caller stops it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "ludovec/error.h"

namespace ludovec {

struct ProgressEvent {
  std::string_view stage;  ///< What is being done: "tracking", "training".
  std::int64_t done = 0;
  std::int64_t total = 0;  ///< 0 where the end is not known.
};

/// Called only on the thread that called the library. Return false to cancel. May be empty.
using Progress = std::function<bool(const ProgressEvent&)>;

/// Tells `progress`, and throws Cancelled if it asks to stop.
inline void report_progress(const Progress& progress, std::string_view stage, std::int64_t done,
                            std::int64_t total) {
  if (progress && !progress({stage, done, total})) throw Cancelled();
}

}  // namespace ludovec
