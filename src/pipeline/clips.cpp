// Several clips of one game.
#include <algorithm>

#include "ludovec/learn.h"

namespace ludovec {

std::vector<Tracks> load_clips(std::span<const std::filesystem::path> paths, ClipOptions options,
                               const Progress& progress) {
  std::vector<Tracks> clips;
  std::vector<EntityClass>& known = options.tracking.like;
  for (const std::filesystem::path& path : paths) {
    for (const EntityClass& cls : clips.emplace_back(load_clip(path, options, progress)).classes) {
      if (std::ranges::count(known, cls.name, &EntityClass::name) == 0) known.push_back(cls);
    }
  }
  return clips;
}

}  // namespace ludovec
