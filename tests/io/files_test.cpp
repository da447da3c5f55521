#include "io/files.h"

#include "io/json.h"
#include "io/png.h"
#include "io/text.h"
#include "support/scratch.h"

namespace ludovec::io {
namespace {

using test::refuses;

TEST(AtomicFile, KeepsTheEarlierFileUntilCommit) {
  const test::Scratch scratch;
  const auto path = scratch.write("out", "old");
  {
    AtomicFile abandoned(path);
    abandoned.write("half");
  }
  EXPECT_EQ(read_file(path, 10), "old");
  EXPECT_EQ(scratch.file_count(), 1);
  write_file(path, "new");
  EXPECT_EQ(read_file(path, 10), "new");
  EXPECT_EQ(scratch.file_count(), 1);
}

TEST(AtomicFile, WritesThroughALinkAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const test::Scratch scratch;
  const auto path = scratch.write("private", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(path, scratch / "link");
  write_file(scratch / "link", "new");
  EXPECT_EQ(read_file(path, 10), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(AtomicFile, NamesTheFileAndTheCause) {
  const test::Scratch scratch;
  const auto says = [](const char* words) {
    return testing::ThrowsMessage<SystemError>(testing::HasSubstr(words));
  };
  EXPECT_THAT([&] { write_file(scratch / "no/out", "x"); },
              says("no/out: cannot write it: No such"));
  EXPECT_THAT([] { write_file("/dev/full", "x"); }, says("No space left"));
}

TEST(ReadFile, RefusesWhatIsNotAUsableFile) {
  const test::Scratch scratch;
  EXPECT_THAT([&] { read_file(scratch / "none", 9); }, refuses("none: cannot read it"));
  EXPECT_THAT([&] { read_file(scratch.write("a", ""), 9); }, refuses("empty"));
  EXPECT_THAT([&] { read_file(scratch / "", 9); }, refuses("folder"));
  EXPECT_THAT([&] { read_file(scratch.write("a", "abc"), 2); }, refuses("limit"));
  EXPECT_THAT([&] { read_text(scratch.write("a", "a\n\xE9"), 9); }, refuses("line 2"));
  EXPECT_EQ(read_text(scratch.write("a", "\xEF\xBB\xBFhi"), 9), "hi");
}

TEST(Json, GivesThePlaceOfAMistakeAndLimitsDepth) {
  EXPECT_THAT([] { parse_json("{\n\"a\": ,}", "g.json"); }, refuses("line 2"));
  EXPECT_THAT([] { parse_json(std::string(100'000, '['), "g.json"); }, refuses("nested"));
  EXPECT_TRUE(parse_json("\"\\\"" + std::string(100, '[') + "\"", "g.json").is_string());
}

TEST(Png, RoundTripsWithTransparency) {
  Image image(3, 2);
  image.at(2, 1) = rgb(1, 2, 3);
  EXPECT_EQ(decode_png_url(encode_png_url(image), "sprite"), image);
  EXPECT_THAT([&] { decode_png(encode_png(image).substr(0, 50), "a.png"); }, refuses("a.png"));
  EXPECT_THAT([] { decode_png_url("data:image/png;base64,!", "sprite"); }, refuses("sprite"));
}

TEST(Text, SuggestsOnlyNearNames) {
  const std::vector<std::string> names = {"train", "track"};
  EXPECT_EQ(suggestion("trak", names), "; did you mean 'track'?");
  EXPECT_EQ(suggestion("banana", names), "");
}

TEST(Text, KeepsUsersTextHarmless) {
  EXPECT_EQ(escape_markup("<b a=\"&\">"), "&#60;b a=&#34;&#38;&#34;&#62;");
  EXPECT_EQ(quote("a\nb\xFF"), "'a b\xEF\xBF\xBD'");
}

}  // namespace
}  // namespace ludovec::io
