// The explorer's calls and lifetime, under the sanitizers. tests/web covers HTTP and the page.
#include "ludovec/explore.h"

#include <gmock/gmock.h>

#include <thread>

#include "explore/api.h"
#include "explore/controls.h"
#include "ludovec/analyze.h"

namespace ludovec::explorer {
namespace {

using testing::HasSubstr;

/// A paddle that RIGHT raises.
Game paddle_game() {
  Game game;
  game.name = "../\"pad\"";
  game.width = game.height = 100;
  game.actions = {"FIRE", "RIGHT"};
  game.classes = {{"paddle", false, {}}};
  game.profiles.emplace_back().player = true;
  game.start.entities.emplace_back().box = {50, 50, 2, 8};
  Rule& rule = game.rules.emplace_back();
  rule.aspect = Aspect::kMoveY;
  rule.conditions = {{.fact = {.kind = FactKind::kButton, .button = "RIGHT"}, .min = 1, .max = 1}};
  rule.outcomes = {{.effect = {.amount = -2}}};
  return game;
}

/// Its table has a class that the model has never seen.
Results paddle_results() {
  const Game game = paddle_game();
  EntityTable table;
  table.games = {game.name};
  table.entities = {"paddle"};
  for (int y = 0; y < 20; ++y) table.rows.push_back({.state = {2, 8, 0, -2, 50, y}});
  const Model model = train(table, {.epochs = 1});
  table.entities.emplace_back("stranger");
  table.rows.push_back({.entity = 1, .state = {3, 3, 0, 0, 7, 7}});
  return {{game}, {}, table, model, {}, {}};
}

TEST(Controls, FindWhichWayEachButtonMovesThePlayer) {
  const std::map<std::string, std::string> expected = {{"FIRE", ""}, {"RIGHT", "UP"}};
  EXPECT_EQ(controls_of(paddle_game()), expected);
}

TEST(ExplorerApi, MapsAndShowsAClassThatTheModelHasNotSeen) {
  Api api(paddle_results(), {});
  while (api.answer("GET /api/map", Query({})).body.starts_with(R"({"ready":false)")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  EXPECT_THAT(api.answer("GET /api/map", Query({})).body, HasSubstr(R"("states":21)"));
  EXPECT_THAT(api.answer("GET /api/entity", Query({std::pair("class", "1")})).body,
              HasSubstr(R"("position":[7,7])"));
  EXPECT_EQ(api.answer("GET /api/entity", Query({std::pair("point", "21")})).status, 400);
}

TEST(ExplorerApi, StepsAGameAndNamesItsDownloadSafely) {
  Api api(paddle_results(), {});
  api.answer("POST /api/start", Query({{"game", "0"}, {"seed", "0"}}));
  const Query step({{"session", "0"}, {"buttons", "FIRE,RIGHT"}});
  EXPECT_THAT(api.answer("POST /api/step", step).body, HasSubstr(R"("box":[50,48,2,8])"));
  EXPECT_EQ(api.answer("GET /api/step", step).status, 404);

  const Reply download = api.answer("GET /api/download", Query({std::pair("game", "0")}));
  EXPECT_EQ(download.file_name, "____pad_.json");
  EXPECT_EQ(game_from_json(download.body), paddle_game());
}

TEST(Explorer, HoldsItsPortUntilItIsDestroyed) {
  const Results results = paddle_results();
  std::optional<Explorer> first = explore(results);
  const int port = first->port();
  EXPECT_THROW((void)explore(results, {.port = port}), SystemError);
  first.reset();
  EXPECT_EQ(explore(results, {.port = port}).port(), port);
  EXPECT_THROW((void)explore(results, {.port = 70'000}), InputError);
}

}  // namespace
}  // namespace ludovec::explorer
