#include "ludovec/scene.h"

#include "support/scratch.h"

namespace ludovec {
namespace {

using testing::ElementsAre;

TEST(Buttons, ComeOutOfAnySpellingOfAnAction) {
  EXPECT_THAT(buttons_of("UPRIGHTFIRE"), ElementsAre("UP", "RIGHT", "FIRE"));
  EXPECT_THAT(buttons_of("right + a"), ElementsAre("RIGHT", "A"));
  EXPECT_THAT(buttons_of("UPGRADE"), ElementsAre("UPGRADE"));
  EXPECT_THAT(buttons_of("noop"), ElementsAre());
  EXPECT_EQ(action_of(buttons_of("fire_up")), "UPFIRE");
  EXPECT_EQ(action_of({"B", "RIGHT", "A"}), "RIGHT+A+B");
  EXPECT_EQ(action_of({}), "NOOP");
}

TEST(Inputs, CutAtEachEpisodeAndMustFitTheClip) {
  Tracks tracks;
  tracks.frames = 3;
  tracks.cuts = {2};
  attach_inputs(tracks, {{"UP", "UP", "UP"}, {0, 1, 2}});
  EXPECT_THAT(tracks.cuts, ElementsAre(1, 2));
  EXPECT_THAT(
      [&] {
        attach_inputs(tracks, {{"UP"}, {0}});
      },
      test::refuses("3 frames, but its inputs have 1"));
}

TEST(Image, DrawingClipsAndSkipsTransparentPixels) {
  constexpr Colour kRed = rgb(255, 0, 0);
  constexpr Colour kBlue = rgb(0, 0, 255);
  Image canvas(2, 2, kBlue);
  Image sprite(3, 3, kRed);
  sprite.at(1, 2) = 0;
  draw(canvas, sprite, {-1, -1});
  EXPECT_THAT(canvas.pixels, ElementsAre(kRed, kRed, kBlue, kRed));
  EXPECT_EQ(resize(resize(canvas, 6, 4), 2, 2), canvas);
}

}  // namespace
}  // namespace ludovec
