// What each command's file needs to declare itself. Only command.cpp sees the argument parser.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ludovec/error.h"

namespace CLI {
class App;
}

namespace ludovec::cli {

using Path = std::filesystem::path;

/// Arguments that make no sense together; exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

enum class Need { kOptional, kRequired };

/// One command's arguments. A name without a dash is positional. Targets must outlive the parse:
/// keep them in the struct that state() makes.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(app) {}

  template <typename Arguments>
  Arguments& state() {
    auto arguments = std::make_shared<Arguments>();
    states_.push_back(arguments);
    return *arguments;
  }

  /// T: bool (a flag), int, std::uint64_t, double, std::string, std::optional<int>,
  /// std::optional<double> or std::vector<std::string>.
  template <typename T>
  void option(const std::string& name, T& target, const std::string& help,
              Need need = Need::kOptional);

  void bounded(const std::string& name, int& target, int low, int high, const std::string& help);
  void choice(const std::string& name, std::string& target, const std::vector<std::string>& choices,
              const std::string& help);

  /// Files that are read. No output may be one of them.
  void input(const std::string& name, Path& target, const std::string& help,
             Need need = Need::kRequired);
  void inputs(const std::string& name, std::vector<Path>& target, const std::string& help,
              Need need = Need::kRequired);

  /// A file that is written. It is checked to be writable before the command runs.
  void output(const std::string& name, Path& target, const std::string& help,
              Need need = Need::kRequired);

  void seed(std::uint64_t& target) { option("--seed", target, "Seed of the random draws"); }
  void json(bool& target) { option("--json", target, "Print the result as JSON"); }

  void run(std::function<void()> action) { action_ = std::move(action); }

  /// Checks the outputs, then does what run() was given.
  void execute() const;

 private:
  CLI::App& app_;
  std::vector<std::shared_ptr<void>> states_;
  std::vector<const Path*> inputs_;
  std::vector<const std::vector<Path>*> input_lists_;
  std::vector<const Path*> outputs_;
  std::function<void()> action_;
};

struct CommandSpec {
  const char* name;
  const char* summary;
  const char* example;
  void (*declare)(Command&);
};

/// A command's file adds it to the program by defining one of these.
struct Registration {
  explicit Registration(const CommandSpec& spec);
};

/// Parses the arguments and runs the command. Returns the exit status.
int run_program(int argc, char** argv);

}  // namespace ludovec::cli
