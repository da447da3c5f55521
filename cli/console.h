// What the commands show on the terminal: progress, tables and notes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludovec/progress.h"

namespace ludovec::cli {

/// Draws a bar on stderr, if that is a terminal.
Progress progress_bar();

/// Takes the bar off the screen. The printers below do so themselves.
void clear_progress();

/// Aligned columns on stdout. The first row is the header; columns of numbers align right.
void print_table(const std::vector<std::vector<std::string>>& rows);

/// One line on stdout.
void print_line(std::string_view text);

/// One line on stderr, for what the user should know but is not the result.
void print_note(std::string_view text);

}  // namespace ludovec::cli
