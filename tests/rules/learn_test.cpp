#include "ludovec/learn.h"

#include <gmock/gmock.h>
#include <omp.h>

#include <cstdlib>

#include "io/files.h"
#include "ludovec/limits.h"
#include "ludovec/notation.h"
#include "ludovec/predict.h"
#include "rules/toy_games.h"
#include "rules/toy_recorder.h"
#include "support/scratch.h"

namespace ludovec::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

// scripts/update_goldens.sh sets the variable.
void expect_golden(const Game& game) {
  const std::string path = LUDOVEC_SOURCE_DIR "/tests/rules/golden/" + game.name + ".txt";
  if (std::getenv("LUDOVEC_UPDATE_GOLDENS") != nullptr) io::write_file(path, describe_rules(game));
  EXPECT_EQ(describe_rules(game), io::read_text(path, limits::kJsonBytes));
}

PredictionScore score_on(const Game& game, const Tracks& clip) {
  return score_prediction(clip, predict(game, clip));
}

TEST(Learn, ToyGamesMatchTheirGoldenFiles) {
  expect_golden(squash_game());
  expect_golden(invaders_game());
  expect_golden(learn(std::array{play_traffic(1000)}));
  expect_golden(learn(std::array{play_platformer(4000, 1)}));
}

TEST(Learn, AClassMayMoveByThousandsOfPixels) {
  ToyRecorder recorder("vast", {"walker"}, 1);
  Toy walker = recorder.make({0, 0, 4, 4});
  constexpr int kStride = 2000;
  for (int frame = 0, way = 1, moves = 0; frame < 1000; ++frame) {
    recorder.show(0, walker);
    recorder.press({"NOOP"}, 0);
    if (recorder.roll(6) == 0) moves = 1 - moves;
    if (std::abs(walker.box.x + way * kStride) > limits::kCoordinate) way = -way;
    walker.box.x += moves * way * kStride;
  }
  const Game game = game_from_json(game_to_json(learn(std::array{recorder.finish()})));
  EXPECT_THAT(mechanics_of(game), Contains(HasSubstr("moves on by 2000 in x")));
}

TEST(Learn, FindsThePaddleAndTheBounce) {
  EXPECT_THAT(mechanics_of(squash_game()),
              IsSupersetOf({"paddle moves up by 3 when UP is held.",
                            "paddle moves down by 3 when DOWN is held.",
                            "ball reverses its last x move when it runs into paddle in x."}));
}

TEST(Learn, FindsFiringHittingAndMarching) {
  const std::vector<std::string> mechanics = mechanics_of(invaders_game());
  EXPECT_THAT(mechanics, IsSupersetOf({"ship spawns shot 3 right and 4 up from its corner when "
                                       "FIRE is held and there is no shot.",
                                       "alien vanishes when it is about to hit shot.",
                                       "shot vanishes when it is about to hit alien."}));
  EXPECT_THAT(mechanics, Contains(testing::ContainsRegex("alien reverses .* edge")));
  EXPECT_THAT(mechanics, Contains(testing::ContainsRegex("alien moves down by 4 .* edge")));
}

TEST(Learn, PredictsAnotherPlayAlmostExactly) {
  for (const PredictionScore& score : {score_on(squash_game(), play_squash(1000, 2)),
                                       score_on(invaders_game(), play_invaders(1000, 2))}) {
    EXPECT_GT(score.exact, 0.98);
    EXPECT_GT(score.exact, score.constant_velocity);
    EXPECT_GT(score.vanish.f1(), 0.85);
    EXPECT_GT(score.spawn.f1(), 0.9);
  }
}

TEST(Learn, KeepsTheMechanicsAndLeavesTheNoise) {
  const Game game = learn(std::array{with_jitter(play_invaders(3000, 1), 0.03, 7)});
  const std::vector<std::string> mechanics = mechanics_of(game);
  EXPECT_THAT(mechanics, IsSupersetOf({"ship moves left by 2 when LEFT is held.",
                                       "ship stands still in y in every step.",
                                       "alien vanishes when it is about to hit shot."}));
  EXPECT_LE(mechanics.size(), mechanics_of(invaders_game()).size() + 3);
  EXPECT_GT(score_on(game, play_invaders(1000, 2)).exact, 0.95);
}

TEST(Learn, WithoutInputsThePlayerMovesAtRandom) {
  Tracks clip = play_squash(2000, 1);
  clip.inputs = {};
  EXPECT_THAT(mechanics_of(learn({&clip, 1})), Contains(HasSubstr("paddle at random")));
}

TEST(Learn, JoinsClipsByClassName) {
  Tracks swapped = play_squash(1000, 4);
  std::swap(swapped.classes[0], swapped.classes[1]);
  for (Sighting& row : swapped.rows) row.cls = static_cast<std::int16_t>(1 - row.cls);
  const Game game = learn(std::array{play_squash(1000, 3), swapped}, {.name = "both"});
  EXPECT_EQ(game.name, "both");
  EXPECT_EQ(game.classes.size(), 2);
  EXPECT_GT(score_on(game, play_squash(500, 2)).exact, 0.97);
}

TEST(Learn, LeavesTheHudOutUnlessAsked) {
  Tracks clip = play_traffic(300);
  clip.classes[0].hud = true;
  EXPECT_TRUE(learn({&clip, 1}).rules.empty());
  EXPECT_FALSE(learn({&clip, 1}, {.name = "", .hud = true}).rules.empty());
}

TEST(Learn, GivesTheSameGameOnAnyNumberOfThreads) {
  const int threads = omp_get_max_threads();
  const Tracks clip = play_invaders(600, 5);
  omp_set_num_threads(1);
  const Game alone = learn({&clip, 1});
  omp_set_num_threads(3);
  EXPECT_TRUE(learn({&clip, 1}) == alone);
  omp_set_num_threads(threads);
}

TEST(Learn, StoresTheDistinctStatesOfEachClass) {
  const std::vector<EntityState>& states = squash_game().profiles[0].states;
  EXPECT_THAT(states, Contains(EntityState{4, 40, 0, -3, 88, 0}));
  EXPECT_EQ(std::ranges::adjacent_find(states, std::greater_equal()), states.end());
}

TEST(Learn, CopesWithClipsOfAFewFrames) {
  for (const int frames : {1, 2, 3, 10}) {
    const Tracks clip = play_invaders(frames, 1);
    const Game game = game_from_json(game_to_json(learn({&clip, 1})));
    EXPECT_EQ(predict(game, clip).frames, frames + 1);
  }
}

TEST(Learn, RefusesWhatItCannotUse) {
  EXPECT_THAT([] { learn({}); }, refuses("no clip"));
  Tracks clip = play_traffic(10);
  clip.rows[4].id = Sighting::kNoId;
  EXPECT_THAT([&] { learn({&clip, 1}); }, refuses("link the detections"));
  clip.rows.clear();
  EXPECT_THAT([&] { learn({&clip, 1}); }, refuses("no entities"));
}

TEST(Learn, CanBeCancelled) {
  const Tracks clip = play_squash(300, 1);
  EXPECT_THROW(learn({&clip, 1}, {}, [](const ProgressEvent&) { return false; }), Cancelled);
}

}  // namespace
}  // namespace ludovec::test
