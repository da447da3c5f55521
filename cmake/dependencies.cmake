# The libraries that ludovec is built on, gathered in the target `ludovec_internals`.

find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED cpp-httplib)
# Its flags change the layout of its classes. Only this file includes it.
set_source_files_properties(src/explore/server.cpp PROPERTIES COMPILE_OPTIONS "${HTTPLIB_CFLAGS}")
find_library(CSV_LIBRARY csv REQUIRED)
find_library(BASE64_LIBRARY modpbase64 REQUIRED)

add_library(ludovec_internals INTERFACE)
target_include_directories(ludovec_internals INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ludovec_internals INTERFACE HWY_WANT_AVX3_DL)
target_link_libraries(ludovec_internals INTERFACE
  OpenMP::OpenMP_CXX Threads::Threads Eigen3::Eigen fmt::fmt hwy::hwy
  nlohmann_json::nlohmann_json PNG::PNG ${HTTPLIB_LINK_LIBRARIES} ${CSV_LIBRARY} ${BASE64_LIBRARY})
