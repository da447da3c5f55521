#include "console.h"

#include <fmt/core.h>
#include <unistd.h>
#include <utf8.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace ludovec::cli {
namespace {

constexpr int kBarCells = 30;
constexpr std::chrono::milliseconds kRedrawPause(80);

bool bar_is_shown = false;

/// Labels come from users' files: their control characters must not drive the terminal.
std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
  return shown;
}

std::size_t shown_width(const std::string& text) {
  return utf8::unchecked::distance(text.begin(), text.end());
}

bool is_figure(const std::string& cell) {
  return cell.empty() || cell == "-" ||
         std::string_view("0123456789-+").find(cell[0]) != std::string_view::npos;
}

}  // namespace

Progress progress_bar() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [drawn = std::chrono::steady_clock::now()](const ProgressEvent& event) mutable {
    const auto now = std::chrono::steady_clock::now();
    if (now - drawn < kRedrawPause) return true;
    drawn = now;
    std::string amount = std::to_string(event.done);
    if (event.total > 0) {
      const double share = std::clamp(static_cast<double>(event.done) / event.total, 0.0, 1.0);
      const std::string filled(static_cast<std::size_t>(share * kBarCells), '#');
      amount = fmt::format("[{:.<{}}] {:3.0f}%", filled, kBarCells, 100 * share);
    }
    fmt::print(stderr, "\r{} {}\033[K", printable(event.stage), amount);
    bar_is_shown = true;
    return true;
  };
}

void clear_progress() {
  if (bar_is_shown) std::fputs("\r\033[K", stderr);
  bar_is_shown = false;
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  std::vector<bool> figures;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    figures.resize(widths.size(), true);
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], shown_width(row[i]));
      if (&row != rows.data() && !is_figure(row[i])) figures[i] = false;
    }
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - shown_width(row[i]), ' ');
      line += (figures[i] ? padding + row[i] : row[i] + padding) + "  ";
    }
    print_line(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void print_line(std::string_view text) {
  clear_progress();
  fmt::print("{}\n", printable(text));
}

void print_note(std::string_view text) {
  clear_progress();
  std::fflush(stdout);
  std::fputs((printable(text) + "\n").c_str(), stderr);
}

}  // namespace ludovec::cli
