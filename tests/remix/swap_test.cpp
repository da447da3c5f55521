#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "remix/toy_games.h"
#include "remix/traits.h"
#include "remix/transform.h"

namespace ludovec::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Remix swap_in(const std::string& bring, const std::string& replace, const Game& host = gallery()) {
  return remix(toy_model(), host, std::vector{garden()}, {.replace = replace, .bring = bring});
}

bool dies_on_touching(const Game& game, std::string_view victim, std::string_view killer) {
  return std::ranges::any_of(game.rules, [&](const Rule& rule) {
    return rule.aspect == Aspect::kVanish && rule.cls == class_index(game, victim) &&
           remixing::touched_class(rule) == class_index(game, killer);
  });
}

TEST(Swap, BringsSpritesAndMotionAndLeavesNothingOfTheOldClass) {
  const Remix made = swap_in("moth", "drone");
  const int moth = class_index(made.game, "moth");
  ASSERT_EQ(moth, class_index(gallery(), "drone"));
  EXPECT_EQ(made.game.classes[moth].sprites,
            garden().classes[class_index(garden(), "moth")].sprites);
  std::set<int> moves_x;
  std::set<int> moves_y;
  const auto run = hold(made.game, "NOOP", 80);
  for (std::size_t step = 1; step < run.size(); ++step) {
    const Box before = boxes_of(run[step - 1], moth).at(0);
    const Box after = boxes_of(run[step], moth).at(0);
    moves_x.insert(after.x - before.x);
    moves_y.insert(after.y - before.y);
    EXPECT_GE(after.x, 0);
    EXPECT_LE(after.x + after.w, made.game.width) << "its home is wider than the host";
  }
  EXPECT_THAT(moves_x, ElementsAre(-5, 5));
  EXPECT_THAT(moves_y, ElementsAre(-5, 5));
  EXPECT_TRUE(made.playtest.passed());
}

TEST(Swap, AimsRulesAtCounterparts) {
  const Remix made = swap_in("moth", "drone");
  EXPECT_TRUE(dies_on_touching(made.game, "moth", "bolt"));
  EXPECT_TRUE(dies_on_touching(made.game, "bolt", "moth"));
  EXPECT_TRUE(dies_on_touching(made.game, "wall", "moth")) << "the wall is the gallery's leaf";
  EXPECT_EQ(made.changes.front(), "moth of garden takes the place of drone.");
  EXPECT_THAT(made.changes, Contains(HasSubstr("bolt stands for dart")));
  EXPECT_GT(made.playtest.newcomer_meetings, 0);
}

TEST(Swap, WhatHuntedThePlayerAtHomeCanReachItHere) {
  Game donor = garden();
  Rule death = *std::ranges::find(donor.rules, Aspect::kVanish, &Rule::aspect);
  death.cls = class_index(donor, "gnome");
  death.conditions.front().fact.other = class_index(donor, "moth");
  donor.rules.push_back(death);
  const auto lowest = [](const Game& game) {
    int bottom = 0;
    for (const auto& step : hold(game, "NOOP", 80)) {
      for (const Box box : boxes_of(step, class_index(game, "moth")))
        bottom = std::max(bottom, box.y + box.h);
    }
    return bottom;
  };
  const RemixOptions options = {.replace = "drone", .bring = "moth"};
  const Game game = remix(toy_model(), gallery(), std::vector{donor}, options).game;
  EXPECT_TRUE(dies_on_touching(game, "cannon", "moth"));
  EXPECT_GT(lowest(game), 90);
  EXPECT_LT(lowest(swap_in("moth", "drone").game), 90);
}

TEST(Swap, ANewcomerIsPlacedWithinTheShotsRange) {
  Game host = gallery();
  Rule spent = *std::ranges::find(host.rules, Aspect::kVanish, &Rule::aspect);
  spent.conditions = {{{FactKind::kPosition, Axis::kY}, Condition::kNoMin, 50}};
  ASSERT_EQ(spent.cls, class_index(host, "bolt"));
  host.rules.push_back(spent);
  const Game game = swap_in("leaf", "drone", host).game;
  const std::vector<Box> leaves = boxes_of(hold(game, "NOOP", 1).back(), class_index(game, "leaf"));
  ASSERT_FALSE(leaves.empty());
  for (const Box leaf : leaves) EXPECT_GE(leaf.y, 50);
}

TEST(Swap, BringsOffspringAlong) {
  const Game game = swap_in("moth", "drone").game;
  const int egg = class_index(game, "egg");
  ASSERT_NE(egg, kNoClass);
  EXPECT_TRUE(std::ranges::any_of(hold(game, "NOOP", 20),
                                  [&](const auto& step) { return !boxes_of(step, egg).empty(); }));
}

TEST(Swap, ANewPlayerFiresTheOldShotFromItsOwnMiddle) {
  const Game game = swap_in("gnome", "cannon").game;
  EXPECT_EQ(class_index(game, "dart"), kNoClass);
  const int gnome = class_index(game, "gnome");
  const auto fired = hold(game, "FIRE", 1).back();
  const Box body = boxes_of(fired, gnome).at(0);
  EXPECT_EQ(boxes_of(fired, class_index(game, "bolt")),
            (std::vector<Box>{{body.x + 1, body.y - 4, 2, 4}}));
  EXPECT_EQ(boxes_of(hold(game, "LEFT", 2).back(), gnome).at(0).x, body.x - 6);
}

TEST(Swap, ANewPlayerStandsOnTheSameFloor) {
  const Game game = swap_in("gnome", "cannon").game;
  const Box body = boxes_of(hold(game, "NOOP", 1).back(), class_index(game, "gnome")).at(0);
  EXPECT_EQ(body.y + body.h, 96);
}

TEST(Swap, ANewShotWaitsForTheButton) {
  const Game game = swap_in("dart", "bolt").game;
  const int dart = class_index(game, "dart");
  for (const auto& step : hold(game, "NOOP", 150)) EXPECT_TRUE(boxes_of(step, dart).empty());
  const auto run = hold(game, "FIRE", 3);
  EXPECT_EQ(boxes_of(run[2], dart).at(0).y - boxes_of(run[1], dart).at(0).y, -6);
}

TEST(Swap, AClassThatNeverMetAShotInheritsTheOldOnesFate) {
  const Game game = swap_in("leaf", "drone").game;
  EXPECT_TRUE(dies_on_touching(game, "leaf", "bolt"));
  EXPECT_EQ(remixing::count_at_start(game, class_index(game, "leaf")), 3);
}

TEST(Swap, AClassThatNothingTouchesBecomesATargetOrACatch) {
  Game donor = garden();
  std::erase_if(donor.rules, [](const Rule& rule) { return rule.aspect == Aspect::kVanish; });
  Game host = gallery();
  const auto swapped = [&] { return remix(toy_model(), host, {&donor, 1}, {"wall", "leaf"}).game; };
  EXPECT_TRUE(dies_on_touching(swapped(), "leaf", "bolt"));
  std::erase_if(host.rules, [](const Rule& rule) { return rule.aspect == Aspect::kSpawn; });
  EXPECT_TRUE(dies_on_touching(swapped(), "leaf", "cannon"));
}

TEST(Swap, GrowsWithAMuchLargerScreen) {
  Game host = gallery();
  host.width = 240;
  host.height = 200;
  const Game game = swap_in("moth", "drone", host).game;
  const int moth = class_index(game, "moth");
  const auto run = hold(game, "NOOP", 2);
  const Box box = boxes_of(run[1], moth).at(0);
  EXPECT_EQ((Point{box.w, box.h}), (Point{16, 20}));
  EXPECT_EQ(std::abs(box.x - boxes_of(run[0], moth).at(0).x), 10);
}

// The garden, where one class moves along x by `effect` alone.
Game garden_with(std::string_view name, const Effect& effect) {
  Game game = garden();
  const int cls = class_index(game, name);
  std::erase_if(game.rules,
                [&](const Rule& rule) { return rule.cls == cls && rule.aspect == Aspect::kMoveX; });
  game.rules.push_back({cls, Aspect::kMoveX, kNoClass, {}, {{effect}}});
  return game;
}

TEST(Swap, APlayerThatMovesByASumIsSteeredAndGrowsQuickerWithTheScreen) {
  const Game donor =
      garden_with("gnome", {.terms = {{{FactKind::kVelocity}, 0.5F}, {{FactKind::kStick}, 2}}});
  EXPECT_TRUE(remixing::moves(donor, class_index(donor, "gnome")));
  EXPECT_TRUE(remixing::is_steered(donor, class_index(donor, "gnome"), Axis::kX));
  Game host = gallery();
  host.width = 240;
  host.height = 200;
  const Game game = remix(toy_model(), host, {&donor, 1}, {"cannon", "gnome"}).game;
  const auto run = hold(game, "LEFT", 3);
  const auto x = [&](int step) { return boxes_of(run[step], class_index(game, "gnome")).at(0).x; };
  EXPECT_EQ(x(1) - x(0), -6);
  EXPECT_EQ(x(2) - x(1), -7);
}

TEST(Swap, APullTowardsAPlaceMovesWithTheClass) {
  const Fact x{FactKind::kPosition};
  const remixing::Transform moved{.axes = {{{.stretch = 2, .shift = 10}, {}}}};
  for (const Effect& pull : {Effect{x, -0.5F, 20}, Effect{.amount = 20, .terms = {{x, -0.5F}}}}) {
    const Rule rule = remixing::transformed(Rule{0, Aspect::kMoveX, kNoClass, {}, {{pull}}}, moved);
    EXPECT_EQ(2 * rule.outcomes.front().effect.amount, moved.place(40, Axis::kX));
  }
}

TEST(Swap, FindsTheClassThatIsNotNamed) {
  EXPECT_EQ(swap_in("dart", "").replaced, "bolt");
  EXPECT_EQ(swap_in("", "cannon").brought, (ClassName{"garden", "gnome"}));
}

TEST(Swap, LeavesOutDetails) {
  Game host = gallery();
  host.rules.push_back(host.rules.front());
  host.rules.back().detail = true;
  EXPECT_EQ(swap_in("moth", "drone", host).game.rules, swap_in("moth", "drone").game.rules);
}

TEST(Swap, KeepsNamesApart) {
  Game host = gallery();
  host.classes[class_index(host, "wall")].name = "moth";
  EXPECT_EQ(class_index(swap_in("moth", "drone", host).game, "moth_2"), class_index(host, "drone"));
}

TEST(Swap, EveryPairingGivesAGameThatSurvivesItsFile) {
  const std::vector<Game> donors = {garden()};
  const Game host = gallery();
  for (const EntityClass& slot : host.classes) {
    for (const EntityClass& guest : donors.front().classes) {
      for (const auto weight : {std::optional<double>(), std::optional(0.4)}) {
        const Remix made = remix(toy_model(), host, donors, {slot.name, guest.name, weight});
        const std::string text = game_to_json(made.game);
        EXPECT_EQ(game_to_json(game_from_json(text)), text) << made.title;
        EXPECT_TRUE(made.playtest.bounded) << made.title;
        if (!weight && slot.name == "cannon" && guest.name != "gnome") {
          EXPECT_FALSE(made.playtest.passed()) << made.title;
        }
      }
    }
  }
}

TEST(Swap, RefusesWhatItCannotDo) {
  EXPECT_THAT([] { swap_in("mooth", "drone"); }, ThrowsMessage<InputError>(HasSubstr("moth")));
  EXPECT_THROW(swap_in("", ""), InputError);
  EXPECT_THROW(remix(toy_model(), gallery(), {}, {.replace = "drone"}), InputError);
}

}  // namespace
}  // namespace ludovec::testing
