// Where on the host's screen a class from another game goes.
#pragma once

#include "remix/transform.h"

namespace ludovec::remixing {

/// Takes the area of `guest` in `donor` to where `slot` was in `host`. The guest keeps its room to
/// move, its size and its speed, as far as the host's screen allows.
Transform placement(const Game& donor, int guest, const Game& host, int slot);

}  // namespace ludovec::remixing
