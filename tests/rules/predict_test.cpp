#include "ludovec/predict.h"

#include <gmock/gmock.h>

#include "rules/toy_games.h"
#include "rules/toy_recorder.h"

namespace ludovec::test {
namespace {

TEST(Predict, NeverLooksAtLaterFrames) {
  const Tracks full = predict(invaders_game(), play_invaders(400, 2));
  for (const int frames : {1, 57, 333}) {
    Tracks shorter = play_invaders(frames, 2);
    shorter.width = shorter.height = 7;
    EXPECT_THAT(predict(invaders_game(), shorter).at(frames),
                testing::ElementsAreArray(full.at(frames)));
  }
}

TEST(Predict, AClassThatTheGameLacksKeepsItsRhythm) {
  const Tracks clip = play_traffic(200);
  const PredictionScore score = score_prediction(clip, predict(squash_game(), clip));
  EXPECT_GT(score.classes[0].exact, 0.9);
  EXPECT_LT(score.classes[0].constant_velocity, 0.1);
  EXPECT_THAT(prediction_notes(squash_game(), clip),
              testing::ElementsAre(testing::HasSubstr("'car'"), testing::HasSubstr("no inputs")));
}

TEST(Predict, StopsBelievingARuleThatAnEntityDefies) {
  Game game = squash_game();
  game.classes[1].name = "car";
  const Tracks clip = play_traffic(50);
  EXPECT_GT(score_prediction(clip, predict(game, clip)).classes[0].exact, 0.7);
}

TEST(Predict, PicksUpAHabitThatNeitherRulesNorRhythmKnow) {
  ToyRecorder recorder("hops", {"frog"}, 1);
  for (int life = 0; life < 40; ++life) {
    Toy frog = recorder.make({recorder.roll(50), 5, 4, 4});
    for (const int hop : {1, 3, 2, 6, 4, 7, 5, 9, 8, 0}) {
      recorder.show(0, frog);
      recorder.press({"NOOP"}, 0);
      frog.box.x += hop;
    }
  }
  const Tracks clip = recorder.finish();
  EXPECT_GT(score_prediction(clip, predict(squash_game(), clip)).classes[0].exact, 0.85);
  EXPECT_LT(score_prediction(clip, predict(squash_game(), clip, {.rules_only = true})).exact, 0.1);
}

TEST(Score, CountsPositionsVanishingsAndSpawns) {
  Tracks clip;
  clip.frames = 3;
  clip.classes = {{"a", false, {}}};
  clip.rows = {{0, 0, 0, -1, 0, 0, 2, 2}, {1, 0, 0, -1, 5, 0, 2, 2}, {2, 1, 0, -1, 50, 50, 2, 2}};
  Tracks guess = clip;
  guess.rows = {{1, 0, 0, -1, 5, 0, 2, 2},
                {1, Sighting::kNoId, 0, -1, 9, 9, 2, 2},
                {2, Sighting::kNoId, 0, -1, 54, 46, 2, 2}};
  const PredictionScore score = score_prediction(clip, guess);
  EXPECT_EQ(score.exact, 1);
  EXPECT_EQ(score.constant_velocity, 0);
  EXPECT_EQ(score.vanish.f1(), 1);
  EXPECT_DOUBLE_EQ(score.spawn.f1(), 2.0 / 3);
  EXPECT_EQ(score.whole_frames, 0.5);
}

TEST(Rollout, FollowsTheTrueGameForManySteps) {
  const Tracks clip = play_invaders(120, 2);
  const Tracks run = rollout(invaders_game(), clip, {.steps = 60, .first_frame = 20});
  ASSERT_EQ(run.frames, 61);
  EXPECT_EQ(run.at(60).front().box(), clip.at(80).front().box());
  const auto is_true = [&](const Sighting& entity) {
    return std::ranges::count(clip.at(80), entity.box(), &Sighting::box) == 1;
  };
  EXPECT_GE(std::ranges::count_if(run.at(60), is_true), std::ssize(clip.at(80)) - 2);
}

}  // namespace
}  // namespace ludovec::test
