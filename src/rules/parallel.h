// Independent jobs on all threads.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "ludovec/progress.h"

namespace ludovec::rules {

/// Runs job(0) to job(count - 1). The first exception, or a cancel, stops the rest and is thrown.
void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job,
              const Progress& progress, std::string_view stage);

}  // namespace ludovec::rules
