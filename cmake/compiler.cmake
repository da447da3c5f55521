# How every target is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_program(LUDOVEC_CCACHE ccache)
if(LUDOVEC_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${LUDOVEC_CCACHE})
endif()

# GCC 12's -Wrestrict misfires inside std::string (GCC bug 105329).
add_compile_options(-Wall -Wextra -Wshadow -fno-math-errno
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${LUDOVEC_WERROR}>:-Werror>)

# Adds the files that match `pattern`, in one unity group for each folder. Highway kernels
# (*_simd.cpp) include themselves once for each instruction set, so they stand alone.
function(ludovec_add_sources target pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LUDOVEC_UNITY} UNITY_BUILD_MODE GROUP)
  list(FILTER sources EXCLUDE REGEX "_simd\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
