// The sizes past which input is refused. Each lies well above real use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ludovec::limits {

inline constexpr int kFrameSide = 4096;     ///< Pixels, for the width and the height of footage.
inline constexpr int kCoordinate = 32'000;  ///< Magnitude of a box's position or size.
inline constexpr int kFrames = 10'000'000;
inline constexpr int kEntitiesPerFrame = 4096;
inline constexpr int kClasses = 1024;  ///< In one clip or game.
inline constexpr std::int64_t kTableRows = 100'000'000;
inline constexpr int kTableColumns = 1024;
inline constexpr std::size_t kTableRowBytes = 1 << 20;
inline constexpr int kJsonDepth = 32;
inline constexpr std::int64_t kJsonBytes = std::int64_t{256} << 20;
inline constexpr std::int64_t kModelBytes = std::int64_t{1} << 30;

}  // namespace ludovec::limits
