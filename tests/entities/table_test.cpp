#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <set>

#include "entities/builder.h"
#include "ludovec/entities.h"
#include "support/scratch.h"

namespace ludovec {
namespace {

using test::refuses;
using testing::ElementsAre;

const std::string kEightColumns =
    "entity,size_x,size_y,velocity_x,velocity_y,position_x,position_y,game";

EntityTable read_text_as_entities(const std::string& text) {
  const test::Scratch scratch;
  return read_entities(scratch.write("entities.csv", text));
}

TEST(EntityCsv, LabelsAndBehaviourComeBackAsGiven) {
  entities::TableBuilder builder({"moves", "behaviour_shy"});
  builder.add("space, \"invaders\"", "=cmd()", {8, 10, -1, 0, 22, 31}, std::vector{1.0F, 0.1F});
  builder.add("007", "v\u00E4lly", {1, 4, 0, -14, -8, 900}, std::vector{0.0F, -3.5F});
  const EntityTable table = std::move(builder).finish();
  const test::Scratch scratch;
  write_entities(table, scratch / "out.csv");
  EXPECT_EQ(read_entities(scratch / "out.csv"), table);
}

TEST(EntityCsv, ReadsThePapersSpellingsInAnyOrder) {
  EXPECT_EQ(
      read_text_as_entities("GameID,EntityID,SizeX,SizeY,VelocityX,VelocityY,PositionX,PositionY\n"
                            "1,5,2,3,-2,0,24,11\n"),
      read_text_as_entities(kEightColumns + "\n5,2,3,-2,0,24,11,1\n"));
}

TEST(EntityCsv, AnIndexOrNotesChangeNothing) {
  EXPECT_EQ(
      read_text_as_entities("," + kEightColumns + ",notes,score\n0,5.0,2.0,3,-2,0,24,11,1,odd,7\n"),
      read_text_as_entities(kEightColumns + "\n5,2,3,-2,0,24,11,1\n"));
}

TEST(EntityCsv, RefusesWhatIsNoEntity) {
  const auto reading = [](const std::string& text) { return [=] { read_text_as_entities(text); }; };
  EXPECT_THAT(reading(kEightColumns + "\n"), refuses("no rows"));
  EXPECT_THAT(reading("entity,size_x,game\na,1,g\n"), refuses("size_y"));
  EXPECT_THAT(reading(kEightColumns + "\na,1,1,0,0,left,0,g\n"), refuses("line 2"));
  EXPECT_THAT(reading(kEightColumns + "\na,-1,1,0,0,0,0,g\n"), refuses("size_x"));
  EXPECT_THAT(reading(kEightColumns + "\n,1,1,0,0,0,0,g\n"), refuses("empty"));
  EXPECT_THAT(reading(kEightColumns + ",moves\na,1,1,0,0,0,0,g,1e300\n"), refuses("moves"));
}

TEST(EntityTable, DistinctRowsKeepsTheFirstOfEach) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint8_t>& values) {
    entities::TableBuilder builder;
    std::set<int> seen;
    std::vector<int> expected;
    for (const int value : values) {
      builder.add("g", "e", {.position_x = value % 16});
      if (seen.insert(value % 16).second) expected.push_back(value % 16);
    }
    std::vector<int> kept;
    for (const EntityRow& row : distinct_rows(std::move(builder).finish()).rows) {
      kept.push_back(row.state.position_x);
    }
    RC_ASSERT(kept == expected);
  }));
}

TEST(EntityTable, ConcatenationMatchesLabelsAndColumnsByName) {
  const std::vector tables = {
      read_text_as_entities(kEightColumns +
                            ",moves,speed\na,1,1,0,0,0,0,g,1,2\nb,1,1,0,0,0,0,g,1,3\n"),
      read_text_as_entities(kEightColumns + ",speed\nb,1,1,0,0,0,0,h,4\n")};
  const EntityTable joined = concatenate(tables);
  EXPECT_THAT(joined.entities, ElementsAre("a", "b"));
  EXPECT_THAT(joined.behaviour_names, ElementsAre("speed"));
  EXPECT_THAT(joined.behaviour, ElementsAre(2, 3, 4));
  EXPECT_EQ(classes_of(joined).size(), 3U);
}

TEST(EntityTable, DownscalingKeepsSmallAndSlowThings) {
  const EntityTable table = read_text_as_entities(kEightColumns + "\na,1,7,-1,4,-1,200,g\n");
  EXPECT_EQ(downscaled(table, 3).rows[0].state, (EntityState{1, 3, -1, 2, -1, 66}));
  EXPECT_EQ(smallest_paper_downscale(table), 3);
  EXPECT_EQ(
      smallest_paper_downscale(read_text_as_entities(kEightColumns + "\na,1,1,0,-200,0,199,g\n")),
      2);
}

}  // namespace
}  // namespace ludovec
