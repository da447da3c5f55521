#include "footage/ffmpeg.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::footage {
namespace {

constexpr int kInterruptedStatus = 255;  // How ffmpeg exits on SIGINT and SIGTERM.

// A line reads "[component @ address] [level] text", with any number of components.
std::optional<std::string> fault_in(std::string_view line) {
  // Our own muxer grumbles at equal timestamps, which it does not even store.
  if (line.starts_with("[image2pipe")) return std::nullopt;
  while (line.starts_with('[')) {
    const std::size_t end = line.find("] ");
    if (end == std::string_view::npos) break;
    const std::string_view tag = line.substr(1, end - 1);
    line.remove_prefix(end + 2);
    if (tag == "error" || tag == "fatal" || tag == "panic") return std::string(io::trim(line));
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<io::Process> start_ffmpeg(const std::vector<std::string>& arguments,
                                          std::optional<int> output) {
  const char* chosen = std::getenv("LUDOVEC_FFMPEG");
  std::vector<std::string> command{chosen != nullptr && *chosen != '\0' ? chosen : "ffmpeg"};
  command.insert(command.end(), {"-hide_banner", "-nostdin", "-nostats", "-v", "level+info"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  try {
    return std::make_unique<io::Process>(command, output);
  } catch (const SystemError& error) {
    throw SystemError(
        fmt::format("{}; video needs ffmpeg: install it (apt install ffmpeg), or set "
                    "LUDOVEC_FFMPEG to its path",
                    error.what()));
  }
}

std::optional<std::string> finish_ffmpeg(io::Process& ffmpeg, std::string_view file) {
  const int status = ffmpeg.wait();
  if (status < 0 || status == kInterruptedStatus) {
    throw SystemError(fmt::format("{}: ffmpeg was stopped before the end ({})", file,
                                  status < 0 ? strsignal(-status) : "Interrupt"));
  }
  std::istringstream log(ffmpeg.log());
  for (std::string line; std::getline(log, line);) {
    std::optional<std::string> fault = fault_in(line);
    if (!fault) continue;
    if (fault->find("fps_mode") != std::string::npos) {
      throw SystemError(fmt::format("{}: this ffmpeg is too old; 5.1 or later is needed", file));
    }
    return fault;
  }
  if (status == 0) return std::nullopt;
  throw SystemError(fmt::format("{}: ffmpeg failed with status {}", file, status));
}

int frames_in_log(const std::string& log) {
  const std::size_t duration = log.find("Duration: ");
  const std::size_t rate = log.find(" fps,", duration);
  if (rate == std::string::npos) return 0;
  // Streams, unlike scanf, do not follow the decimal comma of a host program's locale.
  std::istringstream clock(log.substr(duration + std::strlen("Duration: "), 16));
  std::istringstream speed(log.substr(log.rfind(' ', rate - 1), 16));
  double hours = 0;
  double minutes = 0;
  double seconds = 0;
  double per_second = 0;
  char colon = 0;
  if (!(clock >> hours >> colon >> minutes >> colon >> seconds) || !(speed >> per_second)) return 0;
  const double frames = ((hours * 60 + minutes) * 60 + seconds) * per_second;
  return static_cast<int>(std::lround(std::clamp<double>(frames, 0, limits::kFrames)));
}

}  // namespace ludovec::footage
