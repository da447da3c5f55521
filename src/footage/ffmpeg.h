// Starting the ffmpeg program, and reading its log.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/process.h"

namespace ludovec::footage {

/// Runs $LUDOVEC_FFMPEG, or else `ffmpeg` from PATH. `output` is as for io::Process.
std::unique_ptr<io::Process> start_ffmpeg(const std::vector<std::string>& arguments,
                                          std::optional<int> output = {});

/// Waits for ffmpeg, and returns the first fault that it reported, if any: on a cut-off file it
/// may report one and still exit with 0. Throws SystemError, naming `file`, if it died.
std::optional<std::string> finish_ffmpeg(io::Process& ffmpeg, std::string_view file);

/// The input's duration times its frame rate, or 0 if the log does not give both.
int frames_in_log(const std::string& log);

}  // namespace ludovec::footage
