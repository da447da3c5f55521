#include "clip_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "ludovec/messages.h"

namespace ludovec::cli {
namespace {

/// The `count` numbers between the `marks` of an option's value. An empty one is -1.
std::vector<int> split_numbers(const std::string& text, const char* marks, std::size_t count,
                               int least, std::string_view form) {
  std::vector<int> numbers;
  bool fits = true;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(marks, start), text.size());
    const std::string_view digits = io::trim(std::string_view(text).substr(start, end - start));
    int& number = numbers.emplace_back(-1);
    const char* stop = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    fits &= digits.empty() ? least < 0
                           : stop == digits.data() + digits.size() && number >= std::max(least, 0);
    start = end + 1;
  }
  if (!fits || numbers.size() != count) {
    throw UsageError(fmt::format("{} is not of the form {}", io::quote(text), form));
  }
  return numbers;
}

}  // namespace

void ClipArguments::declare(Command& command) {
  command.input("--inputs", inputs_, "The buttons held; by default CLIP.inputs.csv, if it exists",
                Need::kOptional);
  command.option("--crop", crop_, "X,Y,W,H: the part of the footage that holds the game");
  command.option("--size", size_, "WxH: the game's own size in pixels, if the footage is scaled");
  command.option("--frames", frames_, "A:B: only the frames from A up to, not including, B");
}

ClipOptions ClipArguments::options() const {
  ClipOptions options;
  if (!inputs_.empty()) options.inputs = inputs_;
  if (!crop_.empty()) {
    const auto n = split_numbers(crop_, ",:", 4, 0, "--crop X,Y,W,H");
    options.tracking.crop = Box{n[0], n[1], n[2], n[3]};
  }
  if (!size_.empty()) {
    const auto n = split_numbers(size_, "xX,", 2, 1, "--size WxH");
    options.tracking.size = Point{n[0], n[1]};
  }
  if (!frames_.empty()) {
    const auto n = split_numbers(frames_, ":", 2, -1, "--frames A:B");
    options.tracking.first_frame = std::max(n[0], 0);
    if (n[1] >= 0) options.tracking.end_frame = n[1];
  }
  return options;
}

}  // namespace ludovec::cli
