#include <gmock/gmock.h>

#include "ludovec/engine.h"
#include "ludovec/notation.h"
#include "rules/toy_games.h"
#include "support/scratch.h"

namespace ludovec::test {
namespace {

std::string game_with_second_rule(const std::string& rule) {
  return R"({"format_version": 1, "name": "g", "width": 9, "height": 9,
    "classes": [{"name": "ball", "bounds": {"most": 3}}], "start": {"entities": [{"class": "ball", "box": [1, 1, 2, 2]}]},
    "rules": [{"class": "ball", "does": "move_x", "outcomes": [{"velocity": 1}]}, )" +
         rule + "]}";
}

TEST(GameFile, ReadsBackWhatWasWritten) {
  Game game = invaders_game();
  game.name = "a \"name\"\n";
  game.background = Image(3, 2, rgb(1, 2, 3));
  game.classes[0].sprites = {Image(2, 2, rgb(9, 9, 9))};
  const Scratch scratch;
  save_game(game, scratch / "game.json");
  EXPECT_TRUE(load_game(scratch / "game.json") == game);
}

TEST(GameFile, AMistakeNamesItsRule) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {R"({"class": "bal", "does": "vanish"})", "did you mean 'ball'"},
      {R"({"class": "ball", "does": "vanish", "condition": []})", "did you mean 'conditions'"},
      {R"({"class": "ball", "does": "move_y"})", "no outcome"},
      {R"({"class": "ball", "does": "vanish", "conditions": [{"fact": "gap", "max": 0}]})",
       "'gap' needs a class"},
      {R"({"class": "ball", "does": "vanish", "conditions": [{"fact": "age", "is": 0.5}]})",
       "whole number"},
      {R"({"class": "ball", "does": "vanish", "conditions": [{"fact": "clock", "is": 0}]})",
       "must lie in 2..32"},
      {R"({"class": "ball", "does": "vanish", "outcomes": [{"chance": 2}]})", "0..1"},
      {R"({"class": "ball", "does": "spawn", "conditions": [{"fact": "age", "is": 0}],
           "outcomes": [{"at": [0, 0], "size": [1, 1]}]})",
       "no parent"}};
  for (const auto& mistake : mistakes) {
    const auto read = [&] { game_from_json(game_with_second_rule(mistake.first), "g.json"); };
    EXPECT_THAT(read, testing::AllOf(refuses("g.json: rule 2: "), refuses(mistake.second)));
  }
}

TEST(GameFile, RefusesNewerVersionsAndOtherFiles) {
  EXPECT_THAT([] { game_from_json(R"({"format_version": 2})"); }, refuses("version 2 is newer"));
  EXPECT_THAT([] { game_from_json("[]"); }, refuses("not a game file"));
}

TEST(GameFile, WhateverLoadsAlsoRunsAndPrints) {
  const std::string sound =
      game_with_second_rule(R"({"class": "ball", "does": "spawn", "parent": "ball",
    "conditions": [{"fact": "travel_x", "steps": 2, "min": 1}], "outcomes": [{"at": [1, 1], "size": [2, 2]}]})");
  const std::array numbers = {"0",      "-1",         "33",          "32000",
                              "-32000", "2147483647", "-2147483648", "1e99"};
  int loaded = 0;
  for (std::size_t at = sound.find_first_of("1239"); at != std::string::npos;
       at = sound.find_first_of("1239", at + 1)) {
    for (const char* number : numbers) {
      try {
        Engine engine(game_from_json(std::string(sound).replace(at, 1, number)));
        for (int step = 0; step < 6; ++step) engine.step("NOOP");
        loaded += static_cast<int>(!describe_rules_json(engine.game()).empty());
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::StartsWith("game: "));
      }
    }
  }
  EXPECT_GT(loaded, 20);
}

TEST(GameFile, ASumIsKeptAndPrinted) {
  const Game game = game_from_json(game_with_second_rule(R"({"class": "ball", "does": "move_y",
    "outcomes": [{"sum": [{"fact": "velocity_y", "times": 0.5}, {"fact": "stick_y", "times": -3}]}]})"));
  const Scratch scratch;
  save_game(game, scratch / "game.json");
  EXPECT_TRUE(load_game(scratch / "game.json") == game);
  EXPECT_EQ(rule_sentence(game, game.rules[1]),
            "ball sets its y velocity to 0.5 times its y velocity minus 3 times the stick's y in "
            "every step.");
  EXPECT_THAT(rule_facts(game, game.rules[1]), testing::HasSubstr("0.5*v-3*stick_y]"));
}

TEST(GameFile, ASumMayHaveAnAmountAdded) {
  const Game game = game_from_json(game_with_second_rule(R"({"class": "ball", "does": "move_y",
    "outcomes": [{"sum": [{"fact": "velocity_y", "times": 0.5}], "plus": 2}]})"));
  EXPECT_THAT(rule_facts(game, game.rules[1]), testing::HasSubstr("0.5*v+2]"));
  EXPECT_TRUE(game_from_json(game_to_json(game)) == game);
}

TEST(Notation, ARuleWrittenByHandClaimsNoRecord) {
  const Game game = game_from_json(game_with_second_rule(
      R"({"class": "ball", "does": "move_y", "outcomes": [{"velocity": 7}]})"));
  EXPECT_THAT(describe_rules(game),
              testing::HasSubstr("by 7 in every step.  [not seen in a clip]"));
}

TEST(Notation, WritesThePapersFacts) {
  const Game game = game_from_json(game_with_second_rule(R"({"class": "ball", "does": "move_y",
    "conditions": [{"fact": "velocity_y", "is": 0}, {"fact": "button", "button": "up", "is": 1}], "outcomes": [{"velocity": -5}]})"));
  EXPECT_EQ(rule_facts(game, game.rules[1]),
            "VelocityYFact: ['ball', v]->VelocityYFact: ['ball', -5]\n\tVelocityYFact: ['ball', "
            "0]\n\tVariableFact: ['UP', True]");
  EXPECT_EQ(rule_sentence(game, game.rules[1]),
            "ball moves up by 5 when it is still in y and UP is held.");
}

}  // namespace
}  // namespace ludovec::test
