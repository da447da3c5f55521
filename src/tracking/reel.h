// A bounded stretch of footage, held as runs of palette indices. Tracking learns from a whole reel
// before it explains any frame of it, so footage is decoded once however long it is.
#pragma once

#include <span>
#include <vector>

#include "ludovec/frames.h"
#include "ludovec/progress.h"
#include "tracking/plane.h"

namespace ludovec::tracking {

/// The colours of a clip, in order of appearance. Once full, it gives the nearest that it has.
class Palette {
 public:
  Ink ink_of(Colour colour);
  [[nodiscard]] Colour colour_of(Ink ink) const { return ink == kClear ? 0 : colours_[ink]; }
  [[nodiscard]] int size() const { return static_cast<int>(colours_.size()); }
  [[nodiscard]] Image paint(const Plane& plane) const;

 private:
  struct Slot {
    Colour colour = 0;
    Ink ink = 0;
  };
  static constexpr unsigned kSlotBits = 12;

  std::vector<Colour> colours_;
  std::vector<Slot> recent_ = std::vector<Slot>(1U << kSlotBits);
};

/// The squared distance between two colours.
int colour_distance(Colour a, Colour b);

/// How a frame follows on from the one before.
struct Change {
  Point scroll;       ///< How far the camera seems to have moved.
  bool jump = false;  ///< Much of the picture is new.
};

struct Reel {
  /// Where a row's runs lie. A row that has not changed shares those of the frame before.
  struct Row {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  int width = 0;
  int height = 0;
  int first_frame = 0;  ///< In the clip.
  const Palette* palette = nullptr;
  std::vector<Run> runs;
  std::vector<Row> rows;
  std::vector<Change> changes;  ///< For each frame.

  [[nodiscard]] int frames() const { return static_cast<int>(changes.size()); }
  [[nodiscard]] std::span<const Run> row(int frame, int y) const {
    const Row place = rows[static_cast<std::size_t>(frame) * height + y];
    return {runs.data() + place.first, place.count};
  }
};

/// Cuts footage into reels.
class ReelReader {
 public:
  ReelReader(FrameSource& footage, const Progress& progress)
      : footage_(footage), progress_(progress) {}

  /// Fills `reel` with the next frames. False when there are none.
  bool read(Reel& reel);
  [[nodiscard]] const Palette& palette() const { return palette_; }

 private:
  /// Returns the number of runs in the frame.
  std::size_t append(FrameView frame, Reel& reel);
  void encode_row(const std::uint8_t* pixels, int y, Reel& reel);

  FrameSource& footage_;
  const Progress& progress_;
  Palette palette_;
  int frames_ = 0;
  bool ended_ = false;
  std::vector<std::uint8_t> last_rgb_;
  Plane before_;  ///< These two hold tones, not inks.
  Plane now_;
  Point last_scroll_;
};

}  // namespace ludovec::tracking
