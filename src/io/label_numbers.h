// Numbers each distinct label of a column as it first appears.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ludovec::io {

class LabelNumbers {
 public:
  int operator()(std::string_view label) {
    // Labels come in runs, or in the same order in each frame, so what followed last time is tried
    // before the map.
    if (!labels_.empty() && labels_[followers_[last_]] == label) return last_ = followers_[last_];
    auto found = numbers_.find(label);
    if (found == numbers_.end()) {
      found = numbers_.emplace(label, static_cast<int>(labels_.size())).first;
      labels_.emplace_back(label);
      followers_.push_back(found->second);
    }
    followers_[last_] = found->second;
    return last_ = found->second;
  }

  /// In the order of their numbers.
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::unordered_map<std::string, int, Hash, std::equal_to<>> numbers_;
  std::vector<std::string> labels_;
  std::vector<int> followers_;
  int last_ = 0;
};

}  // namespace ludovec::io
