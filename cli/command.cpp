#include "command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <list>
#include <new>

#include "console.h"
#include "installation.h"
#include "ludovec/analyze.h"
#include "ludovec/messages.h"
#include "ludovec/paths.h"
#include "ludovec/tables.h"

namespace ludovec::cli {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

// --help lists the commands in the order of the pipeline.
constexpr std::array<std::string_view, 20> kHelpOrder = {
    "demo",     "analyze", "record", "track", "learn",   "rules",   "predict",
    "entities", "train",   "eval",   "embed", "decode",  "similar", "blend",
    "vary",     "sample",  "map",    "remix", "explore", "atlas"};

std::vector<CommandSpec>& registered_commands() {
  static std::vector<CommandSpec> commands;
  return commands;
}

int fail_with(int status, std::string_view message) {
  print_note(fmt::format("ludovec: {}", message));
  return status;
}

/// Names the first word that the parser does not know, with the nearest one that it does.
std::optional<std::string> explain_unknown(const CLI::App& program) {
  const auto chosen = program.get_subcommands();
  const CLI::App& app = chosen.empty() ? program : *chosen[0];
  const std::vector<std::string> words = app.remaining();
  if (words.empty()) return std::nullopt;
  const std::string word = words[0].substr(0, words[0].find('='));
  std::vector<std::string> known;
  std::string kind = "unexpected argument";
  if (word.starts_with('-')) {
    kind = "unknown option";
    for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  } else if (chosen.empty()) {
    kind = "unknown command";
    for (const CommandSpec& spec : registered_commands()) known.emplace_back(spec.name);
  }
  return fmt::format("{} {}{}", kind, io::quote(word), io::suggestion(word, known));
}

/// An unset variable in a script gives an empty word, which must not pass for "none".
void require_name(const std::string& path) {
  if (path.empty()) throw CLI::ValidationError("the name is empty");
}

bool same_file(const Path& a, const Path& b) {
  std::error_code missing;
  return std::filesystem::equivalent(a, b, missing);
}

/// Naming a clip also reads its inputs file, and naming a folder reads its model or its frames.
bool is_read_through(const Path& input, const Path& file) {
  const Path folder = resolve_atlas(input);
  const bool frame = io::extension_of(file) == ".png" && same_file(file, folder / file.filename());
  return frame || same_file(file, input) || same_file(file, inputs_path_of(input)) ||
         same_file(file, folder / kModelFileName);
}

}  // namespace

template <typename T>
void Command::option(const std::string& name, T& target, const std::string& help, Need need) {
  CLI::Option* added = nullptr;
  if constexpr (std::is_same_v<T, bool>) {
    added = app_.add_flag(name, target, help);
  } else {
    added = app_.add_option(name, target, help);
    if (std::is_arithmetic_v<T> && need == Need::kOptional) added->capture_default_str();
  }
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::optional<double>>) {
    added->each([](const std::string& text) {
      if (!std::isfinite(std::strtod(text.c_str(), nullptr))) {
        throw CLI::ValidationError(io::quote(text) + " is not a finite number");
      }
    });
  }
  added->required(need == Need::kRequired);
}

template void Command::option(const std::string&, bool&, const std::string&, Need);
template void Command::option(const std::string&, int&, const std::string&, Need);
template void Command::option(const std::string&, std::uint64_t&, const std::string&, Need);
template void Command::option(const std::string&, double&, const std::string&, Need);
template void Command::option(const std::string&, std::string&, const std::string&, Need);
template void Command::option(const std::string&, std::optional<int>&, const std::string&, Need);
template void Command::option(const std::string&, std::optional<double>&, const std::string&, Need);
template void Command::option(const std::string&, std::vector<std::string>&, const std::string&,
                              Need);

void Command::bounded(const std::string& name, int& target, int low, int high,
                      const std::string& help) {
  CLI::Option* added = app_.add_option(name, target, help);
  added->check(CLI::Range(low, high).description(""));
  if (target >= low && target <= high) added->capture_default_str();
}

void Command::choice(const std::string& name, std::string& target,
                     const std::vector<std::string>& choices, const std::string& help) {
  const auto check = [choices](std::string& text) {
    text = io::lower_case(text);
    if (std::ranges::count(choices, text) > 0) return std::string();
    return fmt::format("{} is not one of {}{}", io::quote(text), CLI::detail::join(choices, ", "),
                       io::suggestion(text, choices));
  };
  CLI::Option* added = app_.add_option(name, target, help)->capture_default_str();
  added->type_name(CLI::detail::join(choices, "|"))->transform(CLI::Validator(check, ""));
}

void Command::input(const std::string& name, Path& target, const std::string& help, Need need) {
  const auto set = [&target](const std::string& text) { target = text; };
  CLI::Option* added = app_.add_option_function<std::string>(name, set, help);
  added->type_name("PATH")->required(need == Need::kRequired)->each(require_name);
  inputs_.push_back(&target);
}

void Command::inputs(const std::string& name, std::vector<Path>& target, const std::string& help,
                     Need need) {
  const auto set = [&target](const std::vector<std::string>& texts) {
    target.assign(texts.begin(), texts.end());
  };
  CLI::Option* added = app_.add_option_function<std::vector<std::string>>(name, set, help);
  added->type_name("PATH")->required(need == Need::kRequired)->each(require_name);
  input_lists_.push_back(&target);
}

void Command::output(const std::string& name, Path& target, const std::string& help, Need need) {
  input(name, target, help, need);
  inputs_.pop_back();
  outputs_.push_back(&target);
}

void Command::execute() const {
  std::vector<Path> read;
  read.reserve(inputs_.size());
  for (const Path* input : inputs_) read.push_back(*input);
  for (const auto* list : input_lists_) read.insert(read.end(), list->begin(), list->end());
  std::vector<Path> written;
  for (const Path* output : outputs_) {
    if (output->empty()) continue;
    for (const Path& input : read) {
      if (!input.empty() && is_read_through(input, *output)) {
        throw InputError(output->string() + ": is also an input; name another output");
      }
    }
    std::error_code ignored;  // The trial gives the cause.
    if (std::filesystem::is_fifo(*output, ignored))
      continue;  // A trial would end its reader's input.
    io::require_writable(*output);
    const Path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(*output));
    if (std::ranges::count(written, whole) > 0) {
      throw UsageError(output->string() + ": is named for two outputs");
    }
    written.push_back(whole);
  }
  action_();
}

Registration::Registration(const CommandSpec& spec) { registered_commands().push_back(spec); }

int run_program(int argc, char** argv) try {
  CLI::App program("Turns gameplay into mechanics that one can compute with.", "ludovec");
  program.set_version_flag("--version", "ludovec " LUDOVEC_VERSION);
  program.require_subcommand(0, 1);

  std::ranges::sort(registered_commands(), {}, [](const CommandSpec& spec) {
    return std::ranges::find(kHelpOrder, spec.name);
  });
  std::list<std::pair<CLI::App*, Command>> commands;
  for (const CommandSpec& spec : registered_commands()) {
    CLI::App* app = program.add_subcommand(spec.name, spec.summary);
    app->footer(fmt::format("Example:\n  {}", spec.example))->group("Commands");
    spec.declare(commands.emplace_back(app, Command(*app)).second);
  }
  program.footer("Start with `ludovec demo`. `ludovec COMMAND --help` gives an example.");

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail_with(kBadUsage, explain_unknown(program).value_or(error.what()));
  }
  for (const auto& [app, command] : commands) {
    if (!app->parsed()) continue;
    command.execute();
    clear_progress();
    if (std::fflush(stdout) != 0) throw SystemError("cannot write the result to standard output");
    return 0;
  }
  print_note(program.help());
  return kBadUsage;
} catch (const UsageError& error) {
  return fail_with(kBadUsage, error.what());
} catch (const std::bad_alloc&) {
  return fail_with(kBadInput, "out of memory");
} catch (const std::exception& error) {
  return fail_with(kBadInput, error.what());
}

}  // namespace ludovec::cli
