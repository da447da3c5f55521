// From footage as it was stored to the frames that the game drew.
#pragma once

#include <memory>

#include "ludovec/frames.h"
#include "ludovec/progress.h"

namespace ludovec::picture {

/// The frames of `footage` within the range of `options`: cropped to the game, at its own size, in
/// flat colours. Clean frames pass through uncopied. `footage` must outlive the result, which
/// starts at its first frame and is cheap to read again. Throws InputError if the options do not
/// fit the footage, or if it is not pixel art.
std::unique_ptr<FrameSource> restore(FrameSource& footage, const Framing& options,
                                     const Progress& progress = {});

/// As restore(), but in the footage's own colours: for people to look at.
std::unique_ptr<FrameSource> native_frames(FrameSource& footage, const Framing& options,
                                           const Progress& progress = {});

}  // namespace ludovec::picture
