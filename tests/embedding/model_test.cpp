#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "embedding/toy_table.h"
#include "support/scratch.h"
#include "support/threads.h"

namespace ludovec::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double distance_between(std::span<const float> a, std::span<const float> b) {
  return std::sqrt(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                                         [](float x, float y) { return (x - y) * (x - y); }));
}

EntityTable there_and_back(const Model& model, const EntityTable& table) {
  return decode(model, embed(model, table));
}

TEST(Embedding, DefaultGivesBackRowsAndBehaviour) {
  const EntityTable table = toy_table(2);
  const EntityTable back = there_and_back(toy_model(), table);
  EXPECT_EQ(back.rows, table.rows);
  EXPECT_THAT(back.behaviour, testing::Pointwise(testing::FloatNear(0.05F), table.behaviour));
  EXPECT_THAT(embedding_notes(toy_model(), table), testing::IsEmpty());
}

// One game without behaviour, trained until training stopped by itself.
const Model& plain_model() {
  static const Model model = train(without_behaviour(toy_table(1)));
  return model;
}

TEST(Embedding, DefaultGivesBackValuesThatItNeverSaw) {
  EntityTable table = toy_table(1);
  for (int i = 0; EntityRow & row : table.rows) {
    const int large = 100'000 - 833 * i++;
    row.state = {large, i, -large, large / 3, -large, large};
  }
  const EntityTable back = there_and_back(plain_model(), table);
  for (std::size_t i = 0; i < table.rows.size(); ++i) ASSERT_EQ(back.rows[i], table.rows[i]) << i;
}

TEST(Embedding, TellsApartHundredsOfClassesThatBehaveAlike) {
  const EntityTable table = toy_table(70);
  EXPECT_EQ(there_and_back(train(table, {.epochs = 1}), table).rows, table.rows);
}

TEST(Embedding, PlacesAnUnseenGameByBehaviourAndSaysSo) {
  const EntityTable table = toy_table(3, "new");
  const NamedVectors unseen = embed_classes(toy_model(), table);
  const Matrix& known = toy_model().classes().vectors;
  for (int i = 0; i < 3 * kRoles; ++i) {
    for (int j = 0; j < 2 * kRoles; ++j) {
      const bool alike = role_of(i / kRoles, i % kRoles) == role_of(j / kRoles, j % kRoles);
      EXPECT_EQ(distance_between(unseen.vectors.row(i), known.row(j)) < 10, alike) << i << ' ' << j;
    }
  }
  EXPECT_THAT(embedding_notes(toy_model(), table), ElementsAre(HasSubstr("'new0:a'")));
}

TEST(Embedding, StopsByItselfAndLearnsToPlaceUnnamedRowsWithoutBehaviour) {
  const EntityTable table = without_behaviour(toy_table(1));
  const Model& model = plain_model();
  EXPECT_LT(model.training().curve.size(), 40);
  EXPECT_LT(model.training().curve.back().loss, model.training().curve.front().loss);
  EXPECT_GT(model.training().kl, 0.5);
  EXPECT_GE(model.training().active_dimensions, 7);
  EXPECT_EQ(there_and_back(model, without_behaviour(toy_table(1, "new"))).rows, table.rows);
}

TEST(Embedding, ABlendHasBehaviourBetweenItsParents) {
  const Matrix& means = toy_model().classes().vectors;
  Matrix blend(1, kLatentSize);
  for (std::size_t i = 0; i < kLatentSize; ++i) {
    blend.values[i] = (means.row(0)[i] + means.row(1)[i]) / 2;
  }
  EXPECT_THAT(decode(toy_model(), blend).behaviour, testing::Each(testing::FloatNear(0.5F, 0.15F)));
}

TEST(Embedding, MatchesLabelsAndColumnsByName) {
  const EntityTable table = toy_table(2);
  EntityTable turned = table;
  std::ranges::reverse(turned.entities);
  for (EntityRow& row : turned.rows) row.entity = kRoles - 1 - row.entity;
  std::ranges::reverse(turned.behaviour_names);
  for (std::size_t i = 0; i < turned.behaviour.size(); i += 2) {
    std::swap(turned.behaviour[i], turned.behaviour[i + 1]);
  }
  EXPECT_EQ(embed(toy_model(), turned), embed(toy_model(), table));
  EXPECT_EQ(embed(toy_model(), without_behaviour(table)), embed(toy_model(), table));
  EXPECT_THAT(embedding_notes(toy_model(), without_behaviour(table)),
              ElementsAre(HasSubstr("lacks the behaviour 'follows_buttons'")));
}

TEST(Embedding, ARowsVectorDoesNotDependOnItsCompany) {
  const EntityTable table = toy_table(100);
  const Matrix all = embed(toy_model(), table);
  for (const std::size_t row : {0, 77, 5999}) {
    const Matrix alone = embed(toy_model(), select_rows(table, {&row, 1}));
    EXPECT_THAT(alone.values, testing::ElementsAreArray(all.row(row)));
  }
}

TEST(Embedding, TheSeedAloneDecidesTheModel) {
  for (const std::string& name : preset_names()) {
    const auto bytes = [&](int count, std::uint64_t seed) {
      const ThreadCount threads(count);
      return model_to_bytes(train(toy_table(2), {parse_preset(name), seed, 4}));
    };
    const std::string first = bytes(1, 1);
    EXPECT_TRUE(first == bytes(3, 1)) << name;
    EXPECT_FALSE(first == bytes(1, 2)) << name;
  }
}

TEST(Embedding, PaperPresetsLearnTheirTable) {
  const EntityTable table = toy_table(1);
  for (const Preset preset : {Preset::kPaper, Preset::kPaperNumeric}) {
    const Model model = train(table, {.preset = preset, .epochs = 400});
    const Matrix vectors = embed(model, table);
    EXPECT_GE(std::ranges::min(vectors.values), 0);
    const EntityTable back = decode(model, vectors);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      EXPECT_EQ(back.rows[i].entity, table.rows[i].entity);
      EXPECT_NEAR(back.rows[i].state.velocity_y, table.rows[i].state.velocity_y, 1);
    }
  }
}

TEST(Embedding, PaperPresetTellsOfValuesThatItCannotHold) {
  EntityTable table = toy_table(1);
  const Model model = train(table, {.preset = Preset::kPaper, .epochs = 1});
  table.rows[4].state.position_y = 99;
  EXPECT_THAT(embedding_notes(model, table), ElementsAre(HasSubstr("1 of 60 rows have a value")));
  table.rows[4].state.position_y = 250;
  EXPECT_THAT([&] { embed(model, table); }, refuses("row 5 ('g0:a'): position_y is 250"));
  EXPECT_THAT([&] { train(table, {.preset = Preset::kPaper}); }, refuses("--downscale 3"));
  EXPECT_THAT([&] { train(toy_table(201), {.preset = Preset::kPaper}); }, refuses("room for 200"));
}

TEST(Embedding, AModelKeepsItsDownscaleAndDealsInFullPixels) {
  const EntityTable table = toy_table(1);
  const EntityTable small = downscaled(table, 3);
  for (const Preset preset : {Preset::kPaper, Preset::kDefault}) {
    const Model model = model_from_bytes(model_to_bytes(train(table, {preset, 0, 2, 3})));
    const Model by_hand = train(distinct_rows(small), {preset, 0, 2});
    const Matrix vectors = embed(model, table);
    EXPECT_EQ(model.downscale(), 3);
    EXPECT_EQ(vectors, embed(by_hand, small));
    EXPECT_EQ(downscaled(decode(model, vectors), 3), decode(by_hand, vectors));
  }
  EXPECT_THAT([&] { train(table, {.downscale = 0}); }, refuses("downscale must be from 1"));
}

TEST(Embedding, NamesTheFirstBadRowOfALongTable) {
  const ThreadCount threads(3);
  EntityTable table = toy_table(200);
  for (std::size_t row = 1999; row < table.rows.size(); ++row) table.rows[row].game = -1;
  EXPECT_THAT([&] { embed(toy_model(), table); }, refuses("row 2000: its game"));
}

TEST(Embedding, ManyClassesTrainInCohortsAndStayThemselves) {
  const EntityTable table = toy_table(180);
  const Model model = train(table, {.epochs = 1});
  ASSERT_GT(model.classes().names.size(), 512);
  const EntityTable decoded = decode(model, model.classes().vectors);
  for (std::size_t i = 0; const EntityRow& row : decoded.rows) {
    EXPECT_EQ((ClassName{decoded.games[row.game], decoded.entities[row.entity]}),
              model.classes().names[i++]);
  }
}

TEST(Embedding, OneRowIsEnoughToTrainOn) {
  const std::size_t first = 0;
  const EntityTable table = select_rows(toy_table(1), {&first, 1});
  EXPECT_EQ(there_and_back(train(table, {.epochs = 1}), table), table);
}

TEST(Embedding, RefusesMalformedTablesAndVectors) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT([] { train({}); }, refuses("no rows"));
  EXPECT_EQ(embed(toy_model(), {}).rows, 0);
  EntityTable table = toy_table(1);
  table.behaviour[81] = kNan;
  EXPECT_THAT([&] { embed(toy_model(), table); }, refuses("row 41: 'projectile' is nan"));
  table.rows[2].game = -1;
  EXPECT_THAT([&] { train(table); }, refuses("row 3: its game"));
  table.behaviour.pop_back();
  EXPECT_THAT([&] { embed(toy_model(), table); }, refuses("do not fill"));

  EXPECT_THAT([] { decode(toy_model(), Matrix(1, 24)); }, refuses("25 numbers, not 24"));
  Matrix vectors(2, kLatentSize);
  vectors.row(1)[3] = kNan;
  EXPECT_THAT([&] { decode(toy_model(), vectors); }, refuses("row 2: z3 is nan"));
  vectors.row(1)[3] = 1e7F;
  EXPECT_EQ(decode(toy_model(), vectors).rows[1].state.velocity_y, 100'000);
}

TEST(Embedding, TrainingCanBeCancelled) {
  const Progress stop = [](const ProgressEvent& event) { return event.done == 0; };
  EXPECT_THROW(train(toy_table(1), {}, stop), Cancelled);
}

}  // namespace
}  // namespace ludovec::test
