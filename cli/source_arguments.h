// The arguments of every command that reads SOURCEs.
#pragma once

#include <vector>

#include "clip_arguments.h"
#include "command.h"
#include "ludovec/sources.h"

namespace ludovec::cli {

class SourceArguments {
 public:
  /// Adds the positional SOURCE..., --downscale, and the options of a clip.
  void declare(Command& command, Need need = Need::kRequired);

  [[nodiscard]] bool given() const { return !paths_.empty(); }

  /// The distinct rows. Prints the notes.
  [[nodiscard]] EntityTable load() const { return load(paths_, false); }
  /// As load(), but an entity table's rows stay as they are, so that results line up with them.
  [[nodiscard]] EntityTable load_as_given() const { return load(paths_, true); }
  /// Other files, under the same options.
  [[nodiscard]] EntityTable load(const std::vector<Path>& paths, bool keep_repeats) const;

  /// Adds only --downscale and the options of a clip.
  void declare_options(Command& command);

 private:
  std::vector<Path> paths_;
  int downscale_ = 1;
  ClipArguments clip_;
};

}  // namespace ludovec::cli
