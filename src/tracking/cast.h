// A clip's trails while they are being sorted into classes, and what each class is like so far.
#pragma once

#include <bitset>
#include <functional>
#include <vector>

#include "tracking/dictionary.h"
#include "tracking/trail.h"

namespace ludovec::tracking {

/// What sets a class apart from others that look the same.
enum class Role : std::uint8_t { kNone, kPlayer, kHud, kFalling, kRising, kPlayerShot, kExplosion };

struct Cast {
  const Dictionary& dictionary;
  Point screen;
  int frames = 0;
  std::span<const Point> camera;  ///< Empty if it stands still.
  std::vector<Trail> trails;
  std::vector<Role> roles;  ///< For each class.

  int add_class(Role role) {
    roles.push_back(role);
    return static_cast<int>(roles.size()) - 1;
  }

  /// Drops trails of class -1 and classes without trails, and numbers the rest, commonest first.
  void renumber();

  /// Moves the trails of each class `c` to class `into(c)`, or drops them for -1; then renumbers.
  void merge(const std::function<int(int)>& into);
};

struct Profile {
  const Sprite* sprite = nullptr;  ///< The commonest.
  std::vector<int> poses;          ///< The few commonest sprites, that one first.
  std::int64_t seen = 0;           ///< Sightings.
  std::int64_t roaming = 0;        ///< Sightings in trails that go somewhere.
  std::int64_t path = 0;           ///< Pixels moved.
  std::int64_t sprites = 0;        ///< Distinct ones.
  int endings = 0;                 ///< Times at which its trails end.
  std::bitset<1024> when;          ///< The parts of the clip in which it shows.

  [[nodiscard]] bool roams() const { return 4 * roaming >= seen; }
  [[nodiscard]] double speed() const {
    return static_cast<double>(path) / static_cast<double>(seen);
  }
};

/// One for each class. Every class must have a trail.
std::vector<Profile> profiles_of(const Cast& cast);

}  // namespace ludovec::tracking
