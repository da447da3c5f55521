cmake_minimum_required(VERSION 3.25)
project(ludovec VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Gameplay footage to entities, rules and embeddings")

option(LUDOVEC_TESTS "Build the tests and the benchmarks" OFF)
option(LUDOVEC_PYTHON "Build the Python module; pip turns this on" OFF)
option(LUDOVEC_UNITY "Compile each folder as one file: quicker from scratch" ON)
option(LUDOVEC_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_library(ludovec STATIC)
add_library(ludovec::ludovec ALIAS ludovec)
ludovec_add_sources(ludovec src/*/*.cpp)
target_compile_features(ludovec PUBLIC cxx_std_20)
target_include_directories(ludovec PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(ludovec PRIVATE $<BUILD_INTERFACE:ludovec_internals>)
include(cmake/web.cmake)

add_executable(ludovec_cli)
ludovec_add_sources(ludovec_cli cli/*.cpp)
set_target_properties(ludovec_cli PROPERTIES OUTPUT_NAME ludovec)
target_compile_definitions(ludovec_cli PRIVATE LUDOVEC_VERSION="${PROJECT_VERSION}")
target_link_libraries(ludovec_cli PRIVATE ludovec ludovec_internals CLI11::CLI11)

include(cmake/install.cmake)
if(LUDOVEC_PYTHON)
  include(cmake/python.cmake)
endif()
if(LUDOVEC_TESTS)
  include(cmake/tests.cmake)
endif()
