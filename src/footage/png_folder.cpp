#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <thread>

#include "footage/sources.h"
#include "io/files.h"
#include "io/png.h"
#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::footage {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kPngBytes = std::int64_t{256} << 20;
constexpr unsigned kMostDecoders = 8;
constexpr const char* kDigits = "0123456789";

// `name` in lower case, with each run of digits replaced by `rewrite(digits)`.
template <typename Rewrite>
std::string rewrite_numbers(const std::string& name, Rewrite rewrite) {
  std::string result;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t first = std::min(name.find_first_of(kDigits, at), name.size());
    const std::size_t end = std::min(name.find_first_not_of(kDigits, first), name.size());
    result += io::lower_case(name.substr(at, first - at));
    if (first < end) result += rewrite(name.substr(first, end - first));
    at = end;
  }
  return result;
}

// Sorts as people count: frame2 before frame10.
std::string natural_key(const std::string& name) {
  return rewrite_numbers(name,
                         [](const std::string& digits) { return fmt::format("{:0>40}", digits); }) +
         '\0' + name;
}

std::string name_pattern(const fs::path& file) {
  return rewrite_numbers(file.stem().string(), [](const std::string&) { return "#"; });
}

// Where nearly all files share a pattern, one that is alone in its own (cover.png) is no frame.
void drop_strays(std::vector<fs::path>& files) {
  std::map<std::string, std::size_t> counts;
  std::size_t commonest = 0;
  for (const fs::path& file : files) commonest = std::max(commonest, ++counts[name_pattern(file)]);
  if (commonest < 2 || 2 * commonest <= files.size()) return;
  std::erase_if(files, [&](const fs::path& file) { return counts[name_pattern(file)] == 1; });
}

std::vector<fs::path> list_frames(const fs::path& folder) {
  std::map<std::string, fs::path> sorted;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::error_code ignored;
    // Hidden files include the ._frame.png that macOS leaves beside each picture.
    if (!name.starts_with('.') && io::extension_of(name) == ".png" &&
        !entry->is_directory(ignored)) {
      sorted.emplace(natural_key(name), entry->path());
    }
  }
  if (error) throw InputError(fmt::format("{}: {}", folder.string(), error.message()));
  if (sorted.empty()) throw InputError(fmt::format("{}: holds no PNG files", folder.string()));
  std::vector<fs::path> files;
  files.reserve(sorted.size());
  for (auto& [key, file] : sorted) files.push_back(std::move(file));
  drop_strays(files);
  return files;
}

Image read_png(const fs::path& file) {
  Image image = io::decode_png(io::read_file(file, kPngBytes), file.string());
  require_frame_size(image.width, image.height, file.string());
  return image;
}

std::vector<std::uint8_t> read_over_black(const fs::path& file, int width, int height) {
  Image image = read_png(file);
  if (image.width != width || image.height != height) image = resize(image, width, height);
  std::vector<std::uint8_t> bytes(3 * image.pixels.size());
  std::uint8_t* out = bytes.data();
  for (const Colour colour : image.pixels) {
    const unsigned alpha = colour >> 24U;
    for (const unsigned shift : {0U, 8U, 16U}) *out++ = (colour >> shift & 0xFFU) * alpha / 0xFFU;
  }
  return bytes;
}

class PngFolder : public FrameSource {
 public:
  explicit PngFolder(const fs::path& folder) : folder_(folder), files_(list_frames(folder)) {
    const Image first = read_png(files_.front());
    width_ = first.width;
    height_ = first.height;
  }

  std::optional<FrameView> next() override {
    while (ahead_.size() < decoders_ && started_ < files_.size()) {
      ahead_.push_back(
          std::async(std::launch::async, read_over_black, files_[started_++], width_, height_));
    }
    if (ahead_.empty()) return std::nullopt;
    auto decoding = std::move(ahead_.front());
    ahead_.pop_front();
    frame_ = decoding.get();
    return FrameView{frame_.data(), width_, height_};
  }

  void rewind() override {
    ahead_.clear();
    started_ = 0;
  }
  [[nodiscard]] int expected_frames() const override { return static_cast<int>(files_.size()); }
  [[nodiscard]] std::string name() const override { return folder_.string(); }

 private:
  fs::path folder_;
  std::vector<fs::path> files_;
  unsigned decoders_ = std::min(std::thread::hardware_concurrency() + 1, kMostDecoders);
  std::deque<std::future<std::vector<std::uint8_t>>> ahead_;
  std::size_t started_ = 0;
  std::vector<std::uint8_t> frame_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_png_folder(const fs::path& folder) {
  return std::make_unique<PngFolder>(folder);
}

}  // namespace ludovec::footage
