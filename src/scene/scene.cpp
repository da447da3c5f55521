#include "ludovec/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "ludovec/error.h"

namespace ludovec {
namespace {

// In the order in which ALE joins them.
constexpr std::array<std::string_view, 5> kJoinedButtons = {"UP", "DOWN", "LEFT", "RIGHT", "FIRE"};

/// The buttons of a word such as "UPRIGHTFIRE", or the word itself if it is not made of them.
std::vector<std::string> split_buttons(const std::string& word) {
  std::vector<std::string> buttons;
  for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(buttons.back().size())) {
    if (!buttons.empty() && (rest[0] == '_' || rest[0] == '-')) rest.remove_prefix(1);
    const auto* button =
        std::ranges::find_if(kJoinedButtons, [&](auto b) { return rest.starts_with(b); });
    if (button == kJoinedButtons.end()) return {word};
    buttons.emplace_back(*button);
  }
  return buttons;
}

}  // namespace

std::vector<std::string> buttons_of(const std::string& action) {
  std::vector<std::string> buttons;
  std::string word;
  for (const unsigned char c : action + '+') {
    if (std::string_view("+ ,|").find(static_cast<char>(c)) == std::string_view::npos) {
      word += static_cast<char>(std::toupper(c));
      continue;
    }
    if (word != "NOOP" && word != "NONE") {
      for (std::string& button : split_buttons(word)) buttons.push_back(std::move(button));
    }
    word.clear();
  }
  return buttons;
}

std::string action_of(std::vector<std::string> buttons) {
  const auto rank = [](const std::string& button) {
    return std::pair(std::ranges::find(kJoinedButtons, button) - kJoinedButtons.begin(), button);
  };
  std::ranges::sort(buttons, {}, rank);
  buttons.erase(std::unique(buttons.begin(), buttons.end()), buttons.end());
  std::string action;
  for (const std::string& button : buttons) {
    if (!action.empty() && rank(button).first == std::ssize(kJoinedButtons)) action += '+';
    action += button;
  }
  return action.empty() ? "NOOP" : action;
}

std::span<const Sighting> Tracks::at(int frame) const {
  const auto found = std::ranges::equal_range(rows, frame, {}, &Sighting::frame);
  return {found.begin(), found.end()};
}

void attach_inputs(Tracks& tracks, Inputs inputs) {
  if (inputs.empty()) return;
  if (std::ssize(inputs.actions) != tracks.frames || std::ssize(inputs.episodes) != tracks.frames) {
    throw InputError(fmt::format("{}: the clip has {} frames, but its inputs have {}", tracks.name,
                                 tracks.frames, inputs.actions.size()));
  }
  for (int frame = 1; frame < tracks.frames; ++frame) {
    if (inputs.episodes[frame] != inputs.episodes[frame - 1]) tracks.cuts.push_back(frame);
  }
  std::ranges::sort(tracks.cuts);
  tracks.cuts.erase(std::unique(tracks.cuts.begin(), tracks.cuts.end()), tracks.cuts.end());
  tracks.inputs = std::move(inputs);
}

}  // namespace ludovec
