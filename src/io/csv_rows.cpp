#include "io/csv_rows.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ludovec::io {
namespace {

constexpr std::size_t kLongestPlainLine = 2048;

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Whether libcsv would unquote, trim or split any of it.
bool needs_parser(std::string_view line, char separator) {
  std::uint8_t marks = 0;  // This loop is vectorised, and a search is not.
  for (const char c : line) marks |= static_cast<unsigned char>(c) <= '"' && c != separator ? 1 : 0;
  if (marks == 0) return false;
  char before = separator;
  for (const char c : line) {
    const bool padded =
        (c == separator) != (before == separator) && is_blank(c == separator ? before : c);
    if (c == '"' || c == '\r' || padded) return true;
    before = c;
  }
  return is_blank(before);
}

}  // namespace

CsvRows::CsvRows(char separator) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, 1 << 16);
}

CsvRows::~CsvRows() { csv_free(&parser_); }

void CsvRows::feed(std::string_view bytes, bool last) {
  const std::uint32_t done = starts_[open_cell_];
  text_.erase(0, done);
  starts_.erase(starts_.begin(), starts_.begin() + std::exchange(open_cell_, 0));
  for (std::uint32_t& start : starts_) start -= done;
  rows_.clear();

  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
    bytes.remove_prefix(line.size());
    if (at_line_start_ && cut_plain_line(line)) continue;
    at_line_start_ = false;
    csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this);
  }
  if (!last) return;
  // Strict at the end alone: a stray quote inside a cell is harmless, but an open one eats rows.
  csv_set_opts(&parser_, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  ends_in_quote_ = csv_fini(&parser_, on_cell, on_row, this) != 0;
}

std::size_t CsvRows::open_bytes() const {
  return text_.size() - starts_[open_cell_] + 1 + parser_.entry_pos;
}

bool CsvRows::cut_plain_line(std::string_view line) {
  if (!line.ends_with('\n') || line.size() > kLongestPlainLine) return false;
  line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
  const auto separator = static_cast<char>(parser_.delim_char);
  if (needs_parser(line, separator)) return false;

  // No branch depends on the bytes: cells are too uneven for the processor to guess their ends.
  std::array<std::uint32_t, kLongestPlainLine> starts;
  std::size_t count = 0;
  auto next = static_cast<std::uint32_t>(text_.size());
#pragma GCC unroll 4
  for (const char c : line) {
    starts[count] = ++next;
    count += c == separator ? 1 : 0;
  }
  starts[count++] = next + 1;
  starts_.insert(starts_.end(), starts.begin(), starts.begin() + count);
  text_.append(line.data(), line.size() + 1);
  end_row('\n', 0);
  return true;
}

void CsvRows::end_row(int terminator, std::int64_t inner_lines) {
  const auto end_cell = static_cast<std::uint32_t>(starts_.size() - 1);
  const std::uint32_t first_cell = std::exchange(open_cell_, end_cell);
  const std::uint32_t cells = end_cell - first_cell;
  const bool empty = text_.size() - starts_[first_cell] == cells;
  if (!empty) rows_.push_back({first_cell, cells, line_});

  const bool ends_crlf = after_carriage_return_ && terminator == '\n' && empty;
  line_ += inner_lines + (ends_crlf ? 0 : 1);
  after_carriage_return_ = terminator == '\r';
  at_line_start_ = terminator == '\n';
}

void CsvRows::on_cell(void* bytes, std::size_t size, void* self) {
  auto& rows = *static_cast<CsvRows*>(self);
  if (size > 0) rows.text_.append(static_cast<const char*>(bytes), size);
  rows.text_ += ',';
  rows.starts_.push_back(static_cast<std::uint32_t>(rows.text_.size()));
}

void CsvRows::on_row(int terminator, void* self) {
  auto& rows = *static_cast<CsvRows*>(self);
  const auto text = std::string_view(rows.text_).substr(rows.starts_[rows.open_cell_]);
  rows.end_row(terminator, std::ranges::count(text, '\n'));
}

}  // namespace ludovec::io
