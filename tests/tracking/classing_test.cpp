// Entities get the right classes, flags and names.
#include "film.h"

namespace ludovec::toy {
namespace {

constexpr int kShooterFrames = 200;

/// A ship that follows the buttons, a crab, equal shots from both, and a row of lives.
struct Shooter {
  Inputs inputs;
  std::vector<int> ship_x{70};

  Shooter() {
    for (int t = 0; t < kShooterFrames; ++t) {
      const int way = t / 4 * (t / 4 + 1) / 2 % 5 % 3 - 1;
      const int turned = t / 20 % 2 == 0 ? way : -way;
      inputs.actions.emplace_back(turned == 0 ? "NOOP" : (turned < 0 ? "LEFT" : "RIGHT"));
      inputs.episodes.push_back(0);
      ship_x.push_back(ship_x.back() + 2 * turned);
    }
  }

  [[nodiscard]] Film film() const {
    return {kShooterFrames, [this](Image& screen, int t) {
              draw(screen, ship(), {ship_x[t], 92});
              draw(screen, crab(), {10 + pace(t, 120), 26});
              for (const int x : {10, 22}) draw(screen, ship(), {x, 3});
              const int age = t % 25;
              if (age > 12) return;
              fill(screen, {20, 82 - 3 * age, 1, 4}, kWhite);
              fill(screen, {140, 40 + 3 * age, 1, 4}, kWhite);
            }};
  }
};

TEST(Classing, NamesThePlayerAndTellsShotsAndLivesFromTheirDoubles) {
  const Shooter game;
  const Tracks tracks = game.film().tracked(game.inputs);
  EXPECT_EQ(class_at(tracks, 5, {game.ship_x[5], 92}).name, "player");
  EXPECT_EQ(class_at(tracks, 5, {15, 26}).name, "red_figure");
  EXPECT_EQ(class_at(tracks, 5, {20, 67}).name, "white_shot_up");
  EXPECT_EQ(class_at(tracks, 5, {140, 55}).name, "white_shot_down");
  EXPECT_TRUE(class_at(tracks, 5, {10, 3}).hud);
  EXPECT_FALSE(class_at(tracks, 5, {15, 26}).hud);
  EXPECT_EQ(tracks.inputs, game.inputs);
}

TEST(Classing, KeepsNamesThatTheUserHasChanged) {
  const Shooter game;
  const Film film = game.film();
  TrackOptions options;
  options.like = film.tracked(game.inputs).classes;
  for (EntityClass& cls : options.like) cls.name = "my_" + cls.name;
  const Tracks tracks = film.tracked({}, options);
  EXPECT_EQ(class_at(tracks, 5, {game.ship_x[5], 92}).name, "my_player");
  EXPECT_EQ(class_at(tracks, 5, {20, 67}).name, "my_white_shot_up");
  EXPECT_EQ(class_at(tracks, 5, {140, 55}).name, "my_white_shot_down");
}

TEST(Classing, SlicesInputsToTheFramesAndRefusesTooFew) {
  Shooter game;
  const Film film = game.film();
  TrackOptions options;
  options.first_frame = 20;
  options.end_frame = 50;
  const std::vector<std::string>& all = game.inputs.actions;
  EXPECT_EQ(film.tracked(game.inputs, options).inputs.actions,
            std::vector(all.begin() + 20, all.begin() + 50));
  game.inputs.actions.resize(40);
  game.inputs.episodes.resize(40);
  EXPECT_THROW((void)film.tracked(game.inputs, options), InputError);
}

TEST(Classing, NamesAPlayerThatOnlyTurns) {
  const Shooter game;
  const Image left = art({"..#....", ".###...", "#####..", "#######", "##.#.##"}, kGreen);
  const Image right = art({"....#..", "...###.", "..#####", "#######", "##.#.##"}, kGreen);
  const Tracks tracks = Film(kShooterFrames, [&](Image& screen, int t) {
                          const int step = t == 0 ? 0 : game.ship_x[t] - game.ship_x[t - 1];
                          draw(screen, step == 0 ? ship() : (step < 0 ? left : right), {76, 60});
                          draw(screen, crab(), {10 + pace(t, 120), 26});
                        }).tracked(game.inputs);
  EXPECT_EQ(class_at(tracks, 0, {76, 60}).name, "player");
}

TEST(Classing, DoesNotTakeTheLastRowOfAFieldForADisplay) {
  const Image tile = art({"#######.", "##o##o##", "########", "########", "#......#"}, kRed);
  const Image foot = art({"#######.", "##o##o##", "########", "########", "##....##"}, kRed);
  const Tracks tracks = Film(60, [&](Image& screen, int) {
                          for (int i = 0; i < 12; ++i) {
                            draw(screen, i < 8 ? tile : foot, {30 + i % 4 * 20, 60 + i / 4 * 20});
                          }
                        }).tracked();
  EXPECT_FALSE(class_at(tracks, 5, {30, 100}).hud);
}

TEST(Classing, JoinsMirrorImagesAndRecolourings) {
  const auto fish = [](Colour colour) { return art({"#..####.", "########", "#..####."}, colour); };
  const Image mirrored = art({".####..#", "########", ".####..#"}, kRed);
  const Tracks tracks = Film(60, [&](Image& screen, int t) {
                          draw(screen, fish(kRed), {10 + t, 30});
                          draw(screen, mirrored, {140 - t, 45});
                          draw(screen, fish(kGreen), {20 + t, 60});
                          draw(screen, fish(kYellow), {30 + t, 75});
                        }).tracked();
  EXPECT_EQ(tracks.at(10).size(), 4U);
  EXPECT_EQ(tracks.classes.size(), 1U);
}

}  // namespace
}  // namespace ludovec::toy
