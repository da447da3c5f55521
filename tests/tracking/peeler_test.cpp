#include "tracking/peeler.h"

#include <gtest/gtest.h>

#include <random>

namespace ludovec::tracking {
namespace {

Sprite sprite_of(const Plane& picture) {
  Sprite sprite;
  sprite.picture = picture;
  sprite.area =
      static_cast<int>(std::ssize(picture.inks) - std::ranges::count(picture.inks, kClear));
  return sprite;
}

TEST(Peeler, FindsAPartAtEveryPlaceInAWideBlob) {
  std::mt19937 dice(1);
  for (const int side : {4, 15}) {
    Plane figure(side, side);
    std::ranges::generate(figure.inks, [&] { return static_cast<Ink>(dice() % 3); });
    const Sprite part = sprite_of(figure);
    const Template known = make_template(0, part);
    for (int x = 0; x < 40; ++x) {
      Plane picture(39 + side, 1 + side, 7);
      for (int y = 0; y < side; ++y) std::copy_n(figure.row(y), side, picture.row(y + 1) + x);
      const Sprite blob = sprite_of(picture);
      Peeler peeler(blob, {&known});
      peeler.peel(true);
      ASSERT_EQ(peeler.taken().size(), 1);
      EXPECT_EQ(peeler.taken().front().at, (Point{x, 1}));
      EXPECT_EQ(peeler.left(), blob.area - part.area);
    }
  }
}

}  // namespace
}  // namespace ludovec::tracking
