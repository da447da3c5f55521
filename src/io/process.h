// Child processes, started without a shell. A child never outlives its parent, even a killed one.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace ludovec::io {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  void reset(int fd = -1);
  [[nodiscard]] int get() const { return fd_; }

 private:
  int fd_ = -1;
};

class Process {
 public:
  /// Starts `command[0]`, found on PATH; throws SystemError if it cannot be run. Its stdout goes
  /// to the descriptor `output` if one is given, and else to read().
  explicit Process(const std::vector<std::string>& command, std::optional<int> output = {});

  /// Kills the child if it still runs.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Fills `bytes` from the child's stdout. Returns how many came: fewer only at the end.
  std::size_t read(std::span<std::uint8_t> bytes);

  /// Sends `bytes` to the child's stdin. False if the child no longer reads.
  bool write(std::span<const std::uint8_t> bytes);

  /// Ends the child's input and waits. Returns its exit status, or minus the signal that ended it.
  int wait();

  /// What the child has written to stderr so far, up to a megabyte.
  [[nodiscard]] std::string log() const;

 private:
  Descriptor input_;
  Descriptor output_;
  Descriptor log_;
  pid_t pid_ = -1;
  std::thread keeper_;
  std::optional<int> status_;
};

}  // namespace ludovec::io
