// Splits CSV bytes into rows and cells, one piece of a file at a time. libcsv parses them, but for
// lines that need no more than cutting at each separator, which is several times quicker.
#pragma once

#include <csv.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ludovec::io {

class CsvRows {
 public:
  struct Row {
    std::uint32_t first_cell;
    std::uint32_t cell_count;
    std::int64_t line;  ///< From 1.
  };

  explicit CsvRows(char separator);
  ~CsvRows();
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;

  /// Forgets the rows so far and parses `bytes`. A row may begin in one piece and end in another.
  void feed(std::string_view bytes, bool last);

  /// The whole rows since the last feed() that hold any text.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Empty past the row's end.
  [[nodiscard]] std::string_view cell(const Row& row, std::size_t column) const {
    if (column >= row.cell_count) return {};
    const std::uint32_t* bounds = &starts_[row.first_cell + column];
    return {text_.data() + bounds[0], bounds[1] - bounds[0] - 1};
  }

  /// The line and the size in bytes of the row that has begun but not ended.
  [[nodiscard]] std::int64_t open_line() const { return line_; }
  [[nodiscard]] std::size_t open_bytes() const;

  /// Whether the last piece ended inside a quoted cell, so that its row is still open.
  [[nodiscard]] bool ends_in_quote() const { return ends_in_quote_; }

 private:
  bool cut_plain_line(std::string_view line);
  void end_row(int terminator, std::int64_t inner_lines);
  static void on_cell(void* bytes, std::size_t size, void* self);
  static void on_row(int terminator, void* self);

  csv_parser parser_{};
  std::string text_;                      // the cells, with one byte after each
  std::vector<std::uint32_t> starts_{0};  // where each begins, and where the last ends
  std::vector<Row> rows_;
  std::uint32_t open_cell_ = 0;
  std::int64_t line_ = 1;
  bool after_carriage_return_ = false;
  bool at_line_start_ = true;  // and outside any quotes
  bool ends_in_quote_ = false;
};

}  // namespace ludovec::io
