# One test program for each folder of tests/, and one program for each benchmark driver.

enable_testing()
find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*/*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
  add_executable(${folder}_tests)
  ludovec_add_sources(${folder}_tests tests/${folder}/*.cpp)
  target_include_directories(${folder}_tests PRIVATE tests)
  target_compile_options(${folder}_tests PRIVATE -O0)  # The time is spent in the library.
  target_compile_definitions(${folder}_tests PRIVATE LUDOVEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE
    ludovec ludovec_internals GTest::gmock_main ${RAPIDCHECK_LIBRARY})
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()

file(GLOB drivers CONFIGURE_DEPENDS benchmarks/*.cpp)
add_custom_target(benchmarks)
foreach(driver IN LISTS drivers)
  cmake_path(GET driver STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${driver})
  target_link_libraries(bench_${name} PRIVATE ludovec ludovec_internals)
  add_dependencies(benchmarks bench_${name})
endforeach()
