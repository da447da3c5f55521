#include <fmt/core.h>

#include <array>
#include <fstream>
#include <sstream>

#include "footage/ffmpeg.h"
#include "footage/sources.h"
#include "io/files.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::footage {
namespace {

// Containers that hold their own frames. Playlists and concat scripts, which name other files or
// addresses, are left out, as are the formats that would render any text file as a picture.
constexpr const char* kFormats =
    "mov,matroska,avi,gif,gif_pipe,apng,png_pipe,webp_pipe,flv,mpegts,mpeg,mpegvideo,ogg,asf,nut,"
    "ivf,h264,hevc,m4v,yuv4mpegpipe,mxf";

std::vector<std::string> decoder_arguments(const std::filesystem::path& path) {
  // clang-format off
  return {"-xerror",
          "-protocol_whitelist", "file",
          "-format_whitelist", kFormats,
          "-i", "file:" + std::filesystem::absolute(path).string(),
          "-map", "0:V:0",             // The first video that is not cover art.
          "-fps_mode", "passthrough",  // No frame is dropped or repeated to even out the rate.
          "-sws_flags", "neighbor",
          "-pix_fmt", "rgb24",
          "-threads", "1",
          "-c:v", "ppm",               // Raw pixels, after a header that gives their size.
          "-f", "image2pipe", "pipe:1"};
  // clang-format on
}

// ffmpeg takes the end of a cut-off GIF for the end of the animation.
void require_gif_trailer(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string start(4, '\0');
  if (!file.read(start.data(), 4) || start != "GIF8") return;
  constexpr std::streamoff kTailBytes = 64;  // Some writers pad after the trailer.
  const std::streamoff size = file.seekg(0, std::ios::end).tellg();
  std::string tail(std::min(size, kTailBytes), '\0');
  file.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  if (tail.find(std::string_view("\0;", 2)) == std::string::npos) {
    throw InputError(fmt::format("{}: the GIF is cut off", path.string()));
  }
}

class VideoReader : public FrameSource {
 public:
  explicit VideoReader(std::filesystem::path path) : path_(std::move(path)) {
    io::require_file(path_);
    if (!std::filesystem::is_regular_file(path_)) {
      throw InputError(fmt::format("{}: footage is read twice, so it cannot be a pipe", name()));
    }
    require_gif_trailer(path_);
    start();
    expected_ = frames_in_log(ffmpeg_->log());
  }

  std::optional<FrameView> next() override {
    if (!ffmpeg_) start();
    // The first header has been read already, to learn the size.
    const std::span<std::uint8_t> wanted = std::span(buffer_).subspan(read_ == 0 ? header_ : 0);
    const std::size_t count = ffmpeg_->read(wanted);
    if (count < wanted.size()) {
      finish(count == 0 && read_ > 0);
      expected_ = read_;
      return std::nullopt;
    }
    if (++read_ > limits::kFrames) {
      throw InputError(fmt::format("{}: more than {} frames", name(), limits::kFrames));
    }
    return FrameView{&buffer_[header_], width_, height_};
  }

  void rewind() override {
    if (read_ > 0) ffmpeg_.reset();
    read_ = 0;
  }
  [[nodiscard]] int expected_frames() const override { return expected_; }
  [[nodiscard]] std::string name() const override { return path_.string(); }

 private:
  void start() {
    ffmpeg_ = start_ffmpeg(decoder_arguments(path_));
    constexpr std::size_t kLongestHeader = 32;
    std::string header;  // "P6\nWIDTH HEIGHT\n255\n"
    while (!header.ends_with("\n255\n") && header.size() < kLongestHeader) {
      std::array<std::uint8_t, 1> byte{};
      if (ffmpeg_->read(byte) == 0) finish(false);
      header += static_cast<char>(byte[0]);
    }
    std::string magic;
    if (!(std::istringstream(header) >> magic >> width_ >> height_) || magic != "P6") {
      throw SystemError(fmt::format("{}: ffmpeg sent something other than frames", name()));
    }
    require_frame_size(width_, height_, name());
    header_ = header.size();
    buffer_.resize(header_ + std::size_t{3} * width_ * height_);
  }

  // Throws unless ffmpeg met no fault and its output was `whole`.
  void finish(bool whole) {
    const std::optional<std::string> fault = finish_ffmpeg(*ffmpeg_, name());
    if (!fault && whole) return;
    if (!fault) {
      throw InputError(fmt::format("{}: {}", name(),
                                   read_ > 0 ? "the last frame is cut off" : "holds no frames"));
    }
    const auto says = [&](const char* words) { return fault->find(words) != std::string::npos; };
    if (says("matches no streams")) throw InputError(fmt::format("{}: holds no video", name()));
    if (says("Permission denied")) throw InputError(fmt::format("{}: permission denied", name()));
    if (read_ > 0) {
      throw InputError(fmt::format("{}: cut off or damaged near frame {} (ffmpeg: {})", name(),
                                   read_, io::quote(*fault)));
    }
    if (says("whitelist") || says("Invalid data found")) {
      throw InputError(fmt::format("{}: not a video, a GIF or a folder of PNGs", name()));
    }
    throw InputError(
        fmt::format("{}: cut off, damaged or not a video (ffmpeg: {})", name(), io::quote(*fault)));
  }

  std::filesystem::path path_;
  std::unique_ptr<io::Process> ffmpeg_;
  std::vector<std::uint8_t> buffer_;  // One header and one frame.
  std::size_t header_ = 0;
  int width_ = 0;
  int height_ = 0;
  int read_ = 0;
  int expected_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path) {
  return std::make_unique<VideoReader>(path);
}

}  // namespace ludovec::footage
