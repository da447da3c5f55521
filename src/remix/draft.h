// A remix while it is being made.
#pragma once

#include <string>
#include <vector>

#include "remix/cast.h"

namespace ludovec::remixing {

/// Class `guest` of `donor` is to take the place of class `slot` of `host`.
struct Pairing {
  const Cast& host;
  int slot;
  const Cast& donor;
  int guest;
};

/// The host's classes keep their indices; the newcomer has that of the slot.
struct Draft {
  Game game;
  std::vector<std::string> changes;
};

/// The guest with its sprites, rules and start, and with what it turns into or gives birth to.
Draft graft(const Pairing& pairing);

/// A class between the two, at `weight` from the slot towards the guest.
Draft blend(const Model& model, const Pairing& pairing, double weight);

/// Gives the newcomer the collisions that the slot had, and those that the guest had at home.
/// `counterparts` takes the donor's classes to the draft's.
void carry_contacts(const Pairing& pairing, const Counterparts& counterparts, Draft& draft);

/// `name`, with a number if a class of `game` has it already.
std::string unused_name(const Game& game, const std::string& name);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items);

}  // namespace ludovec::remixing
