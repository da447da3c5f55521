// Damaged files. tests/cli/test_embedding.py checks sound ones against NumPy and safetensors.
#include <gmock/gmock.h>

#include "io/files.h"
#include "io/npy.h"
#include "io/safetensors.h"
#include "support/scratch.h"

namespace ludovec::io {
namespace {

using test::refuses;

auto parsing_npy(const std::string& type, const std::string& shape) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + "}\n";
  const std::string start = std::string("\x93NUMPY\x01") + '\0' + char(header.size()) + '\0';
  return [bytes = start + header + std::string(16, '\0')] { return parse_npy(bytes, "a.npy"); };
}

auto parsing_tensor(const std::string& entry) {
  const std::string header = R"({"t":{"dtype":"F32",)" + entry + "}}";
  return [bytes = char(header.size()) + std::string(7, '\0') + header + std::string(8, '\0')] {
    parse_safetensors(bytes, "a.safetensors");
  };
}

TEST(Npy, RefusesWhatIsNoMatrixOfFloats) {
  EXPECT_EQ(parsing_npy("<f8", "(2,)")(), Matrix(1, 2));
  EXPECT_THAT(parsing_npy("<i4", "(2, 2)"), refuses("not of float32 or float64"));
  EXPECT_THAT(parsing_npy("<f4", "(1, 2, 2)"), refuses("3 dimensions"));
  EXPECT_THAT(parsing_npy("<f4", "(0, 2)"), refuses("empty"));
  EXPECT_THAT(parsing_npy("<f4", "(-1, 2)"), refuses("not a tuple of sizes"));
  EXPECT_THAT(parsing_npy("<f4", "(4294967296, 4294967296)"), refuses("cut off"));
}

TEST(Npy, RefusesEveryCutOffFile) {
  const test::Scratch scratch;
  write_npy(Matrix(2, 3), scratch / "a.npy");
  const std::string bytes = read_file(scratch / "a.npy", 1000);
  EXPECT_EQ(parse_npy(bytes, "a.npy"), Matrix(2, 3));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT([&] { parse_npy(bytes.substr(0, size), "a.npy"); }, refuses("a.npy: "));
  }
}

TEST(Safetensors, RefusesTensorsThatDoNotFit) {
  EXPECT_NO_THROW(parsing_tensor(R"("shape":[2],"data_offsets":[0,8])")());
  EXPECT_THAT(parsing_tensor(R"("shape":[3],"data_offsets":[0,12])"), refuses("cut off"));
  EXPECT_THAT(parsing_tensor(R"("shape":[3],"data_offsets":[0,8])"), refuses("does not fit"));
  EXPECT_THAT(parsing_tensor(R"("shape":[4611686018427387906],"data_offsets":[0,8])"),
              refuses("does not fit"));
  EXPECT_THAT(parsing_tensor(R"("shape":[1e300],"data_offsets":[0,8])"), refuses("malformed"));
  EXPECT_THAT(parsing_tensor(R"("shape":[2])"), refuses("malformed"));
}

TEST(Safetensors, RefusesEveryCutOffFile) {
  const std::string bytes = format_safetensors({{{"key", "value"}}, {{"t", {{2}, "12345678"}}}});
  EXPECT_EQ(parse_safetensors(bytes, "a").tensors.at("t").bytes, "12345678");
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT([&] { parse_safetensors(bytes.substr(0, size), "a"); }, refuses("a: "));
  }
}

}  // namespace
}  // namespace ludovec::io
