// What comes with the program: the demo clips, the atlas, and the parts written in Python.
#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace ludovec::cli {

/// A bundled file or folder, found from where the program itself lies.
Path bundled(const std::string& name);

/// `path` itself, unless it is the word `atlas` and no such file exists: then the bundled atlas.
Path resolve_atlas(const Path& path);

/// The command that runs a bundled script under $LUDOVEC_PYTHON, or else `python3`. The script
/// finds this program in $LUDOVEC_PROGRAM.
std::vector<std::string> python_command(const std::string& script,
                                        std::vector<std::string> arguments);

/// Replaces this process with python_command().
[[noreturn]] void hand_over_to_python(const std::string& script,
                                      std::vector<std::string> arguments);

}  // namespace ludovec::cli
