// Runs a game freely beside the clip that gives it its first frame and its buttons.
#include <algorithm>

#include "ludovec/engine.h"
#include "ludovec/footage.h"
#include "ludovec/predict.h"
#include "rules/timeline.h"

namespace ludovec {
namespace {

constexpr int kRolloutFramesPerSecond = 20;
constexpr int kDividerWidth = 4;
constexpr Colour kDividerColour = rgb(255, 255, 255);

Image side_by_side(const Image& left, const Image& right) {
  Image both(left.width + kDividerWidth + right.width, std::max(left.height, right.height),
             kDividerColour);
  draw(both, left, {});
  draw(both, right, {left.width + kDividerWidth, 0});
  return both;
}

}  // namespace

Tracks rollout(const Game& game, const Tracks& clip, const RolloutOptions& options) {
  Engine engine(game);
  engine.reset(clip, options.first_frame, options.seed);
  const rules::Timeline timeline(clip, game.classes);
  Tracks run;
  run.name = clip.name;
  run.width = game.width;
  run.height = game.height;
  run.classes = game.classes;
  for (int frame = options.first_frame;; ++frame) {
    std::ranges::copy(engine.entities(), std::back_inserter(run.rows));
    if (++run.frames > options.steps || !timeline.continues(frame)) return run;
    engine.step(timeline.action(frame));
  }
}

int write_rollout(const Game& game, const Tracks& clip, const std::filesystem::path& path,
                  const RolloutOptions& options, const Progress& progress) {
  const Tracks run = rollout(game, clip, options);
  // A clip from footage is drawn with its own sprites, and a table with the game's.
  const bool has_pictures = !clip.background.empty();
  const Tracks truth = has_pictures ? clip : rules::with_classes(clip, game.classes);
  Game scenery;
  scenery.width = game.width;
  scenery.height = game.height;
  scenery.classes = truth.classes;
  scenery.background = has_pictures ? clip.background : game.background;

  VideoWriter video(path, kRolloutFramesPerSecond);
  for (int frame = 0; frame < run.frames; ++frame) {
    report_progress(progress, "drawing", frame, run.frames);
    video.add(side_by_side(render(scenery, truth.at(options.first_frame + frame)),
                           render(game, run.at(frame))));
  }
  video.finish();
  return run.frames - 1;
}

}  // namespace ludovec
