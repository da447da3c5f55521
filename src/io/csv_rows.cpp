#include "io/csv_rows.h"

#include <algorithm>
#include <utility>

namespace ludovec::io {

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

  csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this);
  if (!last) return;
  // Strict at the end alone: a stray quote inside a cell is harmless, but an open one eats rows.
  csv_set_opts(&parser_, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  ends_in_quote_ = csv_fini(&parser_, on_cell, on_row, this) != 0;
}

std::size_t CsvRows::open_bytes() const {
  return text_.size() - starts_[open_cell_] + starts_.size() - open_cell_ + parser_.entry_pos;
}

void CsvRows::on_cell(void* bytes, std::size_t size, void* self) {
  auto& rows = *static_cast<CsvRows*>(self);
  if (size > 0) rows.text_.append(static_cast<const char*>(bytes), size);
  rows.starts_.push_back(static_cast<std::uint32_t>(rows.text_.size()));
}

void CsvRows::on_row(int terminator, void* self) {
  auto& rows = *static_cast<CsvRows*>(self);
  const auto end_cell = static_cast<std::uint32_t>(rows.starts_.size() - 1);
  const std::uint32_t first_cell = std::exchange(rows.open_cell_, end_cell);
  const std::string_view text = std::string_view(rows.text_).substr(rows.starts_[first_cell]);
  if (!text.empty()) rows.rows_.push_back({first_cell, end_cell - first_cell, rows.line_});

  const bool ends_crlf = rows.after_carriage_return_ && terminator == '\n' && text.empty();
  rows.line_ += std::count(text.begin(), text.end(), '\n') + (ends_crlf ? 0 : 1);
  rows.after_carriage_return_ = terminator == '\r';
}

}  // namespace ludovec::io
