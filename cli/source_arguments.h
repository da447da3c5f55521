// The arguments of every command that reads SOURCEs.
#pragma once

#include <vector>

#include "clip_arguments.h"
#include "command.h"
#include "ludovec/embedding.h"
#include "ludovec/sources.h"

namespace ludovec::cli {

class SourceArguments {
 public:
  /// Adds the positional SOURCE..., --downscale, and the options of a clip.
  void declare(Command& command, Need need = Need::kRequired);

  [[nodiscard]] bool given() const { return !paths_.empty(); }

  [[nodiscard]] int downscale() const { return downscale_; }

  /// The distinct rows, downscaled. Each of these prints the notes.
  [[nodiscard]] EntityTable load() const { return load(paths_, downscale_, false); }
  /// The distinct rows in the game's own pixels, for a model that is to divide them itself.
  [[nodiscard]] EntityTable load_full_size() const { return load(paths_, 1, false); }
  /// For a trained model. An entity table's rows stay as they are, so that results line up.
  [[nodiscard]] EntityTable load_for(const Model& model) const {
    return load_for(model, paths_, true);
  }
  /// Other files, under the same options.
  [[nodiscard]] EntityTable load_for(const Model& model, const std::vector<Path>& paths,
                                     bool keep_repeats) const;

  /// Adds only --downscale and the options of a clip.
  void declare_options(Command& command);

 private:
  [[nodiscard]] EntityTable load(const std::vector<Path>& paths, int downscale,
                                 bool keep_repeats) const;

  std::vector<Path> paths_;
  int downscale_ = 1;
  ClipArguments clip_;
};

}  // namespace ludovec::cli
