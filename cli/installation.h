// What comes with the program: the demo clips, the atlas, and the parts written in Python.
#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace ludovec::cli {

/// A bundled file or folder, found from where the program itself lies.
Path bundled(const std::string& name);

/// Replaces this process with a bundled script, run by $LUDOVEC_PYTHON or else `python3`.
[[noreturn]] void hand_over_to_python(const std::string& script,
                                      std::vector<std::string> arguments);

}  // namespace ludovec::cli
