// Decides which palette colour each pixel of one lossy frame had.
//
// Luma survives coding well and chroma badly. So pixels that differ from the backdrop are grouped
// into patches by luma, each patch takes one colour on the evidence of all its pixels, and last
// each pixel may change over to a neighbour's colour.
#pragma once

#include <vector>

#include "picture/palette.h"

namespace ludovec::picture {

/// What stands still over a stretch of footage, freed of noise by a median over time.
struct Backdrop {
  Planes planes;
  std::vector<Label> labels;  ///< kUnlabelled where nothing stands still.
};

/// Holds working memory, so each thread keeps its own.
class Labeller {
 public:
  Labeller(const Palette& palette, const Backdrop& backdrop, Noise noise)
      : palette_(palette), backdrop_(backdrop), noise_(noise) {}

  /// A label for each pixel of `frame`. The patches that it found are added to `evidence`.
  std::vector<Label> label(const Planes& frame, std::vector<Patch>& evidence);

 private:
  struct Group {
    int first = 0;  // Its pixels are members_[first] and the `size - 1` after it.
    int size = 0;
  };

  void match_backdrop();
  void find_groups();
  void grow_group(int seed);
  [[nodiscard]] bool is_flat(int block) const;
  [[nodiscard]] Patch measure(Group group) const;
  Patch choose_colour(Group group);
  void paint(Group group, Label label);
  void reconsider(int pixel);

  const Palette& palette_;
  const Backdrop& backdrop_;
  Noise noise_;
  const Planes* frame_ = nullptr;
  std::vector<Label> labels_;
  std::vector<int> changed_;   // The blocks that differ from the backdrop.
  std::vector<int> group_of_;  // For each pixel, its group's `first`, or -1.
  std::vector<int> members_;
  std::vector<Group> groups_;
  std::vector<int> contacts_;  // For each label, how many sides of the group touch it.
};

}  // namespace ludovec::picture
