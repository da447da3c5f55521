// The one family of errors that the library throws.
#pragma once

#include <stdexcept>

namespace ludovec {

/// Base of every error. `what()` is one line that names the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file or a value that cannot be used as it is.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine let us down: a full disk, an unwritable folder, a missing program.
class SystemError : public Error {
 public:
  using Error::Error;
};

/// The progress callback asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace ludovec
