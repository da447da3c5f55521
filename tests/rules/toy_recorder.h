// Records a toy game as it is played at random.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "ludovec/scene.h"

namespace ludovec::test {

inline constexpr int kToySide = 100;

struct Toy {
  int id = 0;
  Box box;
};

inline bool overlap(Box a, Box b) {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

// Draws use the generator's own numbers, which unlike a distribution's are the same everywhere.
class ToyRecorder {
 public:
  ToyRecorder(const std::string& name, const std::vector<std::string>& classes, unsigned seed)
      : dice_(seed) {
    tracks_.name = name;
    tracks_.width = tracks_.height = kToySide;
    for (const std::string& cls : classes) tracks_.classes.push_back({cls, false, {}});
  }

  int roll(int sides) { return static_cast<int>(dice_() % sides); }
  Toy make(Box box) { return {next_id_++, box}; }

  void show(int cls, const Toy& toy) {
    tracks_.rows.push_back({tracks_.frames, toy.id, static_cast<std::int16_t>(cls)});
    tracks_.rows.back().set_box(toy.box);
  }

  /// Ends the frame, and returns the action that is held until the next.
  std::string press(const std::vector<std::string>& actions, int episode) {
    if (action_.empty() || roll(5) == 0) action_ = actions[roll(static_cast<int>(actions.size()))];
    inputs_.actions.push_back(action_);
    inputs_.episodes.push_back(episode);
    ++tracks_.frames;
    return action_;
  }

  Tracks finish() {
    attach_inputs(tracks_, inputs_);
    return tracks_;
  }

 private:
  std::mt19937 dice_;
  Tracks tracks_;
  Inputs inputs_;
  std::string action_;
  int next_id_ = 0;
};

}  // namespace ludovec::test
