#include "io/files.h"
#include "io/png.h"
#include "support/scratch.h"
#include "support/toy_footage.h"

namespace ludovec::test {
namespace {

class PngFolder : public testing::Test {
 protected:
  void put(const std::string& name, const Image& image) {
    io::write_file(scratch / name, io::encode_png(image));
  }
  std::vector<Image> read() { return read_all(scratch / ""); }

  Scratch scratch;
};

TEST_F(PngFolder, CountsAsPeopleDoAndSkipsStrayFiles) {
  const std::vector<Image> frames = toy_frames(5, 64, 48);
  const std::array names{"f1.png", "F2.PNG", "f9.png", "f010.png", "f100.png"};
  for (std::size_t i = 0; i < names.size(); ++i) put(names[i], frames[i]);
  put("cover.png", Image(9, 9));
  io::write_file(scratch / "._f1.png", "resource fork");
  io::write_file(scratch / "Thumbs.db", "thumbnails");
  std::filesystem::create_directory(scratch / "f3.png");
  const auto footage = open_footage(scratch / "");
  EXPECT_EQ(footage->expected_frames(), 5);
  EXPECT_TRUE(read_all(*footage) == frames);
}

TEST_F(PngFolder, ReadsEveryKindOfPng) {
  Image image(8, 8, rgb(0, 0, 0));
  fill(image, {2, 2, 3, 3}, rgb(255, 255, 255));
  put("0.png", image);
  convert(scratch / "0.png", {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse"},
          scratch / "1.png");
  int count = 2;
  for (const char* format : {"gray", "ya8", "gray16be", "rgba64be"}) {
    convert(scratch / "0.png", {"-pix_fmt", format}, scratch / (std::to_string(count++) + ".png"));
  }
  const std::vector<Image> frames = read();
  ASSERT_EQ(frames.size(), count);
  // ffmpeg's conversion to 16 bits is off by a level or so.
  const auto alike = [](Colour a, Colour b) { return ((a ^ b) & 0xF8F8F8F8U) == 0; };
  for (const Image& frame : frames)
    EXPECT_TRUE(std::ranges::equal(frame.pixels, image.pixels, alike));
}

TEST_F(PngFolder, PutsTransparencyOnBlackAndScalesToTheFirst) {
  put("1.png", Image(4, 4, 0x00FFFFFF));
  put("2.png", Image(8, 8, rgb(1, 2, 3)));
  EXPECT_TRUE(read() == (std::vector{Image(4, 4, rgb(0, 0, 0)), Image(4, 4, rgb(1, 2, 3))}));
}

TEST_F(PngFolder, NamesWhatIsWrong) {
  EXPECT_THAT([&] { read(); }, refuses("no PNG files"));
  put("1.png", Image(4, 4));
  io::write_file(scratch / "2.png", io::encode_png(Image(4, 4)).substr(0, 40));
  EXPECT_THAT([&] { read(); }, refuses("2.png"));
}

}  // namespace
}  // namespace ludovec::test
