#include "ludovec/tables.h"

#include "ludovec/clip.h"
#include "ludovec/limits.h"
#include "support/scratch.h"

namespace ludovec {
namespace {

using test::refuses;
using testing::ElementsAre;

constexpr std::string_view kCleanTracks =
    "frame,id,class,x,y,w,h,hud\n0,2,ship,1,2,3,4,0\n0,10,score,5,0,2,2,1\n2,2,ship,2,2,3,4,0\n";

TEST(TracksTable, DoesNotDependOnOrderOrSpelling) {
  const test::Scratch scratch;
  const Tracks clean = read_tracks(scratch.write("t.csv", kCleanTracks));
  EXPECT_EQ(clean.frames, 3);
  EXPECT_THAT(clean.id_labels, ElementsAre("2", "10"));
  EXPECT_EQ(clean.at(2)[0].box(), (Box{2, 2, 3, 4}));
  EXPECT_TRUE(clean.classes[clean.at(0)[1].cls].hud);
  EXPECT_EQ(read_tracks(scratch.write("t.csv",
                                      ";Class;ID;Frame;X;Y;Width;Height;HUD\n"
                                      "0;ship;2.0;2;2,0;2;3;4;FALSE\n1;score;10;0;5;0;2;2;TRUE\n"
                                      "2;ship;2;0;1;2;3;4;\n2;ship;2;0;1;2;3;4;\n")),
            clean);
}

TEST(TracksTable, RoundTripsWithCameraAndCuts) {
  const test::Scratch scratch;
  Tracks tracks = read_tracks(scratch.write("t.csv", kCleanTracks));
  tracks.camera = {{0, 0}, {0, 0}, {7, -1}};
  tracks.cuts = {2};
  write_tracks(tracks, scratch / "t.csv");
  EXPECT_EQ(read_tracks(scratch / "t.csv"), tracks);
}

TEST(TracksTable, ReadsMotChallengeFromOne) {
  const test::Scratch scratch;
  const Tracks truth =
      read_tracks(scratch.write("gt.txt", "1,7,10,20,3,4,1,2,1\n1,8,1,1,3,4,0,2,1\n"));
  ASSERT_EQ(truth.rows.size(), 1);
  EXPECT_EQ(truth.rows[0].frame, 0);
  EXPECT_EQ(truth.rows[0].box(), (Box{9, 19, 3, 4}));
  EXPECT_EQ(truth.classes[0].name, "2");
  const Tracks found = read_tracks(
      scratch.write("det.txt", "1,-1,1,1,3,4,0.2,-1,-1,-1\n1,-1,9.6,1,3,4,0.9,-1,-1,-1\n"));
  EXPECT_EQ(found.rows[0].id, Sighting::kNoId);
  EXPECT_EQ(found.rows[0].x, 9);
}

TEST(TracksTable, RefusesClashesAndCrowds) {
  const test::Scratch scratch;
  const auto clash = scratch.write("t.csv", std::string(kCleanTracks) + "2,2,ship,9,9,3,4,0\n");
  EXPECT_THAT([&] { read_tracks(clash); }, refuses("frame 2: two different rows have the id '2'"));
  std::string crowd = "frame,class,x,y,w,h\n";
  for (int i = 0; i <= limits::kEntitiesPerFrame; ++i) crowd += "0,a,1,1,1,1\n";
  EXPECT_THAT([&] { read_tracks(scratch.write("t.csv", crowd)); }, refuses("limit"));
  EXPECT_THAT([&] { read_tracks(scratch.write("t.csv", "hello\n")); },
              refuses("not a tracks table"));
}

TEST(InputsTable, ReadsNamesInAnyOrderAndRefusesIndices) {
  const test::Scratch scratch;
  const auto read = [&](const char* text) { return read_inputs(scratch.write("i.csv", text)); };
  EXPECT_THAT(read("Action,Frame\nFire + Up,1\nnoop,0\n").actions, ElementsAre("NOOP", "UPFIRE"));
  EXPECT_THAT([&] { read("frame,action\n0,3\n"); }, refuses("index"));
  EXPECT_THAT([&] { read("frame,action\n0,UP\n2,UP\n"); }, refuses("frame 1 has no row"));
}

TEST(Clip, TakesItsLengthFromTheInputsBesideIt) {
  const test::Scratch scratch;
  const auto path = scratch.write("a.b.csv", kCleanTracks);
  std::string inputs = "frame,episode,action\n0,0,UP\n1,0,UP\n2,1,DOWN\n3,1,NOOP\n";
  std::ignore = scratch.write("a.b.inputs.csv", inputs);
  EXPECT_EQ(load_clip(path).frames, 4);

  ClipOptions options;
  options.tracking.first_frame = 1;
  const Tracks part = load_clip(path, options);
  EXPECT_THAT(part.inputs.actions, ElementsAre("UP", "DOWN", "NOOP"));
  EXPECT_THAT(part.cuts, ElementsAre(1));
  EXPECT_EQ(part.at(1).size(), 1);

  for (int frame = 4; frame < 900; ++frame) inputs += std::to_string(frame) + ",1,UP\n";
  std::ignore = scratch.write("a.b.inputs.csv", inputs);
  EXPECT_THAT([&] { load_clip(path); }, refuses("3 frames, but its inputs have 900"));
  std::ignore = scratch.write("a.b.inputs.csv", "frame,action\n0,UP\n");
  EXPECT_THAT([&] { load_clip(path); }, refuses("3 frames, but its inputs have 1"));
}

}  // namespace
}  // namespace ludovec
