// The one reader of CSV tables. It takes them as people and spreadsheets save them: any common
// separator, a title above the header, empty rows, any letter case, decimal commas.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludovec::io {

/// A column's name reduced to lower-case letters and digits: "Size X" and "size_x" are "sizex".
std::string column_key(std::string_view name);

class TableReader {
 public:
  /// The header is the early row that holds most of `known_names`. If no row holds any, the table
  /// has no header, and next() starts from its first row.
  TableReader(const std::filesystem::path& path, std::span<const std::string_view> known_names);
  ~TableReader();

  /// The header's cells as written; empty if there is no header.
  [[nodiscard]] const std::vector<std::string>& header() const;

  /// The column with the first of these spellings that is present.
  [[nodiscard]] std::optional<std::size_t> find(
      std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::size_t require(std::initializer_list<std::string_view> names) const;

  /// Moves to the next row that is not empty; false at the end.
  bool next();

  [[nodiscard]] std::size_t cell_count() const;

  /// A cell without surrounding spaces, or the guard that TableWriter puts before a formula.
  [[nodiscard]] std::string_view text(std::size_t column) const;
  /// As text(), for a name that may be a number: `3.0`, as pandas writes it, is `3`.
  [[nodiscard]] std::string_view label(std::size_t column) const;
  /// A finite number.
  [[nodiscard]] double number(std::size_t column) const;
  /// A whole number within bounds; `3.0` is 3.
  [[nodiscard]] int integer(std::size_t column, int low, int high) const;
  /// The nearest whole number, within bounds.
  [[nodiscard]] int rounded(std::size_t column, int low, int high) const;

  /// Throws an InputError that names the file, the current line and the column.
  [[noreturn]] void fail(std::size_t column, std::string_view cause) const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  [[nodiscard]] double unusual_number(std::size_t column) const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ludovec::io
