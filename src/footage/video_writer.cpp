#include <fmt/core.h>

#include "footage/ffmpeg.h"
#include "io/files.h"
#include "ludovec/error.h"
#include "ludovec/footage.h"

namespace ludovec {
namespace {

std::vector<std::string> encoder_arguments(const std::filesystem::path& path) {
  const std::string ending = io::extension_of(path);
  // clang-format off
  if (ending == ".mkv") {
    return {"-c:v", "libx264rgb", "-qp", "0", "-preset", "veryfast", "-pix_fmt", "rgb24",
            "-f", "matroska"};
  }
  if (ending == ".mp4") {  // Players want 4:2:0, and that wants even sides.
    return {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-c:v", "libx264", "-crf", "20",
            "-preset", "superfast", "-pix_fmt", "yuv420p", "-f", "mp4"};
  }
  if (ending == ".gif") {  // One palette for the whole clip would keep every frame in memory.
    return {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];"
                   "[b][p]paletteuse=new=1:dither=none", "-f", "gif"};
  }
  // clang-format on
  throw InputError(fmt::format("{}: a video's name must end in .mp4, .gif or .mkv", path.string()));
}

}  // namespace

struct VideoWriter::State {
  State(const std::filesystem::path& path, int rate)
      : name(path.string()),
        encoder(encoder_arguments(path)),
        frames_per_second(rate),
        file(path) {}

  void start(const Image& first) {
    size = {first.width, first.height};
    // clang-format off
    std::vector<std::string> arguments{"-f", "rawvideo", "-pix_fmt", "rgb0",
                                       "-video_size", fmt::format("{}x{}", size.x, size.y),
                                       "-framerate", std::to_string(frames_per_second),
                                       "-i", "pipe:0"};
    // clang-format on
    arguments.insert(arguments.end(), encoder.begin(), encoder.end());
    // Opened by name, stdout can seek, which a container needs to write its index.
    arguments.insert(arguments.end(), {"-y", "file:/proc/self/fd/1"});
    ffmpeg = footage::start_ffmpeg(arguments, file.descriptor());
  }

  // Throws unless ffmpeg met no fault and took `all_frames`.
  void stop(bool all_frames) const {
    const std::optional<std::string> fault = footage::finish_ffmpeg(*ffmpeg, name);
    if (fault || !all_frames) {
      throw SystemError(fmt::format("{}: cannot write the video ({})", name,
                                    fault.value_or("ffmpeg left early")));
    }
  }

  std::string name;
  std::vector<std::string> encoder;
  int frames_per_second;
  io::AtomicFile file;
  Point size;
  std::unique_ptr<io::Process> ffmpeg;
};

VideoWriter::VideoWriter(const std::filesystem::path& path, int frames_per_second) {
  if (frames_per_second < 1) {
    throw InputError(fmt::format("{}: the frame rate must be at least 1", path.string()));
  }
  state_ = std::make_unique<State>(path, frames_per_second);
}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const Image& frame) {
  if (!state_->ffmpeg) state_->start(frame);
  if (Point{frame.width, frame.height} != state_->size) {
    throw InputError(fmt::format("{}: a frame of {}x{} pixels follows frames of {}x{}",
                                 state_->name, frame.width, frame.height, state_->size.x,
                                 state_->size.y));
  }
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(frame.pixels.data());
  if (!state_->ffmpeg->write({bytes, frame.pixels.size() * sizeof(Colour)})) state_->stop(false);
}

void VideoWriter::finish() {
  if (!state_->ffmpeg) throw InputError(fmt::format("{}: no frames to write", state_->name));
  state_->stop(true);
  state_->file.commit();
}

}  // namespace ludovec
