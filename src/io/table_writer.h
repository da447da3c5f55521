// Writes CSV tables atomically. Text stays text in a spreadsheet, and no number is NaN or infinite.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "io/files.h"

namespace ludovec::io {

/// Whether a spreadsheet would run this text as a formula, once any leading apostrophes are gone.
/// Such text is written behind one more apostrophe, which TableReader takes off again.
bool needs_guard(std::string_view text);

class TableWriter {
 public:
  TableWriter(const std::filesystem::path& path, std::span<const std::string> header);

  TableWriter& text(std::string_view cell);
  TableWriter& integer(std::int64_t cell);
  /// The shortest digits that read back as the same float.
  TableWriter& number(float cell);
  void end_row();

  /// Until this is called, nothing is at `path`.
  void commit();

 private:
  /// Where the next `bytes` go.
  char* room_for(std::size_t bytes);
  TableWriter& end_cell(char* end);
  void flush();

  std::filesystem::path path_;
  AtomicFile file_;
  std::string buffer_;
  std::size_t used_ = 0;
};

}  // namespace ludovec::io
