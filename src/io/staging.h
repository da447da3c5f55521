// Several files that belong together: written aside, then moved into their folder at once.
#pragma once

#include <filesystem>

namespace ludovec::io {

class Staging {
 public:
  /// Makes `folder` if need be, and a hidden one inside it.
  explicit Staging(std::filesystem::path folder);
  /// Removes whatever was not committed, and `folder` too if it was made here and is empty.
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  /// Where to write the file that is to be `folder / name`.
  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return aside_ / name;
  }

  void commit();

 private:
  std::filesystem::path folder_;
  std::filesystem::path aside_;
  bool made_folder_ = false;
};

}  // namespace ludovec::io
