#include "io/files.h"

#include <gmock/gmock.h>

#include <cmath>

#include "embedding/toy_table.h"
#include "io/safetensors.h"
#include "random/random.h"
#include "support/scratch.h"

namespace ludovec::test {
namespace {

template <typename Change>
auto loading_changed(const Change& change) {
  const std::string bytes = model_to_bytes(toy_model());
  io::Safetensors file = io::parse_safetensors(bytes, "model");
  change(file);
  return [changed = io::format_safetensors(file)] { model_from_bytes(changed, "m.safetensors"); };
}

TEST(ModelFile, KeepsEveryPresetWhole) {
  const Scratch scratch;
  const EntityTable table = toy_table(2);
  for (const std::string& name : preset_names()) {
    const Model model = train(table, {.preset = parse_preset(name), .epochs = 2});
    save_model(model, scratch / "model.safetensors");
    const Model loaded = load_model(scratch / "model.safetensors");
    EXPECT_EQ(loaded.preset(), model.preset());
    EXPECT_EQ(loaded.training(), model.training());
    EXPECT_EQ(loaded.classes(), embed_classes(model, table));
    EXPECT_EQ(embed(loaded, table), embed(model, table));
    EXPECT_EQ(sample(loaded), sample(model));
    EXPECT_TRUE(model_to_bytes(loaded) == model_to_bytes(model));
  }
}

// The file is a model of toy_table(2), from the first release. It is never to be made anew.
TEST(ModelFile, OfFormatOneStillMeansTheSame) {
  const Model model = load_model(LUDOVEC_SOURCE_DIR "/tests/fixtures/format-1/default.safetensors");
  const EntityTable table = toy_table(2);
  EXPECT_THAT(embed_classes(model, table).vectors.values,
              testing::Pointwise(testing::FloatNear(1e-4F), model.classes().vectors.values));
  EXPECT_EQ(decode(model, embed(model, table)).rows, table.rows);
}

TEST(ModelFile, ErrorsNameTheCause) {
  EXPECT_THAT(loading_changed([](auto& file) { file.metadata["format_version"] = "2"; }),
              refuses("m.safetensors: model format version 2 needs a newer ludovec"));
  EXPECT_THAT(loading_changed([](auto& file) { file.metadata.clear(); }),
              refuses("not a ludovec model"));
  EXPECT_THAT(loading_changed([](auto& file) { file.metadata["vocabulary"] = "[]"; }),
              refuses("'vocabulary' in its metadata is malformed"));
  EXPECT_THAT(loading_changed([](auto& file) { file.tensors.erase("encoder.anchor"); }),
              refuses("no float32 tensor 'encoder.anchor'"));
  EXPECT_THAT(loading_changed([](auto& file) {
                file.tensors["numbers.unit"].shape = {8, 1};
              }),
              refuses("'numbers.unit' is 8 x 1, where its metadata calls for 1 x 8"));
  const std::string nans(8 * sizeof(float), '\xff');
  EXPECT_THAT(loading_changed([&](auto& file) { file.tensors["numbers.unit"].bytes = nans; }),
              refuses("holds NaN"));
}

TEST(ModelFile, DamageIsRefusedOrHarmless) {
  const std::string bytes = model_to_bytes(toy_model());
  const std::size_t header = bytes.find("]}}");
  const EntityTable table = toy_table(1);
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    std::string damaged = bytes;
    damaged[random.below(i % 3 == 0 ? bytes.size() : header)] = "0129-\x7f"[random.below(6)];
    try {
      const Model model = model_from_bytes(damaged);
      EXPECT_TRUE(std::ranges::all_of(embed(model, table).values,
                                      [](float z) { return std::isfinite(z); }));
      EXPECT_EQ(sample(model).rows.size(), 10);
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
    }
  }
  EXPECT_THAT([&] { model_from_bytes(bytes.substr(0, bytes.size() - 1)); }, refuses("cut off"));
}

TEST(VectorFile, KeepsEveryBitInBothFormats) {
  const Scratch scratch;
  const EntityTable table = toy_table(1);
  const Matrix vectors = embed(toy_model(), table);
  for (const char* name : {"z.csv", "z.npy"}) {
    write_vectors(table, vectors, scratch / name);
    EXPECT_EQ(read_vectors(scratch / name), vectors);
  }
  EXPECT_THAT(io::read_file(scratch / "z.csv", 1 << 20), testing::StartsWith("game,entity,z0,z1,"));
  EXPECT_THAT([&] { read_vectors(scratch.write("short.csv", "z0,z1\n1,2\n")); }, refuses("z2"));
}

}  // namespace
}  // namespace ludovec::test
