# The fuzzer, built from only the folders that its parsers need. Other presets declare it without
# building it, so that clang-tidy knows how to read it.

add_executable(fuzzer EXCLUDE_FROM_ALL)
ludovec_add_sources(fuzzer tests/fuzz/driver/*.cpp)
target_include_directories(fuzzer PRIVATE include tests)
target_link_libraries(fuzzer PRIVATE ludovec_internals)

if(LUDOVEC_FUZZ)
  target_sources(fuzzer PRIVATE tests/fuzz/targets.cpp)
  foreach(folder embedding entities footage io rules scene tables vae)
    ludovec_add_sources(fuzzer src/${folder}/*.cpp)
  endforeach()
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
