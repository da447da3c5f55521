// Threads for steps that last only microseconds.
//
// An OpenMP region waits for every thread, so on a busy machine each step would wait for the
// scheduler. Here the caller does any task that no helper has begun, and waits only for those that
// are under way.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ludovec::vae {

class Team {
 public:
  using Task = std::function<void(std::size_t)>;

  /// As many threads as OpenMP would use, the caller among them, but at most `most_threads`.
  explicit Team(std::size_t most_threads);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  /// Calls task(0) to task(count - 1), and passes on the exception of the first that throws. A
  /// thread tends to get the same tasks each time, and so keeps their data in its cache.
  void run(std::size_t count, const Task& task);

 private:
  static constexpr std::size_t kMostShares = 64;
  static constexpr std::uint64_t kTaken = 0;

  // A run of tasks. It holds the number of the round in which it is on offer.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> round{kTaken};
  };

  void help(std::size_t thread);
  void work(std::size_t thread, std::uint64_t round);
  bool take(std::size_t share, std::uint64_t round);
  void announce();

  std::array<Share, kMostShares> shares_;
  alignas(64) std::atomic<std::size_t> unfinished_{0};
  alignas(64) std::atomic<std::uint64_t> round_{0};
  std::atomic<std::size_t> share_count_{0};
  std::atomic<bool> dismissed_{false};
  // These two stay as they are while any share is unfinished.
  const Task* task_ = nullptr;
  std::size_t task_count_ = 0;
  std::size_t threads_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable finished_;
  std::exception_ptr failure_;
  std::size_t failed_share_ = 0;
  std::vector<std::thread> helpers_;
};

}  // namespace ludovec::vae
