// Tells classes apart by what they do.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Moves scores, lives and logos, which stay in margins where nothing goes, to classes of their
/// own.
void mark_hud(Cast& cast);

/// Marks the class, if any, whose motion follows the buttons.
void mark_player(Cast& cast, const Inputs& inputs);

/// Splits classes of shots into those that rise and those that fall, or those that the player fires
/// and the rest; and parts things that never move from their moving doubles.
void split_by_conduct(Cast& cast);

}  // namespace ludovec::tracking
