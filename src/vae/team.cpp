#include "vae/team.h"

#include <hwy/cache_control.h>
#include <omp.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace ludovec::vae {
namespace {

// Longer than the gap between two steps, and far shorter than a time slice.
constexpr std::chrono::microseconds kSpinTime{100};

template <typename Condition>
bool spin_until(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    hwy::Pause();
  }
  return true;
}

std::size_t available_threads() { return omp_in_parallel() ? 1 : omp_get_max_threads(); }

}  // namespace

Team::Team(std::size_t most_threads)
    : threads_(std::clamp<std::size_t>(most_threads, 1, available_threads())) {
  helpers_.reserve(threads_ - 1);
  try {
    for (std::size_t i = 1; i < threads_; ++i) helpers_.emplace_back([this, i] { help(i); });
  } catch (const std::system_error&) {
    return;  // No more threads are to be had. The others take their shares.
  }
}

Team::~Team() {
  dismissed_ = true;
  announce();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::run(std::size_t count, const Task& task) {
  const std::size_t shares = std::min(count, kMostShares);
  const std::uint64_t round = round_ + 1;
  task_ = &task;
  task_count_ = count;
  share_count_ = shares;
  unfinished_ = shares;
  for (std::size_t i = 0; i < shares; ++i) shares_[i].round.store(round, std::memory_order_release);
  announce();
  work(0, round);
  const auto finished = [this] { return unfinished_ == 0; };
  if (!spin_until(finished)) {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, finished);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::announce() {
  {
    const std::lock_guard lock(mutex_);
    ++round_;
  }
  wake_.notify_all();
}

void Team::help(std::size_t thread) {
  std::uint64_t seen = 0;
  const auto announced = [&] { return round_ != seen; };
  while (!dismissed_) {
    if (!spin_until(announced)) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, announced);
    }
    seen = round_;
    work(thread, seen);
  }
}

// A thread takes its own shares from the front, then what is left of the others' from the back.
void Team::work(std::size_t thread, std::uint64_t round) {
  const std::size_t shares = share_count_;
  const std::size_t first = shares * thread / threads_;
  const std::size_t last = shares * (thread + 1) / threads_;
  std::size_t done = 0;
  for (std::size_t i = first; i < last; ++i) done += take(i, round);
  for (std::size_t i = 1; i <= shares - (last - first); ++i) {
    done += take((first + shares - i) % shares, round);
  }
  if (done > 0 && unfinished_.fetch_sub(done) == done && thread != 0) {
    const std::lock_guard lock(mutex_);
    finished_.notify_one();
  }
}

bool Team::take(std::size_t share, std::uint64_t round) {
  std::atomic<std::uint64_t>& offer = shares_[share].round;
  if (offer != round || !offer.compare_exchange_strong(round, kTaken)) return false;
  const std::size_t shares = share_count_;
  const std::size_t last = task_count_ * (share + 1) / shares;
  try {
    for (std::size_t i = task_count_ * share / shares; i < last; ++i) (*task_)(i);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    if (!failure_ || share < failed_share_) {
      failure_ = std::current_exception();
      failed_share_ = share;
    }
  }
  return true;
}

}  // namespace ludovec::vae
