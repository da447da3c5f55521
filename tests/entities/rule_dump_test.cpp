#include "entities/rule_dump.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

#include "support/scratch.h"

namespace ludovec::entities {
namespace {

using testing::ElementsAre;

const std::string kPaperRule = R"(RULE X:
VelocityXFact: [A, 0]->VelocityXFact: [A, 5]
VelocityYFact: [A, -1]
AnimationFact: [A, (8, 4, 3)]
PositionXFact: [A, 79]
PositionYFact: [A, 17]
VelocityXFact: [B, 0]
AnimationFact: [B, (5, 6, 3)]
)";

TEST(RuleDump, ReadsThePapersNotation) {
  const RuleDump dump = parse_text_dump(kPaperRule, "rules.txt", "g");
  EXPECT_THAT(dump.table.entities, ElementsAre("A"));
  EXPECT_THAT(dump.table.rows, ElementsAre(EntityRow{0, {4, 8, 0, -1, 79, 17}, 0}));
  EXPECT_EQ(dump.rules, 1U);
  EXPECT_EQ(dump.incomplete, 1U);
}

TEST(RuleDump, ReadsARuleCopiedFromThePdf) {
  std::string copied = kPaperRule;
  std::ranges::replace(copied, '\n', ' ');
  copied.replace(copied.find("->"), 2, "!");
  EXPECT_EQ(parse_text_dump(copied, "", "g").table, parse_text_dump(kPaperRule, "", "g").table);
}

TEST(RuleDump, RulesOfTheLabsDumpShareNoFacts) {
  const RuleDump dump = parse_text_dump(
      "RULE: 0 VelocityXFact: [0, 0]->VelocityXFact: [0, 2.0]\r\n"
      "\tAnimationFact: [0, \"it's [a], b\", 16.0, 32.0]\r\n\tVelocityYFact: [0, 0]\r\n"
      "\tPositionXFact: [0, 3.0]\r\n\tPositionYFact: [0, 4]\r\n\tVariableFact: ['at', (1, 2)]\r\n"
      "RULE: 1 VelocityXFact: [0, 2.0]->VelocityXFact: [0, 0]\r\n",
      "", "g");
  EXPECT_THAT(dump.table.entities, ElementsAre("it's [a], b"));
  EXPECT_THAT(dump.table.rows, ElementsAre(EntityRow{0, {16, 32, 0, 0, 3, 4}, 0}));
  EXPECT_EQ(dump.incomplete, 1U);
}

TEST(RuleDump, LinesMayEndInACarriageReturnAlone) {
  std::string text = kPaperRule + kPaperRule;
  std::ranges::replace(text, '\n', '\r');
  EXPECT_EQ(parse_text_dump(text, "", "g").rules, 2U);
  EXPECT_THAT([] { parse_text_dump("RULE 1:\r\n\rPositionXFact: [0, 3", "d.txt", "g"); },
              test::refuses("d.txt: line 3"));
}

TEST(RuleDump, ArrowsAndBracketsMayBePartOfAName) {
  const RuleDump dump = parse_text_dump(
      "RULE 1: VelocityXFact: ['a->b', 2]->VelocityXFact: ['a->b', 0.5*v+4*side_x@'ship (red']\n"
      "AnimationFact: ['a->b', (4, 3, 3)] VelocityYFact: ['a->b', 0]\n"
      "PositionXFact: ['a->b', 5] PositionYFact: ['a->b', 6]\n",
      "", "g");
  EXPECT_THAT(dump.table.entities, ElementsAre("a->b"));
  EXPECT_THAT(dump.table.rows, ElementsAre(EntityRow{0, {3, 4, 2, 0, 5, 6}, 0}));
}

TEST(RuleDump, MechanicMakerKeepsWhatAppearsApartFromWhatWasThere) {
  const RuleDump dump = parse_mechanic_maker(R"([
    {"type": "1", "fact": "EmptyFact: ", "id": 0},
    {"type": "2", "fact": "EmptyFact: VelocityXFact: [0, 1]|VelocityYFact: [0, 0]|AnimationFact: [0, 'egg', 1.0, 1.0]|PositionXFact: [0, 5.0]|PositionYFact: [0, 6.0]|", "id": 0},
    {"type": "0", "fact": "AnimationFact: [0, 'hen', 2.0, 3.0]", "id": 0},
    {"type": "0", "fact": "VelocityXFact: [0, 0]", "id": 0},
    {"type": "0", "fact": "VelocityYFact: [0, -1.0]", "id": 0},
    {"type": "0", "fact": "InequalityFact: ['PositionXFact: [0, 7.0]', 7.0, '>=']", "id": 0},
    {"type": "0", "fact": "RelationshipFactX: [0, 1, 'West', 'East', 2]", "id": 0},
    {"type": "0", "fact": "PositionYFact: [0, 8.0]", "id": 0}])",
                                             "", "g");
  EXPECT_THAT(dump.table.entities, ElementsAre("hen", "egg"));
  EXPECT_THAT(dump.table.rows, ElementsAre(EntityRow{0, {2, 3, 0, -1, 7, 8}, 0},
                                           EntityRow{1, {1, 1, 1, 0, 5, 6}, 0}));
  EXPECT_EQ(dump.incomplete, 0U);
}

TEST(RuleDump, NamesThePlaceOfAMistake) {
  EXPECT_THAT([] { parse_text_dump("RULE 1:\nPositionXFact: [0, 3", "d.txt", "g"); },
              test::refuses("d.txt: line 2"));
  EXPECT_THAT([] { parse_text_dump("RULE 1:\nPositionXFact: [0, 1e99]", "d.txt", "g"); },
              test::refuses("1e99"));
  EXPECT_THAT([] { parse_mechanic_maker(R"([{"type": "0", "id": 1}])", "d.json", "g"); },
              test::refuses("d.json: item 1"));
  EXPECT_THAT([] { parse_mechanic_maker("[3]", "d.json", "g"); }, test::refuses("item 1"));
}

TEST(RuleDump, DamagedTextIsReadOrRefused) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& edits) {
    const std::string marks = "[](),'\"\\:|!\n 9e";
    std::string text = kPaperRule;
    for (const auto& [at, mark] : edits) text[at % text.size()] = marks[mark % marks.size()];
    try {
      RC_ASSERT(parse_text_dump(text, "d.txt", "g").rules <= 1U);
    } catch (const InputError& error) {
      RC_ASSERT(std::string(error.what()).starts_with("d.txt: line "));
    }
  }));
}

}  // namespace
}  // namespace ludovec::entities
