#include "rules/parallel.h"

#include <atomic>
#include <exception>
#include <thread>

namespace ludovec::rules {

void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job,
              const Progress& progress, std::string_view stage) {
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> failed = false;
  std::atomic<std::int64_t> done = 0;
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < count; ++i) {
    if (failed) continue;
    try {
      if (std::this_thread::get_id() == caller) {
        report_progress(progress, stage, done, static_cast<std::int64_t>(count));
      }
      job(i);
      ++done;
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ludovec::rules
