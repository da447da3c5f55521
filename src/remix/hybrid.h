// What the embedding says lies between two classes.
#pragma once

#include "remix/draft.h"

namespace ludovec::remixing {

struct Hybrid {
  Point size;
  int speed = 0;        ///< While it moves; 0 if it does not.
  int crowd = 0;        ///< How many there are at the start.
  Behaviour behaviour;  ///< Empty for a model without behaviour columns.
  /// Whether it behaves more like the guest than like the slot.
  bool takes_after_guest = false;
};

/// Decodes points at `weight` on the way from states of the slot to states of the guest.
Hybrid decode_hybrid(const Model& model, const Pairing& pairing, double weight);

}  // namespace ludovec::remixing
