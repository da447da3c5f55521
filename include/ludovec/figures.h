// The paper's plots, each as one `<svg>` element that stands alone or inside a page.
#pragma once

#include <string>

#include "ludovec/evaluation.h"
#include "ludovec/map.h"

namespace ludovec {

/// Figure 4. Groups differ in colour, from a palette safe for colour-blind readers, and in shape.
std::string map_svg(const EntityMap& map, ColourBy colour = ColourBy::kGame);

/// Figure 2: each method's distances for a sample of the held-out entities.
std::string distances_svg(const Evaluation& evaluation);

}  // namespace ludovec
