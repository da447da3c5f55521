// Makes a second reading of frames cheap, where the first costs a decoder or a restoration.
#pragma once

#include <cstddef>
#include <memory>

#include "ludovec/frames.h"

namespace ludovec::footage {

inline constexpr std::size_t kReplayBytes = std::size_t{128} << 20;

/// Keeps what changed from each frame to the next, which in pixel art is a few percent, and plays
/// that back after rewind(). Past `max_bytes` it forgets all, and rewinds `source` itself.
std::unique_ptr<FrameSource> with_replay(std::unique_ptr<FrameSource> source,
                                         std::size_t max_bytes = kReplayBytes);

}  // namespace ludovec::footage
