// The options of every command that reads a clip.
#pragma once

#include <string>

#include "command.h"
#include "ludovec/clip.h"

namespace ludovec::cli {

class ClipArguments {
 public:
  /// Adds --inputs, --crop, --size and --frames.
  void declare(Command& command);
  [[nodiscard]] ClipOptions options() const;

 private:
  Path inputs_;
  std::string crop_;
  std::string size_;
  std::string frames_;
};

}  // namespace ludovec::cli
