# The libraries that ludovec is built on. If any is missing, one line says how to install them all.

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Threads REQUIRED)
foreach(package CLI11 Eigen3 fmt hwy nlohmann_json PkgConfig PNG)
  find_package(${package} QUIET)
endforeach()
if(PKG_CONFIG_FOUND)
  pkg_check_modules(HTTPLIB QUIET cpp-httplib)
endif()
find_library(CSV_LIBRARY csv)
find_library(BASE64_LIBRARY modpbase64)
find_path(UTF8_INCLUDE_DIR utf8.h)

set(missing ${CSV_LIBRARY} ${BASE64_LIBRARY} ${UTF8_INCLUDE_DIR})
list(FILTER missing INCLUDE REGEX NOTFOUND)
if(missing OR NOT (CLI11_FOUND AND Eigen3_FOUND AND fmt_FOUND AND hwy_FOUND AND
                   HTTPLIB_FOUND AND nlohmann_json_FOUND AND PNG_FOUND))
  file(STRINGS scripts/build-packages.txt packages REGEX "^(pkg-config|.*-dev)$")
  list(JOIN packages " " packages)
  # The indent keeps CMake from wrapping the line.
  message(FATAL_ERROR "A library is missing. On Debian or Ubuntu, run:\n"
                      "  sudo apt-get install ${packages}")
endif()

set(ludovec_linked_libraries
    OpenMP::OpenMP_CXX Threads::Threads fmt::fmt hwy::hwy PNG::PNG
    ${HTTPLIB_LINK_LIBRARIES} ${CSV_LIBRARY} ${BASE64_LIBRARY})

# cpp-httplib's flags change the layout of its classes. Only this file includes it.
set_source_files_properties(src/explore/server.cpp PROPERTIES COMPILE_OPTIONS "${HTTPLIB_CFLAGS}")

# What the project's own targets compile against.
add_library(ludovec_internals INTERFACE)
target_include_directories(ludovec_internals INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ludovec_internals INTERFACE HWY_WANT_AVX3_DL)
target_link_libraries(ludovec_internals INTERFACE
                      ${ludovec_linked_libraries} Eigen3::Eigen nlohmann_json::nlohmann_json)
