// Works out where new entities come from: beside which class, or at which places on the screen.
#pragma once

#include <span>
#include <vector>

#include "rules/survey.h"

namespace ludovec::rules {

struct SeenBirth {
  int clip = 0;
  int frame = 0;       ///< The one before it appears.
  int parent_row = 0;  ///< In that frame; the frame again if there is no parent.
  Box box;             ///< From the corner that the parent then moves to, or from the screen's.
  int row = 0;         ///< Its own first.
};

/// The births of one class beside one other.
struct BirthSource {
  int cls = 0;
  int parent = kNoClass;
  std::vector<SeenBirth> births;
  double share = 0;  ///< Of all the births of the class.
};

std::vector<BirthSource> find_birth_sources(std::span<const Timeline> clips, const Survey& survey,
                                            const Game& game);

/// Boxes whose corners lie within a few pixels of one of them.
struct Place {
  Box box;
  int count = 0;
};

/// The fullest places, fullest first. No box counts twice.
std::vector<Place> common_places(std::vector<Box> boxes, std::size_t max_places);

}  // namespace ludovec::rules
