// Tracks follow the entity itself, and not the accidents of how it is drawn.
#include "film.h"

namespace ludovec::toy {
namespace {

TEST(Steadying, KeepsTheTrueStepsOfASpriteThatTucksInItsLegsToJump) {
  const Image tucked = art({".######.", "##o##o##", "########", "#.#..#.#"}, kRed);
  const auto path = [](int t) { return Point{10 + t, 60 - 8 * pace(t / 4, 2)}; };
  const Tracks tracks = Film(120, [&](Image& screen, int t) {
                          const bool high = t % 16 >= 8 && t % 16 < 14;
                          const Point at = path(t);
                          draw(screen, high ? tucked : crab(), {at.x, at.y + (high ? 2 : 0)});
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 120, path), std::set{0});
}

TEST(Steadying, LeavesTheStridesOfASpriteThatMovesOnlyAsItsPoseChanges) {
  const Image stride =
      art({"..#..#..", ".######.", "##o##o##", "########", "..#..#..", ".#....#."}, kRed);
  const auto path = [](int t) { return Point{10 + 2 * pace(t / 3, 12), 60}; };
  const Tracks tracks = Film(150, [&](Image& screen, int t) {
                          draw(screen, t / 3 % 2 == 0 ? crab() : stride, path(t));
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 150, path), std::set{0});
}

TEST(Steadying, SeesOneSpriteOnBothSidesOfAPillar) {
  const auto path = [](int t) { return Point{40 + pace(t, 60), 60}; };
  const Tracks tracks = Film(90, [&](Image& screen, int t) {
                          draw(screen, crab(), path(t));
                          fill(screen, {70, 0, 4, kHeight}, kYellow);
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 90, path).size(), 1U);
  EXPECT_EQ(tracks.at(28).size(), tracks.at(0).size());
}

TEST(Steadying, SeesOneSpriteAtBothSidesOfTheScreen) {
  const auto path = [](int t) { return Point{(140 + t / 8) % kWidth, 10 + pace(t, 90)}; };
  const Tracks tracks = Film(200, [&](Image& screen, int t) {
                          draw(screen, crab(), path(t));
                          draw(screen, crab(), {path(t).x - kWidth, path(t).y});
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 200U);
  EXPECT_EQ(ids_along(tracks, 0, 200, path), std::set{0});
}

TEST(Steadying, GivesEachShotOfAQuickVolleyItsOwnId) {
  const auto path = [](int t) { return Point{20 + 4 * (t % 5), 60}; };
  const Tracks tracks = Film(60, [&](Image& screen, int t) {
                          fill(screen, {path(t).x, path(t).y, 3, 2}, kYellow);
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 60, path).size(), 12U);
}

TEST(Steadying, FollowsARayThatGrowsAndDoesNotTakeItForTheNext) {
  const auto path = [](int t) { return Point{10 + 20 * (t % 4), 30 + 2 * (t / 4)}; };
  const Tracks tracks = Film(60, [&](Image& screen, int t) {
                          const Box ray{path(t).x, path(t).y, 20 + 12 * (t % 4), 1};
                          fill(screen, ray, t % 2 == 0 ? kYellow : kRed);
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 60U);
  EXPECT_EQ(tracks.rows.back().id, 14);
}

TEST(Steadying, FollowsALeapLikeOneSeenBefore) {
  const auto path = [](int t) {
    const int height = t < 20 ? 22 : 26;
    return Point{10 + t, t % 20 == 10 ? 80 - height : 80};
  };
  const Tracks tracks =
      Film(60, [&](Image& screen, int t) { draw(screen, ship(), path(t)); }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 60, path), std::set{0});
}

Point cruising(int t) { return {10 + t, 90}; }

TEST(Steadying, IgnoresScrapsOfHillsThatSlideBy) {
  const Tracks tracks = Film(80, [](Image& screen, int t) {
                          fill(screen, {0, 46, kWidth, 4}, kYellow);
                          for (int x = t % 20 - 20; x < kWidth; x += 20) {
                            fill(screen, {x, 40, 2, 6}, kYellow);
                            if (t % 8 < 5) fill(screen, {x + 8, 39, 4, 4}, kYellow);
                          }
                          draw(screen, ship(), cruising(t));
                        }).tracked();
  for (const Sighting& row : tracks.rows) ASSERT_GE(row.y, 46) << row.frame;
  EXPECT_EQ(ids_along(tracks, 0, 80, cruising).size(), 1U);
}

TEST(Steadying, IgnoresNotchesInTheSideOfTheScreen) {
  const Tracks tracks = Film(60, [](Image& screen, int t) {
                          fill(screen, {0, 20 + t, 8, 1}, rgb(0, 0, 0));
                          draw(screen, ship(), cruising(t));
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 60U);
}

TEST(Steadying, IgnoresSliversThatKeepNoCourse) {
  const Tracks tracks = Film(160, [](Image& screen, int t) {
                          const int age = t % 20;
                          if (age < 8) fill(screen, {30 + 5 * age + 3 * (age % 2), 40, 4, 1}, kRed);
                          draw(screen, ship(), cruising(t / 2));
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 160U);
}

TEST(Steadying, DoesNotTakeAGrowingTunnelForBricks) {
  const Tracks tracks = Film(200, [](Image& screen, int t) {
                          fill(screen, {16, 40, std::min(128, 64 + 8 * (t / 13)), 6}, kRed);
                        }).tracked();
  for (const EntityClass& found : tracks.classes) EXPECT_NE(found.name, "brick");
}

}  // namespace
}  // namespace ludovec::toy
