// libFuzzer's entry points. LUDOVEC_FUZZ names the target; `./run fuzz` sets it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>

#include "fuzz/targets.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace ludovec::fuzz {
namespace {

constexpr std::array<std::string_view, 20> kEdgeNumbers = {
    "0",      "1",          "-1",          "2",          "31",
    "64",     "1000",       "4096",        "32000",      "-32000",
    "128000", "9999999",    "0.001",       "1e38",       "1e-40",
    "-1e300", "2147483647", "-2147483648", "4294967296", "18446744073709551615"};

Target chosen = nullptr;

/// Changing bytes mostly breaks the syntax. Changing one number keeps it, and so gets further.
void change_a_number(std::string& text, std::minstd_rand& random) {
  const std::size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
  if (digit == std::string::npos) return;
  constexpr const char* kNumberCharacters = "0123456789.-";
  const std::size_t first = text.find_last_not_of(kNumberCharacters, digit) + 1;
  const std::size_t end = text.find_first_not_of(kNumberCharacters, digit);
  text.replace(first, end - first, kEdgeNumbers.at(random() % kEdgeNumbers.size()));
}

void change_text(std::string& text, std::minstd_rand& random) {
  constexpr std::size_t kGrowth = 256;
  if (random() % 2 == 0) return change_a_number(text, random);
  const std::size_t size = text.size();
  text.resize(size + kGrowth);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
}

/// A model is nearly all weights, so most changes go to its header, whose length is kept true.
void change(std::string& bytes, std::minstd_rand& random) {
  std::uint64_t length = 0;
  if (bytes.size() > sizeof length) std::memcpy(&length, bytes.data(), sizeof length);
  if (length == 0 || length > bytes.size() - sizeof length || random() % 4 == 0) {
    return change_text(bytes, random);
  }
  std::string header = bytes.substr(sizeof length, length);
  change_text(header, random);
  bytes.replace(sizeof length, length, header);
  length = header.size();
  std::memcpy(bytes.data(), &length, sizeof length);
}

}  // namespace
}  // namespace ludovec::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("LUDOVEC_FUZZ");
  ludovec::fuzz::chosen = ludovec::fuzz::find_target(name == nullptr ? "" : name);
  if (ludovec::fuzz::chosen != nullptr) return 0;
  std::fputs("LUDOVEC_FUZZ must name a folder of tests/fuzz/seeds\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ludovec::fuzz::chosen({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  std::string bytes(data, data + size);
  ludovec::fuzz::change(bytes, random);
  return bytes.copy(reinterpret_cast<char*>(data), room);
}
