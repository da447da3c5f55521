#include "installation.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

namespace ludovec::cli {
namespace {

Path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace

Path bundled(const std::string& name) {
  const Path folder = program_path().parent_path();
  const Path installed = folder.parent_path() / "share/ludovec" / name;
  for (const Path& path : {folder / "share/ludovec" / name, installed}) {
    if (std::filesystem::exists(path)) return path;
  }
  throw SystemError(installed.string() + ": missing from this installation; install ludovec again");
}

void hand_over_to_python(const std::string& script, std::vector<std::string> arguments) {
  const char* chosen = std::getenv("LUDOVEC_PYTHON");
  const std::string python = chosen ? chosen : "python3";
  arguments.insert(arguments.begin(), {python, bundled(script)});
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  setenv("LUDOVEC_PROGRAM", program_path().c_str(), 1);
  execvp(python.c_str(), words.data());
  throw SystemError(fmt::format(
      "cannot run {}; install Python 3.11 or later, then: pip install gymnasium ale-py", python));
}

}  // namespace ludovec::cli
