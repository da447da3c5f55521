// Tracks drawn on their footage, to judge them by eye.
#pragma once

#include <filesystem>

#include "ludovec/footage.h"
#include "ludovec/progress.h"
#include "ludovec/scene.h"

namespace ludovec {

/// `screen`, enlarged, with the boxes, class names and ids of one frame of `tracks`, beside a key
/// to the classes. Where labels would collide they shrink to the id. HUD boxes are grey.
Image draw_overlay(FrameView screen, const Tracks& tracks, int frame);

/// Draws every frame and finishes `video`. `options` are those that `tracks` were found with.
void write_overlay(FrameSource& footage, const Tracks& tracks, VideoWriter& video,
                   const Framing& options = {}, const Progress& progress = {});

}  // namespace ludovec
