#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "remix/morph.h"
#include "remix/toy_games.h"

namespace ludovec::testing {
namespace {

// The drone is 16x6 and goes sideways at 1; the moth is 8x10 and goes diagonally at 5.
struct Flight {
  Point size;
  Point speed;
};

Remix drone_to_moth(double weight) {
  return remix(toy_model(), gallery(), std::vector{garden()}, {"drone", "moth", weight});
}

Flight flight_at(double weight) {
  const Game game = drone_to_moth(weight).game;
  const int cls = class_index(game, "drone+moth");
  const auto run = hold(game, "NOOP", 2);
  const Box before = boxes_of(run[0], cls).at(0);
  const Box after = boxes_of(run[1], cls).at(0);
  EXPECT_EQ(game.classes[cls].sprites.at(0).width, after.w);
  return {{after.w, after.h}, {std::abs(after.x - before.x), std::abs(after.y - before.y)}};
}

TEST(Blend, ItsEndsAreTheTwoClasses) {
  EXPECT_EQ(flight_at(0).size, (Point{16, 6}));
  EXPECT_EQ(flight_at(0).speed, (Point{1, 0}));
  EXPECT_EQ(flight_at(1).size, (Point{8, 10}));
  EXPECT_EQ(flight_at(1).speed, (Point{5, 5}));
}

TEST(Blend, ItsMiddleLiesBetweenThemInSizeAndSpeed) {
  using ::testing::AllOf, ::testing::Gt, ::testing::Lt;
  const Flight middle = flight_at(0.5);
  EXPECT_THAT(middle.size.x, AllOf(Gt(8), Lt(16)));
  EXPECT_THAT(middle.size.y, AllOf(Gt(6), Lt(10)));
  EXPECT_THAT(middle.speed.x, AllOf(Gt(1), Lt(5)));
  EXPECT_TRUE(drone_to_moth(0.5).playtest.passed());
}

TEST(Blend, ItsNumbersLieBetweenTheirs) {
  Game donor = garden();
  const StartEntity moth = donor.start.entities.at(3);
  ASSERT_EQ(moth.cls, class_index(donor, "moth"));
  donor.start.entities.insert(donor.start.entities.end(), 8, moth);
  const auto crowd_at = [&](double weight) {
    const Game game = remix(toy_model(), gallery(), {&donor, 1}, {"drone", "moth", weight}).game;
    return boxes_of(hold(game, "NOOP", 1).back(), class_index(game, "drone+moth")).size();
  };
  EXPECT_EQ(crowd_at(0), 1U);
  EXPECT_EQ(crowd_at(0.3), 2U);
  EXPECT_EQ(crowd_at(0.8), 6U);
  EXPECT_EQ(crowd_at(1), 9U);
}

TEST(Blend, RefusesAWeightOutsideZeroToOne) {
  for (const double weight : {-0.1, 1.1, std::nan("")})
    EXPECT_THROW(drone_to_moth(weight), InputError);
}

Image bar(int x, Colour colour) {
  Image image(8, 8);
  fill(image, {x, 0, 2, 8}, colour);
  return image;
}

TEST(Morph, ItsEndsAreTheTwoSprites) {
  const Image left = bar(0, rgb(200, 0, 0));
  const Image right = bar(6, rgb(0, 0, 100));
  EXPECT_EQ(remixing::morph(left, right, {8, 8}, 0), left);
  EXPECT_EQ(remixing::morph(left, right, {8, 8}, 1), right);
}

TEST(Morph, ShapesThatDoNotOverlapStillGiveOne) {
  const Image middle = remixing::morph(bar(0, rgb(200, 0, 0)), bar(6, rgb(0, 0, 100)), {8, 8}, 0.5);
  EXPECT_GE(std::ranges::count(middle.pixels, rgb(100, 0, 50)), 16);
}

}  // namespace
}  // namespace ludovec::testing
