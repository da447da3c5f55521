// A learned game: its classes, its rules and a state to start from. Also its file.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "ludovec/entity_state.h"
#include "ludovec/rule.h"
#include "ludovec/scene.h"

namespace ludovec {

inline constexpr int kGameFormatVersion = 1;

/// Steps after which a game's clock starts again.
inline constexpr int kClockPeriod = 32;

/// What becomes of an entity that its rules would take out of its area.
enum class AtEdge : std::uint8_t { kStops, kTurns, kVanishes };

/// What was never exceeded in the clips. Rules are imperfect, so the engine keeps within these.
struct ClassBounds {
  Box area;  ///< Holds every box of the class. Empty: anywhere.
  AtEdge at_edge = AtEdge::kVanishes;
  int most = 0;             ///< At once. 0: no bound.
  int longest_life = 0;     ///< In steps. 0: no bound.
  int longest_absence = 0;  ///< After this many steps with none, its start state returns. 0: never.
  bool operator==(const ClassBounds&) const = default;
};

/// What is known of a class besides its rules.
struct ClassProfile {
  /// Sorted and distinct: the states in which its rules fired, and those in which it rested.
  std::vector<EntityState> states;
  Behaviour behaviour;
  ClassBounds bounds;
  bool player = false;  ///< The buttons move it. Its move is decided before the others'.
  /// Classes with the same number above 0 march in step, and share their random draws.
  int formation = 0;
  /// For x and y: how often it sped up at each count of the clock; empty if that shows no pattern.
  /// In a clip, the count is inferred from these.
  std::array<std::vector<int>, 2> beats;
  bool operator==(const ClassProfile&) const = default;
};

struct StartEntity {
  int cls = 0;
  int sprite = -1;
  Box box;
  int age = 0;
  std::vector<Point> velocities;  ///< Its latest ones, oldest first; they set its rhythm going.
  bool operator==(const StartEntity&) const = default;
};

struct StartState {
  int clock = 0;
  std::vector<StartEntity> entities;
  bool operator==(const StartState&) const = default;
};

struct Game {
  std::string name;
  int width = 0;
  int height = 0;
  std::vector<EntityClass> classes;    ///< With the hud classes, which have no rules or states.
  std::vector<ClassProfile> profiles;  ///< One for each class.
  std::vector<std::string> actions;    ///< Those seen in the clips, sorted.
  Image background;                    ///< Empty if learned from a table.
  StartState start;
  std::vector<Rule> rules;  ///< Among those of one class, aspect and parent, the first match fires.
  bool operator==(const Game&) const = default;
};

/// Throws an InputError that names the rule or class at fault.
void validate_game(const Game& game);

std::string game_to_json(const Game& game);
/// `source` names the text in an error.
Game game_from_json(std::string_view text, std::string_view source = "game");

Game load_game(const std::filesystem::path& path);
void save_game(const Game& game, const std::filesystem::path& path);

}  // namespace ludovec
