// The files of web/, which cmake/web.cmake builds into the library.
#pragma once

#include <string_view>

namespace ludovec::web {

/// The text of web/`name`; empty if there is no such file.
std::string_view file(std::string_view name);

}  // namespace ludovec::web
