#include "io/table_writer.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "ludovec/error.h"

namespace ludovec::io {
namespace {

constexpr std::size_t kFlushBytes = 1 << 18;

template <typename Number>
void append_number(std::string& buffer, Number value) {
  std::array<char, 32> digits;
  char* end = std::to_chars(digits.data(), digits.data() + digits.size() - 1, value).ptr;
  *end = ',';
  buffer.append(digits.data(), end + 1);
}

}  // namespace

bool needs_guard(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  if (text.empty() || std::string_view("=+-@\t\r").find(text[0]) == std::string_view::npos) {
    return false;
  }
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
    std::string escaped(csv_write(nullptr, 0, raw.data(), raw.size()), '\0');
    csv_write(escaped.data(), escaped.size(), raw.data(), raw.size());
    buffer_ += escaped;
  } else {
    if (guard) buffer_ += '\'';
    buffer_ += cell;
  }
  buffer_ += ',';
  return *this;
}

TableWriter& TableWriter::integer(std::int64_t cell) {
  append_number(buffer_, cell);
  return *this;
}

TableWriter& TableWriter::number(float cell) {
  if (!std::isfinite(cell)) throw Error(path_.string() + ": a result is not a finite number");
  append_number(buffer_, cell);
  return *this;
}

void TableWriter::end_row() {
  if (buffer_.ends_with(',')) buffer_.pop_back();
  buffer_ += '\n';
  if (buffer_.size() >= kFlushBytes) {
    file_.write(buffer_);
    buffer_.clear();
  }
}

void TableWriter::commit() {
  file_.write(buffer_);
  buffer_.clear();
  file_.commit();
}

}  // namespace ludovec::io
