// Reading whole files, and writing files so that a failure never damages an earlier one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "ludovec/paths.h"

namespace ludovec::io {

/// Throws InputError unless `path` is a file that exists and is not empty.
void require_file(const std::filesystem::path& path);

/// The bytes of a file that is not empty and holds at most `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::int64_t max_bytes);

/// As read_file(), for UTF-8 text; without its byte-order mark.
std::string read_text(const std::filesystem::path& path, std::int64_t max_bytes);

/// A file that takes the place of `path` on commit(), and otherwise leaves no trace.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

  /// For a child process that writes the content.
  [[nodiscard]] int descriptor() const { return fd_; }

 private:
  [[noreturn]] void fail() const;
  void open_beside();

  std::filesystem::path path_;
  std::filesystem::path target_;     // path_ with links followed
  std::filesystem::path temporary_;  // empty while the file has no name
  bool stream_ = false;              // a pipe or a device, which cannot be replaced
  int fd_ = -1;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ludovec::io
