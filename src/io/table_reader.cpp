#include "io/table_reader.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <set>
#include <tuple>

#include "io/csv_rows.h"
#include "io/files.h"
#include "io/table_writer.h"
#include "io/text.h"
#include "ludovec/error.h"
#include "ludovec/limits.h"

namespace ludovec::io {
namespace {

constexpr std::size_t kPieceBytes = 1 << 16;
constexpr std::size_t kHeaderSearchBytes = 1 << 13;
constexpr std::size_t kHeaderSearchRows = 30;
constexpr std::string_view kSeparators = ",;\t| ";

struct Layout {
  char separator = ',';
  std::int64_t header_line = 0;  // 0: there is no header
};

/// The separator and row under which most known names appear; failing that, the separator that
/// gives the first rows most cells.
Layout find_layout(std::string_view piece, std::span<const std::string_view> names) {
  std::set<std::string> known;
  for (const std::string_view name : names) known.insert(column_key(name));
  // A header that is cut off here is still found by its first cells.
  const std::string_view start =
      piece.substr(0, std::max(kHeaderSearchBytes, piece.find_first_of("\r\n")));
  Layout best;
  std::tuple<std::size_t, std::size_t> best_score;
  for (const char separator : kSeparators) {
    CsvRows parsed(separator);
    parsed.feed(start, true);
    const auto& rows = parsed.rows();
    for (const auto& row : std::span(rows).first(std::min(rows.size(), kHeaderSearchRows))) {
      std::set<std::string> found;
      for (std::size_t i = 0; i < row.cell_count; ++i) {
        std::string key = column_key(parsed.cell(row, i));
        if (known.contains(key)) found.insert(std::move(key));
      }
      // Words in a title are not columns: spaces separate only a row that is mostly known names.
      if (separator == ' ' && 2 * found.size() <= row.cell_count) continue;
      const std::tuple score(found.size(), found.empty() ? row.cell_count : 0);
      if (score > best_score) {
        best_score = score;
        best = {separator, found.empty() ? 0 : row.line};
      }
    }
  }
  return best;
}

/// Whether `text` could be thousands with a grouping mark, as "1,000" or "-12.500" could.
bool looks_grouped(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text[0] != '0';
}

bool is_utf8(std::string_view text) {
  const auto is_ascii = [](unsigned char c) { return c < 0x80; };
  return std::ranges::all_of(text, is_ascii) || utf8::is_valid(text.begin(), text.end());
}

template <typename Number>
[[gnu::flatten, gnu::always_inline]] inline bool parse_whole_text(std::string_view text,
                                                                  Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return key;
}

struct TableReader::State {
  std::string name;
  std::ifstream file;
  std::string piece;
  char separator = ',';
  std::optional<CsvRows> parsed;
  std::size_t next_row = 0;
  CsvRows::Row row{0, 0, 1};
  std::int64_t rows_read = 0;
  std::vector<std::string> header;

  void read_piece() {
    piece.resize(kPieceBytes);
    piece.resize(file.read(piece.data(), kPieceBytes).gcount());
    if (file.bad()) throw InputError(name + ": cannot read it");
  }

  bool advance() {
    while (next_row == parsed->rows().size()) {
      if (parsed->ends_in_quote()) {
        throw InputError(
            fmt::format("{}: line {}: a quotation mark is left open", name, parsed->open_line()));
      }
      if (file.eof()) return false;
      if (parsed->open_bytes() > limits::kTableRowBytes) {
        throw InputError(
            fmt::format("{}: line {}: the row is longer than the limit of {} bytes; "
                        "is a quotation mark left open?",
                        name, parsed->open_line(), limits::kTableRowBytes));
      }
      read_piece();
      parsed->feed(piece, file.eof());
      next_row = 0;
    }
    row = parsed->rows()[next_row++];
    return true;
  }

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return parsed->cell(row, column);
  }
};

TableReader::TableReader(const std::filesystem::path& path,
                         std::span<const std::string_view> known_names)
    : state_(std::make_unique<State>()) {
  require_file(path);
  State& s = *state_;
  s.name = path.string();
  s.file.open(path, std::ios::binary);
  s.read_piece();
  if (s.piece.find('\0') != std::string::npos) {
    throw InputError(s.name + ": this is not UTF-8 text; save the table as CSV in UTF-8");
  }
  if (utf8::starts_with_bom(s.piece.begin(), s.piece.end())) s.piece.erase(0, sizeof utf8::bom);

  const Layout layout = find_layout(s.piece, known_names);
  s.separator = layout.separator;
  s.parsed.emplace(layout.separator).feed(s.piece, s.file.eof());
  if (layout.header_line == 0) return;
  while (s.advance() && s.row.line < layout.header_line) {
  }
  if (s.row.cell_count > limits::kTableColumns) {
    fail(fmt::format("more columns than the limit of {}", limits::kTableColumns));
  }
  for (std::size_t i = 0; i < s.row.cell_count; ++i) s.header.emplace_back(text(i));
}

TableReader::~TableReader() = default;

const std::vector<std::string>& TableReader::header() const { return state_->header; }

std::optional<std::size_t> TableReader::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < header().size(); ++i) {
      if (column_key(header()[i]) != column_key(name)) continue;
      if (found) fail(fmt::format("columns {} and {} are both {}", *found + 1, i + 1, quote(name)));
      found = i;
    }
    if (found) return found;
  }
  return std::nullopt;
}

std::size_t TableReader::require(std::initializer_list<std::string_view> names) const {
  if (const auto column = find(names)) return *column;
  const std::string wanted = quote(*names.begin());
  if (header().empty()) {
    throw InputError(fmt::format("{}: found no header row with a column {}", state_->name, wanted));
  }
  fail("the header has no column " + wanted);
}

bool TableReader::next() {
  if (!state_->advance()) return false;
  if (++state_->rows_read > limits::kTableRows) {
    fail(fmt::format("more rows than the limit of {}", limits::kTableRows));
  }
  for (std::size_t i = header().size(); i > 0 && i < cell_count(); ++i) {
    if (!state_->cell(i).empty()) {
      fail(fmt::format("the row has {} cells, but the header has {}", cell_count(),
                       header().size()));
    }
  }
  return true;
}

std::size_t TableReader::cell_count() const { return state_->row.cell_count; }

std::string_view TableReader::text(std::size_t column) const {
  std::string_view cell = trim(state_->cell(column));
  if (!is_utf8(cell)) {
    fail(column, "this is not UTF-8 text; save the table as CSV in UTF-8");
  }
  if (cell.starts_with('\'') && needs_guard(cell)) cell.remove_prefix(1);
  return cell;
}

std::string_view TableReader::label(std::size_t column) const {
  const std::string_view cell = text(column);
  const std::size_t mark = cell.find_last_not_of('0');
  if (mark == cell.npos || mark + 1 == cell.size() || (cell[mark] != '.' && cell[mark] != ',')) {
    return cell;
  }
  std::int64_t whole = 0;
  const bool is_number = parse_whole_text(cell.substr(0, mark), whole);
  return is_number && !looks_grouped(cell, cell[mark]) ? cell.substr(0, mark) : cell;
}

double TableReader::number(std::size_t column) const {
  const std::string_view cell = state_->cell(column);
  if (cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9') return cell[0] - '0';
  double value = 0;
  return parse_whole_text(cell, value) && std::isfinite(value) ? value : unusual_number(column);
}

double TableReader::unusual_number(std::size_t column) const {
  const std::string_view cell = text(column);
  if (cell.empty()) fail(column, "the value is missing");
  if (state_->separator == ',' && looks_grouped(cell, ',')) {
    fail(column, quote(cell) + " is ambiguous; write numbers without a thousands separator");
  }
  std::string plain(cell.substr(cell.starts_with('+') ? 1 : 0));
  std::replace(plain.begin(), plain.end(), ',', '.');
  double value = 0;
  if (!parse_whole_text(plain, value) || !std::isfinite(value)) {
    fail(column, quote(cell) + " is not a finite number");
  }
  return value;
}

int TableReader::rounded(std::size_t column, int low, int high) const {
  const std::string_view cell = state_->cell(column);
  if (int plain = 0; parse_whole_text(cell, plain) && plain >= low && plain <= high) return plain;
  // Where semicolons separate cells, the dot commonly groups thousands.
  if (state_->separator == ';' && looks_grouped(cell, '.')) {
    fail(column, quote(cell) + " is ambiguous; write numbers without a thousands separator");
  }
  const double value = std::round(number(column));
  if (value < low || value > high) {
    fail(column, fmt::format("{} is outside the range {} to {}", quote(cell), low, high));
  }
  return static_cast<int>(value);
}

int TableReader::integer(std::size_t column, int low, int high) const {
  const std::string_view cell = state_->cell(column);
  if (int plain = 0; parse_whole_text(cell, plain) && plain >= low && plain <= high) return plain;
  if (state_->separator != ',' && (looks_grouped(cell, ',') || looks_grouped(cell, '.'))) {
    fail(column, quote(cell) + " is ambiguous; write numbers without a thousands separator");
  }
  const int value = rounded(column, low, high);
  if (value != number(column)) fail(column, quote(cell) + " is not a whole number");
  return value;
}

void TableReader::fail(std::size_t column, std::string_view cause) const {
  const bool named = column < header().size() && !header()[column].empty();
  throw InputError(fmt::format("{}: line {}, column {}: {}", state_->name, state_->row.line,
                               named ? quote(header()[column]) : std::to_string(column + 1),
                               cause));
}

void TableReader::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: line {}: {}", state_->name, state_->row.line, cause));
}

}  // namespace ludovec::io
