# The Python module, and the wheel: the module, the program, their data and the libraries they load.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir COMMAND_ERROR_IS_FATAL ANY
                OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS python/native/module.cpp)
ludovec_add_sources(_native python/native/*.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(_native PRIVATE LUDOVEC_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE ludovec)

if(NOT SKBUILD)
  # Outside a wheel the module is declared only so that clang-tidy knows how to read it.
  set_target_properties(_native PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

nanobind_add_stub(native_stub MODULE _native OUTPUT _native.pyi DEPENDS _native
                  PYTHON_PATH $<TARGET_FILE_DIR:_native>)

# RPATH, unlike RUNPATH, also serves the bundled libraries' own needs.
foreach(target _native ludovec_cli)
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
endforeach()
set_target_properties(_native PROPERTIES INSTALL_RPATH $ORIGIN/lib)
set_target_properties(ludovec_cli PROPERTIES INSTALL_RPATH $ORIGIN/../lib)

install(TARGETS _native ludovec_cli RUNTIME_DEPENDENCY_SET loaded
        LIBRARY DESTINATION ludovec COMPONENT wheel RUNTIME DESTINATION ludovec/bin COMPONENT wheel)
install(RUNTIME_DEPENDENCY_SET loaded DESTINATION ludovec/lib COMPONENT wheel
        PRE_EXCLUDE_REGEXES "^(ld-linux|libc\\.|libm\\.|libgcc_s\\.|libstdc\\+\\+\\.)")
install(FILES ${PROJECT_BINARY_DIR}/_native.pyi DESTINATION ludovec COMPONENT wheel)
install(FILES python/_ludovec_launcher.py DESTINATION . COMPONENT wheel)
ludovec_install_data(ludovec/${data_folder} wheel)
