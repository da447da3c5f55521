// What lies close together is parted into its entities, and one entity is left in one piece.
#include "film.h"

namespace ludovec::toy {
namespace {

TEST(Parting, SeesEachDotOfACloseCrowd) {
  const Tracks tracks = Film(100, [](Image& screen, int t) {
                          const int apart = t < 20 ? 12 : 3;
                          fill(screen, {20 + t, 50, 2, 2}, kYellow);
                          fill(screen, {20 + t + apart, 52, 1, 2}, kYellow);
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 100, [](int t) { return Point{20 + t, 50}; }).size(), 1U);
  EXPECT_EQ(row_at(tracks, 60, {83, 52}).box(), (Box{83, 52, 1, 2}));
}

TEST(Parting, KeepsAFigureApartFromWhatItLongRestsAgainst) {
  const auto path = [](int t) { return Point{20 + std::min(t, 30), 60}; };
  const Tracks tracks = Film(200, [&](Image& screen, int t) {
                          fill(screen, {55, 66, 3, 5}, kYellow);
                          draw(screen, ship(), path(t));
                        }).tracked();
  EXPECT_EQ(row_at(tracks, 150, path(150)).box(), (Box{50, 60, 7, 5}));
  EXPECT_EQ(row_at(tracks, 150, {55, 66}).box(), (Box{55, 66, 3, 5}));
}

TEST(Parting, FollowsAFigureThatHangsOnALongLine) {
  const auto path = [](int t) { return Point{20 + t, 90}; };
  const Tracks tracks = Film(80, [&](Image& screen, int t) {
                          for (int y = 20; t >= 40 && y < 90; ++y) {
                            fill(screen, {path(t).x + (90 - y) / 8, y, 1, 1}, kYellow);
                          }
                          draw(screen, crab(), path(t));
                        }).tracked();
  EXPECT_EQ(ids_along(tracks, 0, 80, path).size(), 1U);
}

TEST(Parting, LeavesAFigureWholeAsItSlidesOntoTheScreen) {
  Image totem(8, 18);
  draw(totem, crab(kGreen), {0, 0});
  draw(totem, crab(kYellow), {0, 6});
  draw(totem, crab(), {0, 12});
  // It waits with its foot showing, so that the foot is well known by itself.
  const auto height = [](int t) { return std::max(0, t % 80 - 10) - 12; };
  const Tracks tracks = Film(160, [&](Image& screen, int t) {
                          draw(screen, totem, {40 + t / 80 * 60, height(t)});
                        }).tracked();
  EXPECT_EQ(tracks.rows.size(), 160U);
  EXPECT_EQ(ids_along(tracks, 0, 80, [&](int t) { return Point{40, height(t)}; }).size(), 1U);
}

TEST(Parting, SeesEveryRowOfAStackThatNothingHasHit) {
  const Tracks tracks = Film(40, [](Image& screen, int) {
                          for (int i = 0; i < 5; ++i) {
                            fill(screen, {16, 40 + 6 * i, 128, 6}, rgb(220, 40 + 40 * i, 40));
                          }
                        }).tracked();
  EXPECT_EQ(tracks.at(20).size(), 5U);
  EXPECT_EQ(row_at(tracks, 20, {16, 52}).box(), (Box{16, 52, 128, 6}));
}

TEST(Parting, SeesALadderAndNotItsRungs) {
  const Tracks tracks = Film(60, [](Image& screen, int) {
                          for (int i = 0; i < 5; ++i) fill(screen, {70, 40 + 6 * i, 8, 3}, kYellow);
                        }).tracked();
  ASSERT_EQ(tracks.at(30).size(), 1U);
  EXPECT_EQ(tracks.at(30).front().box(), (Box{70, 40, 8, 27}));
}

}  // namespace
}  // namespace ludovec::toy
