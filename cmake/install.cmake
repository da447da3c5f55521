# What is installed, and the same data beside the program in the build tree.

set(data_folder share/ludovec)
set(data_folders data/atlas data/clips)
set(data_scripts python/ludovec/atlas_jobs.py python/ludovec/recording.py)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${data_folder})
foreach(item IN LISTS data_folders data_scripts)
  cmake_path(GET item FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${item} ${PROJECT_BINARY_DIR}/${data_folder}/${name} SYMBOLIC)
endforeach()

function(ludovec_install_data destination component)
  install(DIRECTORY ${data_folders} DESTINATION ${destination} COMPONENT ${component}
          PATTERN jobs EXCLUDE)
  install(FILES ${data_scripts} DESTINATION ${destination} COMPONENT ${component})
endfunction()

if(SKBUILD)
  return()
endif()

# The program finds its data at ../share/ludovec, so these two places are fixed.
install(TARGETS ludovec_cli DESTINATION bin COMPONENT program)
ludovec_install_data(${data_folder} program)

target_link_libraries(ludovec INTERFACE "$<INSTALL_INTERFACE:${ludovec_linked_libraries}>")
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ludovec)
write_basic_package_version_file(ludovec-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS ludovec EXPORT ludovec-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ludovec TYPE INCLUDE)
install(EXPORT ludovec-targets NAMESPACE ludovec:: DESTINATION ${package_folder})
install(FILES cmake/ludovec-config.cmake ${PROJECT_BINARY_DIR}/ludovec-config-version.cmake
        DESTINATION ${package_folder})
