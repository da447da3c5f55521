// Numbered things that the page makes, of which only so many are kept.
#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

namespace ludovec::explorer {

/// When it is full, the one unused for longest goes. Threads may share it.
template <typename T>
class Recent {
 public:
  Recent(std::size_t capacity, std::size_t first_id) : capacity_(capacity), next_id_(first_id) {}

  std::size_t add(std::shared_ptr<T> item) {
    const std::scoped_lock lock(mutex_);
    entries_.push_front({next_id_, std::move(item)});
    if (entries_.size() > capacity_) entries_.pop_back();
    return next_id_++;
  }

  /// Null if it has gone, or never was.
  std::shared_ptr<T> find(std::size_t id) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    if (found == entries_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found);
    return found->item;
  }

 private:
  struct Entry {
    std::size_t id;
    std::shared_ptr<T> item;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
  std::size_t capacity_;
  std::size_t next_id_;
};

}  // namespace ludovec::explorer
