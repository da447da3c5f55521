// A clip indexed for stepping through: rows by frame, and each row's row before and after.
#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "ludovec/game.h"
#include "rules/world.h"

namespace ludovec::rules {

/// Work that steps through a clip reports its progress this often.
inline constexpr int kFramesPerReport = 512;

class Timeline {
 public:
  static constexpr int kNoRow = -1;

  /// Classes are numbered as in `classes`; any other gets the number after the last. Throws
  /// InputError if the clip is not linked or not well formed.
  Timeline(const Tracks& clip, const std::vector<EntityClass>& classes);

  [[nodiscard]] const Tracks& clip() const { return *clip_; }
  [[nodiscard]] int frames() const { return clip_->frames; }
  [[nodiscard]] int row_count() const { return first_row_.back(); }
  [[nodiscard]] int first_row(int frame) const { return first_row_[frame]; }
  [[nodiscard]] auto rows(int frame) const {
    return std::views::iota(first_row_[frame], first_row_[frame + 1]);
  }
  /// Whether the frame after this one exists and follows on from it.
  [[nodiscard]] bool continues(int frame) const { return follows_[frame + 1]; }
  [[nodiscard]] bool follows(int frame) const { return follows_[frame]; }

  [[nodiscard]] int cls(int row) const { return class_of_[clip_->rows[row].cls]; }
  [[nodiscard]] Box box(int row) const { return clip_->rows[row].box(); }
  [[nodiscard]] int previous(int row) const { return previous_[row]; }
  [[nodiscard]] int next(int row) const { return next_[row]; }
  /// Whether the entity vanishes after this row, and not because the screen is being cleared.
  [[nodiscard]] bool ends_alone(int row) const {
    return next_[row] == kNoRow && !clears_[clip_->rows[row].frame];
  }
  /// From the row before; 0 for a new entity.
  [[nodiscard]] Point velocity(int row) const {
    return previous_[row] == kNoRow ? Point{} : displacement(box(previous_[row]), box(row));
  }
  [[nodiscard]] const std::string& action(int frame) const;

  /// Brings `world` from the frame before to this one. Its entities are then in the order of rows.
  void show(int frame, World& world) const;

 private:
  void check() const;
  void link();

  const Tracks* clip_;
  std::vector<int> class_of_;
  std::vector<int> first_row_;
  std::vector<bool> follows_;
  std::vector<bool> clears_;

  std::vector<std::int32_t> previous_;
  std::vector<std::int32_t> next_;
};

/// The clip with its rows numbered by `classes`, and without the rows of any other class.
Tracks with_classes(const Tracks& clip, const std::vector<EntityClass>& classes);

}  // namespace ludovec::rules
