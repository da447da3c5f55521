// What a program can know of a path before the long work.
#pragma once

#include <filesystem>
#include <string>

namespace ludovec::io {

/// The file name's ending in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Throws SystemError unless a file could be written at `path`. Leaves no trace.
void require_writable(const std::filesystem::path& path);

}  // namespace ludovec::io
