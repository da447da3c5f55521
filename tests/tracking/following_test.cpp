// Entities are found, and keep their ids and their boxes through what real footage does to them.
#include "film.h"

namespace ludovec::toy {
namespace {

Point sailing(int t) { return {10 + pace(2 * t, 120), 80}; }

TEST(Following, FindsAColouredSpriteExactlyAndLeavesItOutOfTheBackground) {
  const Tracks tracks =
      Film(60, [](Image& screen, int t) { draw(screen, crab(), sailing(t)); }).tracked();
  EXPECT_EQ(tracks.rows.size(), 60U);
  EXPECT_EQ(ids_along(tracks, 0, 60, sailing), std::set{0});
  ASSERT_EQ(tracks.classes.size(), 1U);
  EXPECT_EQ(tracks.classes[0].sprites, std::vector{crab()});
  EXPECT_EQ(tracks.background, Image(kWidth, kHeight, kNight));
  EXPECT_TRUE(tracks.camera.empty());
}

TEST(Following, CarriesTracksThroughFlickerAndBlankFrames) {
  const Tracks tracks = Film(59, [](Image& screen, int t) {
                          if (t == 30) return fill(screen, {0, 0, kWidth, kHeight}, rgb(0, 0, 0));
                          if (t % 2 == 0) draw(screen, ship(), sailing(t));
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 59, sailing), std::set{0});
  EXPECT_TRUE(tracks.cuts.empty());
}

TEST(Following, KeepsIdsWhenSpritesCross) {
  const auto other = [](int t) { return Point{130 - 2 * t, 78}; };
  const Tracks tracks = Film(60, [&](Image& screen, int t) {
                          draw(screen, ship(), sailing(t));
                          draw(screen, crab(), other(t));
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 120U);
  EXPECT_EQ(ids_along(tracks, 0, 60, sailing).size(), 1U);
  EXPECT_EQ(ids_along(tracks, 0, 60, other).size(), 1U);
}

TEST(Following, EndsAStillEntityWhenItIsEaten) {
  const Tracks tracks = Film(100, [](Image& screen, int t) {
                          for (int i = 0; i < 8; ++i) {
                            if (i != 3 || t < 70) fill(screen, {20 + 14 * i, 50, 4, 2}, kYellow);
                          }
                          draw(screen, ship(), sailing(t));
                        }).tracked();
  EXPECT_EQ(tracks.at(69).size(), 9U);
  EXPECT_EQ(tracks.at(70).size(), 8U);
  EXPECT_EQ(ids_along(tracks, 0, 100, [](int) { return Point{20, 50}; }).size(), 1U);
}

TEST(Following, SplitsAChainOfTouchingLinks) {
  const Image link = art({".##.", "###.", "####", "####", "###.", ".##."}, kRed);
  const Tracks tracks = Film(60, [&](Image& screen, int t) {
                          for (int i = 0; i < 5; ++i) draw(screen, link, {10 + t + 4 * i, 50});
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 5U * 60);
  EXPECT_EQ(ids_along(tracks, 0, 60, [](int t) { return Point{18 + t, 50}; }).size(), 1U);
}

TEST(Following, SplitsABarIntoTheBricksThatItLoses) {
  const Tracks tracks = Film(100, [](Image& screen, int t) {
                          fill(screen, {16, 40, 128, 6}, kRed);
                          if (t >= 40) fill(screen, {40, 40, 8, 6}, kNight);
                          if (t >= 70) fill(screen, {96, 40, 8, 6}, kNight);
                        }).tracked();
  EXPECT_EQ(tracks.at(0).size(), 16U);
  EXPECT_EQ(tracks.at(99).size(), 14U);
  EXPECT_EQ(class_at(tracks, 0, {40, 40}).name, "brick");
}

TEST(Following, KeepsAnIdRoundTheEdgeOfTheScreen) {
  const Tracks tracks = Film(100, [](Image& screen, int t) {
                          for (const int x : {2 * t + 60, 2 * t + 60 - kWidth})
                            draw(screen, crab(), {x, 60});
                        }).tracked();
  EXPECT_EQ(row_at(tracks, 0, {60, 60}).id, row_at(tracks, 90, {80, 60}).id);
  EXPECT_EQ(tracks.rows.size(), 100U);
}

TEST(Following, HoldsTheBoxSteadyWhileASpriteBobs) {
  const Image crouched = art({".######.", "##o##o##", "########", "#.#..#.#"}, kRed);
  const Tracks tracks = Film(100, [&](Image& screen, int t) {
                          const bool low = t / 3 % 2 == 1;
                          draw(screen, low ? crouched : crab(), {10 + t, low ? 53 : 50});
                        }).tracked();
  ASSERT_EQ(tracks.rows.size(), 100U);
  EXPECT_EQ(tracks.classes.size(), 1U);
  for (const Sighting& row : tracks.rows) {
    const Box first = tracks.rows[0].box();
    ASSERT_EQ(row.box(), (Box{first.x + row.frame, first.y, first.w, first.h})) << row.frame;
  }
}

TEST(Following, MeasuresAScrollingCamera) {
  const Tracks tracks = Film(60, [](Image& screen, int t) {
                          for (int i = 0; i < 40; ++i) {
                            const int height = 10 + i * i * 7 % 50;
                            fill(screen, {11 * i - 3 * t, kHeight - height, 11, height}, kYellow);
                          }
                          draw(screen, ship(), {70, 30 + pace(t, 12)});
                        }).tracked();
  ASSERT_EQ(tracks.camera.size(), 60U);
  EXPECT_EQ(tracks.camera[59], (Point{177, 0}));
  EXPECT_EQ(tracks.rows.size(), 60U);
}

TEST(Following, MeasuresAStepOfExactlyOneTile) {
  const auto camera = [](int t) { return t < 20 ? 7 * t : 8 * t - 20; };
  const Tracks tracks = Film(40, [&](Image& screen, int t) {
                          for (int x = -camera(t); x < kWidth; x += 8) {
                            fill(screen, {x, 80, 5, 40}, kYellow);
                          }
                          for (int x = 30 - camera(t); x < kWidth; x += 120) {
                            fill(screen, {x, 60, 24, 20}, kYellow);
                          }
                        }).tracked();
  ASSERT_EQ(tracks.camera.size(), 40U);
  EXPECT_EQ(tracks.camera[39].x - tracks.camera[20].x, camera(39) - camera(20));
}

TEST(Following, CutsWhereThePictureChangesForGood) {
  const Tracks tracks = Film(60, [](Image& screen, int t) {
                          fill(screen, {0, t < 30 ? 0 : 90, kWidth, 30}, kRed);
                          draw(screen, ship(), sailing(t));
                        }).tracked();
  EXPECT_EQ(tracks.cuts, std::vector{30});
  EXPECT_NE(row_at(tracks, 29, sailing(29)).id, row_at(tracks, 30, sailing(30)).id);
}

TEST(Following, FindsARestartWithoutInputs) {
  const Tracks tracks = Film(100, [](Image& screen, int t) {
                          const int age = t % 50;
                          for (int i = 0; i < (age < 25 ? 6 : 3); ++i)
                            draw(screen, crab(), {10 + 14 * i + age / 2, 30 + age});
                        }).tracked();
  EXPECT_EQ(tracks.cuts, std::vector{50});
}

TEST(Following, AnEmptyScreenHasNoEntities) {
  const Tracks tracks = Film(3, [](Image&, int) {}).tracked();
  EXPECT_EQ(tracks.frames, 3);
  EXPECT_TRUE(tracks.rows.empty());
}

}  // namespace
}  // namespace ludovec::toy
