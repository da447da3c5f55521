#include <gmock/gmock.h>

#include "io/text.h"
#include "ludovec/report.h"
#include "report/report_curve.h"
#include "report/report_pictures.h"

namespace ludovec {
namespace {

using testing::HasSubstr;
using testing::Not;

Game game_with_marked_up_names() {
  Game game;
  game.name = "<i>game";
  game.width = game.height = 10;
  game.classes = {{"<script>", false, {}}, {"score", true, {}}};
  game.profiles.resize(2);
  game.rules.emplace_back().outcomes = {{.effect = {.amount = 3}}};
  return game;
}

TEST(GameHtml, ShowsClassesAndRulesAsTextAndLeavesOutTheHud) {
  const std::string html = game_html(game_with_marked_up_names());
  EXPECT_THAT(html, HasSubstr(io::escape_markup("<script> moves right by 3")));
  EXPECT_THAT(html, HasSubstr("1 class, 1 rule"));
  EXPECT_THAT(html, HasSubstr("data:image/png"));
  for (const char* absent : {"<script", "<i>", "score"}) EXPECT_THAT(html, Not(HasSubstr(absent)));
}

TEST(GameHtml, RefusesAGameThatIsNotValid) {
  Game game = game_with_marked_up_names();
  game.profiles.clear();
  EXPECT_THROW(game_html(game), InputError);
}

TEST(EntitiesHtml, ShowsTheFirstRows) {
  EntityTable table;
  table.games = {"game"};
  table.entities = {"<first>", "second"};
  table.rows = {{.entity = 0, .state = {.position_y = -17}}, {.entity = 1, .state = {}}};
  const std::string html = entities_html(table, 1);
  for (const char* part : {"first", ">-17<", "1 of 2 rows"}) EXPECT_THAT(html, HasSubstr(part));
  for (const char* absent : {"<first", "second"}) EXPECT_THAT(html, Not(HasSubstr(absent)));
  EXPECT_THAT(entities_html({}), HasSubstr("0 of 0 rows"));
}

TEST(Backdrop, IsTheCommonestColourOrElseBlack) {
  Game game;
  EXPECT_EQ(report::backdrop_of(game), "#000000");
  game.background = Image(3, 1, rgb(0x12, 0x34, 0x56));
  game.background.at(0, 0) = rgb(255, 255, 255);
  EXPECT_EQ(report::backdrop_of(game), "#123456");
}

TEST(TrainingCurve, HasRoundTicksAndSurvivesASinglePoint) {
  const std::vector<TrainingPoint> curve = {{1000, 7.3F, 0}, {39'000, 0.4F, 0}};
  const std::string svg = report::curve_svg(curve, &TrainingPoint::loss, "Loss");
  EXPECT_THAT(svg, testing::AllOf(HasSubstr(">8<"), HasSubstr(">40k<")));
  EXPECT_THAT(report::curve_svg(std::vector<TrainingPoint>(1), &TrainingPoint::kl, "KL"),
              Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace ludovec
