#include "io/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>

#include "ludovec/error.h"

namespace ludovec::io {
namespace {

constexpr int kPipeBytes =
    1 << 20;  // The most that Linux grants unasked; lets the child run ahead.
constexpr off_t kLogBytes = 1 << 20;
constexpr int kCannotRunStatus = 127;

[[noreturn]] void fail_to_run(const std::string& program, int error) {
  throw SystemError(
      fmt::format("cannot run {}: {}", program, std::generic_category().message(error)));
}

bool open_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
  reader.reset(ends[0]);
  writer.reset(ends[1]);
  return true;
}

// Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
bool open_socket(Descriptor& one, Descriptor& other) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  one.reset(ends[0]);
  other.reset(ends[1]);
  return true;
}

// Runs between fork and exec, so it may not allocate. A failure is sent as errno to `failure`.
[[noreturn]] void become_child(char* const* argv, std::array<int, 3> streams, int failure,
                               pid_t parent) {
  bool ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
  // A parent with a closed standard stream may hold these very numbers: move them clear first.
  for (int& stream : streams) stream = fcntl(stream, F_DUPFD_CLOEXEC, streams.size());
  for (int fd = 0; fd <= STDERR_FILENO; ++fd) ready = ready && dup2(streams[fd], fd) == fd;
  if (ready) execvp(argv[0], argv);
  const int error = errno;
  std::ignore = ::write(failure, &error, sizeof error);
  _exit(kCannotRunStatus);
}

}  // namespace

void Descriptor::reset(int fd) {
  if (fd_ >= 0) close(fd_);
  fd_ = fd;
}

Process::Process(const std::vector<std::string>& command, std::optional<int> output) {
  std::vector<char*> argv(command.size() + 1);
  std::ranges::transform(command, argv.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  Descriptor child_input;
  Descriptor child_output;
  Descriptor failure;
  Descriptor child_failure;
  log_.reset(memfd_create("stderr", MFD_CLOEXEC));
  if (log_.get() < 0 || !open_socket(input_, child_input) || !open_pipe(output_, child_output) ||
      !open_pipe(failure, child_failure)) {
    fail_to_run(command[0], errno);
  }
  fcntl(output_.get(), F_SETPIPE_SZ, kPipeBytes);
  const std::array streams{child_input.get(), output.value_or(child_output.get()), log_.get()};

  // The death signal comes when the forking thread ends, so that thread lasts as long as the child.
  std::promise<pid_t> promise;
  std::future<pid_t> started = promise.get_future();
  keeper_ = std::thread([&, promise = std::move(promise), parent = getpid()]() mutable {
    const pid_t pid = fork();
    if (pid == 0) become_child(argv.data(), streams, child_failure.get(), parent);
    promise.set_value(pid < 0 ? -errno : pid);
    siginfo_t info{};
    if (pid > 0) TEMP_FAILURE_RETRY(waitid(P_PID, pid, &info, WEXITED | WNOWAIT));
  });
  pid_ = started.get();
  if (pid_ < 0) {
    keeper_.join();
    fail_to_run(command[0], -pid_);
  }
  child_failure.reset();
  int error = 0;
  if (TEMP_FAILURE_RETRY(::read(failure.get(), &error, sizeof error)) > 0) {
    wait();
    fail_to_run(command[0], error);
  }
}

Process::~Process() {
  if (!status_) kill(pid_, SIGKILL);
  wait();
}

std::size_t Process::read(std::span<std::uint8_t> bytes) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::read(output_.get(), &bytes[done], bytes.size() - done));
    if (count <= 0) break;
    done += count;
  }
  return done;
}

bool Process::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (count <= 0) return false;
    bytes = bytes.subspan(count);
  }
  return true;
}

int Process::wait() {
  if (!status_) {
    input_.reset();
    keeper_.join();
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0));
    status_ = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  }
  return *status_;
}

std::string Process::log() const {
  std::string text(kLogBytes, '\0');
  text.resize(std::max<ssize_t>(pread(log_.get(), text.data(), text.size(), 0), 0));
  return text;
}

}  // namespace ludovec::io
