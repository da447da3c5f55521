#include "io/table_writer.h"

#include <csv.h>
#include <fmt/compile.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "ludovec/error.h"

namespace ludovec::io {
namespace {

constexpr std::size_t kFlushBytes = 1 << 18;
constexpr std::size_t kNumberBytes = 32;

}  // namespace

bool needs_guard(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  const char first = text.empty() ? ' ' : text[0];
  if (first != '=' && first != '+' && first != '-' && first != '@' && first != '\t' &&
      first != '\r')
    return false;
  const bool negative_number =
      text[0] == '-' && text.size() > 1 && text.find_first_not_of("0123456789.", 1) == text.npos;
  return !negative_number;
}

TableWriter::TableWriter(const std::filesystem::path& path, std::span<const std::string> header)
    : path_(path), file_(path) {
  for (const std::string& name : header) text(name);
  end_row();
}

TableWriter& TableWriter::text(std::string_view cell) {
  const bool guard = needs_guard(cell);
  // Semicolons and tabs are quoted too: a spreadsheet may take either for the separator.
  const bool quoted = std::any_of(cell.begin(), cell.end(), [](char c) {
    return c == ',' || c == '"' || c == ';' || c == '\t' || c == '\r' || c == '\n';
  });
  if (quoted) {
    const std::string raw = (guard ? "'" : "") + std::string(cell);
    const std::size_t size = csv_write(nullptr, 0, raw.data(), raw.size());
    char* out = room_for(size + 1);
    return end_cell(out + csv_write(out, size, raw.data(), raw.size()));
  }
  char* out = room_for(cell.size() + 2);
  if (guard) *out++ = '\'';
  return end_cell(std::ranges::copy(cell, out).out);
}

TableWriter& TableWriter::integer(std::int64_t cell) {
  char* out = room_for(kNumberBytes);
  return end_cell(std::to_chars(out, out + kNumberBytes, cell).ptr);
}

TableWriter& TableWriter::number(float cell) {
  if (!std::isfinite(cell)) throw Error(path_.string() + ": a result is not a finite number");
  return end_cell(fmt::format_to(room_for(kNumberBytes), FMT_COMPILE("{}"), cell));
}

void TableWriter::end_row() {
  if (used_ > 0 && buffer_[used_ - 1] == ',') --used_;
  *room_for(1) = '\n';
  if (++used_ >= kFlushBytes) flush();
}

void TableWriter::commit() {
  flush();
  file_.commit();
}

char* TableWriter::room_for(std::size_t bytes) {
  if (used_ + bytes > buffer_.size()) buffer_.resize(2 * (used_ + bytes));
  return buffer_.data() + used_;
}

TableWriter& TableWriter::end_cell(char* end) {
  *end = ',';
  used_ = end + 1 - buffer_.data();
  return *this;
}

void TableWriter::flush() { file_.write({buffer_.data(), std::exchange(used_, 0)}); }

}  // namespace ludovec::io
