#include "ludovec/overlay.h"

#include "scene/lettering.h"
#include "support/scratch.h"
#include "support/toy_footage.h"

namespace ludovec::test {
namespace {

Image lettered(std::string_view text) {
  const Point size = scene::text_size(text);
  Image image(size.x, size.y);
  scene::draw_text(image, text, {}, 1);
  return image;
}

TEST(Lettering, DrawsRowsFromTheTopAndColumnsFromTheLeft) {
  Image letter(7, 10);
  fill(letter, {1, 1, 1, 7}, 1);
  fill(letter, {1, 7, 5, 1}, 1);
  EXPECT_TRUE(lettered("L") == letter);
}

TEST(Lettering, ShowsOneMarkForACharacterThatItLacks) {
  EXPECT_TRUE(lettered("é\n→") == lettered("???"));
}

Tracks one_ship(int frames) {
  Tracks tracks;
  tracks.frames = frames;
  tracks.classes.push_back({"ship", false, {}});
  tracks.rows.push_back({.frame = 0, .id = 7, .x = 20, .y = 30, .w = 8, .h = 5});
  tracks.rows.push_back({.frame = 0, .id = 8, .x = -4, .y = 208, .w = 8, .h = 5});
  return tracks;
}

TEST(Overlay, OutlinesAndLabelsEachEntityWithoutCoveringIt) {
  const Colour blue = rgb(0, 0, 99);
  ImageFrames source({Image(160, 210, blue)});
  const Image overlay = draw_overlay(*source.next(), one_ship(1), 0);
  ASSERT_EQ(overlay.height, 840);
  EXPECT_EQ(overlay.at(80, 120), blue);
  const Colour outline = overlay.at(78, 130);
  EXPECT_NE(outline, blue);
  const Image label = lettered("ship 7");
  for (int p = 0; p < std::ssize(label.pixels); ++p) {
    ASSERT_EQ(overlay.at(78 + p % label.width, 108 + p / label.width),
              label.pixels[p] == 1 ? rgb(0, 0, 0) : outline);
  }
}

TEST(Overlay, RefusesFootageShorterThanItsTracks) {
  const Scratch scratch;
  ImageFrames source(toy_frames(2));
  VideoWriter video(scratch / "a.mp4", 20);
  EXPECT_THAT([&] { write_overlay(source, one_ship(3), video); }, refuses("has 2 frames"));
}

}  // namespace
}  // namespace ludovec::test
