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

Path resolve_atlas(const Path& path) {
  return path == "atlas" && !std::filesystem::exists(path) ? bundled("atlas") : path;
}

std::vector<std::string> python_command(const std::string& script,
                                        std::vector<std::string> arguments) {
  const char* chosen = std::getenv("LUDOVEC_PYTHON");
  arguments.insert(arguments.begin(), {chosen ? chosen : "python3", bundled(script)});
  setenv("LUDOVEC_PROGRAM", program_path().c_str(), 1);
  return arguments;
}

void hand_over_to_python(const std::string& script, std::vector<std::string> arguments) {
  std::vector<std::string> command = python_command(script, std::move(arguments));
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  throw SystemError(fmt::format(
      "cannot run {}; install Python 3.11 or later, then: pip install gymnasium ale-py", words[0]));
}

}  // namespace ludovec::cli
