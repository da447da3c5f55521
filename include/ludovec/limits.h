// The sizes past which input is refused. Each lies well above real use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ludovec::limits {

// Clips
inline constexpr int kFrameSide = 4096;     ///< Pixels, for the width and the height of footage.
inline constexpr int kCoordinate = 32'000;  ///< Magnitude of a box's position or size.
inline constexpr int kFrames = 10'000'000;
inline constexpr int kEntitiesPerFrame = 4096;
inline constexpr int kClasses = 1024;  ///< In one clip or game.

// Games
inline constexpr std::size_t kRules = 100'000;
/// Magnitude of what a rule multiplies a fact by, which may be any speed. Times a fact of 16 bits,
/// it still fits an int.
inline constexpr int kEffectFactor = 64'000;
/// In all of a game's pictures. A PNG can be a thousand times smaller than its pixels, so the
/// file's size does not bound them.
inline constexpr std::int64_t kGamePixels = std::int64_t{1} << 26;

// Entities and models
/// Magnitude of a number in an entity table. Floats hold every whole number up to here.
inline constexpr int kEntityValue = 1'000'000;
/// The same for the default preset. Up to here, a latent of floats tells whole numbers apart.
inline constexpr int kEmbeddedValue = 100'000;
inline constexpr int kLatentValue = 10'000'000;  ///< Past any embedding, and far from overflow.
inline constexpr std::size_t kModelClasses = 100'000;
inline constexpr int kNewEntities = 1'000'000;  ///< From one call of sample, blend or vary.

// Files
inline constexpr std::int64_t kTableRows = 100'000'000;
inline constexpr int kTableColumns = 1024;
inline constexpr std::size_t kTableRowBytes = 1 << 20;
inline constexpr int kJsonDepth = 32;
inline constexpr int kJsonKeys = 2048;  ///< In one object.
inline constexpr std::int64_t kJsonBytes = std::int64_t{256} << 20;
inline constexpr std::int64_t kModelBytes = std::int64_t{1} << 30;

}  // namespace ludovec::limits
