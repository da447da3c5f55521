#include "io/staging.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <vector>

#include "ludovec/error.h"

namespace ludovec::io {

Staging::Staging(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) throw InputError("the name of the output folder is empty");
  std::error_code error;
  made_folder_ = std::filesystem::create_directories(folder_, error);
  std::string name = folder_ / ".ludovec-XXXXXX";
  if (!error && mkdtemp(name.data()) == nullptr) error.assign(errno, std::generic_category());
  if (error) {
    throw SystemError(fmt::format("{}: cannot write in it: {}", folder_.string(), error.message()));
  }
  aside_ = name;
}

Staging::~Staging() {
  std::error_code ignored;
  std::filesystem::remove_all(aside_, ignored);
  if (made_folder_) std::filesystem::remove(folder_, ignored);
}

void Staging::commit() {
  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(aside_), {});
  for (const auto& file : files) {
    std::error_code error;
    const std::filesystem::path place = folder_ / file.filename();
    std::filesystem::rename(file, place, error);
    if (error) {
      throw SystemError(fmt::format("{}: cannot write it: {}", place.string(), error.message()));
    }
  }
}

}  // namespace ludovec::io
