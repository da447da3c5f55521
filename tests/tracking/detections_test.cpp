// Tables of detections get ids, classes for their poses, and a camera.
#include "film.h"

namespace ludovec::toy {
namespace {

using Detected = std::vector<std::pair<int, Box>>;

Tracks linked(const std::vector<std::string>& names, int frames,
              const std::function<Detected(int)>& detect) {
  Tracks table;
  table.frames = frames;
  table.width = 200;
  table.height = 200;
  for (const std::string& name : names) table.classes.push_back({name, false, {}});
  for (int t = 0; t < frames; ++t) {
    for (const auto& [cls, box] : detect(t)) {
      table.rows.push_back({t, Sighting::kNoId, static_cast<std::int16_t>(cls)});
      table.rows.back().set_box(box);
    }
  }
  return link_detections(table);
}

TEST(Detections, AreLinkedAcrossAMissAndNeverAcrossClasses) {
  const Tracks tracks = linked({"Enemy", "EnemyShot"}, 30, [](int t) {
    return t == 10 ? Detected{} : Detected{{t < 20 ? 0 : 1, {3 * t, 50, 8, 8}}};
  });
  EXPECT_EQ(ids_along(tracks, 0, 20, [](int t) { return Point{3 * t, 50}; }), std::set{0});
  EXPECT_EQ(ids_along(tracks, 20, 30, [](int t) { return Point{3 * t, 50}; }), std::set{1});
  EXPECT_EQ(class_at(tracks, 25, {75, 50}).name, "EnemyShot");
}

TEST(Detections, OfPosesBecomeOneClassWithoutDuplicates) {
  const Tracks tracks = linked({"goomba1.png", "goomba2.png"}, 40, [](int t) {
    Detected found{{t / 4 % 2, {2 * t, 50, 16, 16}}};
    if (t % 7 == 0) found.push_back({1 - t / 4 % 2, {2 * t + 1, 50, 16, 16}});
    return found;
  });
  ASSERT_EQ(tracks.classes.size(), 1U);
  EXPECT_EQ(tracks.classes[0].name, "goomba");
  EXPECT_EQ(tracks.rows.size(), 40U);
}

TEST(Detections, GiveTheCameraWhenSceneryMovesAsOne) {
  const Tracks tracks = linked({"bush", "cloud", "hero"}, 40, [](int t) {
    return Detected{
        {0, {190 - 4 * t, 150, 20, 10}}, {1, {170 - 4 * t, 20, 20, 10}}, {2, {80, 100, 8, 16}}};
  });
  ASSERT_EQ(tracks.camera.size(), 40U);
  EXPECT_EQ(tracks.camera.back(), (Point{156, 0}));
}

TEST(Detections, OfAMarchingFormationGiveNoCamera) {
  const Tracks tracks = linked({"alien"}, 40, [](int t) {
    return Detected{{0, {4 * t, 50, 8, 8}}, {0, {4 * t, 80, 8, 8}}, {0, {4 * t, 110, 8, 8}}};
  });
  EXPECT_TRUE(tracks.camera.empty());
}

}  // namespace
}  // namespace ludovec::toy
