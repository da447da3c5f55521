# Embeds the files of web/ in the library, as the function that src/web/files.h declares.

function(ludovec_embed_web target)
  file(GLOB files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"ludovec(${text})ludovec\"},\n")
  endforeach()

  set(source ${PROJECT_BINARY_DIR}/web_files.cpp)
  file(READ ${PROJECT_SOURCE_DIR}/src/web/files.cpp.in template)
  string(REPLACE "@ENTRIES@" "${entries}" code "${template}")
  file(WRITE ${source}.new "${code}")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  target_sources(${target} PRIVATE ${source})
endfunction()

ludovec_embed_web(ludovec)
