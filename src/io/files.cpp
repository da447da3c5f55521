#include "io/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "io/text.h"
#include "ludovec/error.h"

namespace ludovec::io {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // less the umask

std::string last_cause() { return std::generic_category().message(errno); }

fs::path hidden_name_beside(const fs::path& target) {
  return target.parent_path() / fmt::format(".ludovec-{:08x}.tmp", std::random_device()());
}

}  // namespace

void require_file(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), R_OK) != 0) {
    throw InputError(fmt::format("{}: cannot read it: {}", path.string(), last_cause()));
  }
  if (S_ISDIR(status.st_mode)) throw InputError(path.string() + ": is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw InputError(path.string() + ": is not a regular file");
  if (status.st_size == 0) throw InputError(path.string() + ": the file is empty");
}

std::string read_file(const fs::path& path, std::int64_t max_bytes) {
  require_file(path);
  const auto size = static_cast<std::int64_t>(fs::file_size(path));
  if (size > max_bytes) {
    throw InputError(fmt::format("{}: holds {} bytes; the limit for such a file is {}",
                                 path.string(), size, max_bytes));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), size)) {
    throw InputError(fmt::format("{}: cannot read it: {}", path.string(), last_cause()));
  }
  return bytes;
}

std::string read_text(const fs::path& path, std::int64_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  if (const auto bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end()) {
    throw InputError(fmt::format("{}: line {}: this is not UTF-8 text", path.string(),
                                 std::count(text.begin(), bad, '\n') + 1));
  }
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, sizeof utf8::bom);
  return text;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  struct stat earlier {};
  const bool exists = stat(path_.c_str(), &earlier) == 0;
  stream_ = exists && !S_ISREG(earlier.st_mode);
  if (stream_) {
    fd_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path_.c_str(), W_OK) == 0) {
    open_beside();
  }
  if (fd_ < 0) fail();
  if (exists && !stream_) fchmod(fd_, earlier.st_mode & ACCESSPERMS);
}

void AtomicFile::open_beside() {
  std::error_code ignored;  // open() gives the cause
  target_ = fs::weakly_canonical(fs::absolute(path_, ignored), ignored);
  // A file without a name leaves nothing behind even if the process is killed.
  fd_ = open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewFileMode);
  if (fd_ < 0 && errno == EOPNOTSUPP) {
    temporary_ = hidden_name_beside(target_);
    fd_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode);
  }
}

AtomicFile::~AtomicFile() {
  if (fd_ >= 0) close(fd_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
  // The disk can start on these now, so that commit() has less to wait for.
  if (!stream_) sync_file_range(fd_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void AtomicFile::commit() {
  if (stream_) return;
  if (fdatasync(fd_) != 0) fail();
  if (temporary_.empty()) {
    const fs::path name = hidden_name_beside(target_);
    const std::string self = fmt::format("/proc/self/fd/{}", fd_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    temporary_ = name;
  }
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const {
  throw SystemError(fmt::format("{}: cannot write it: {}", path_.string(), last_cause()));
}

void require_writable(const std::filesystem::path& path) { const AtomicFile trial(path); }

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace ludovec::io
