# What is installed, and the same data beside the program in the build tree.

set(data_folder share/ludovec)
set(data_items data/clips python/ludovec/recording.py)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${data_folder})
foreach(item IN LISTS data_items)
  cmake_path(GET item FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${item} ${PROJECT_BINARY_DIR}/${data_folder}/${name} SYMBOLIC)
endforeach()
