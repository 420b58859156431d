# Makes text files available to C++: `#include "PATH.inc"` is the file at PATH,
# from the project's root, as a string literal.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} text)
  file(WRITE ${OUTPUT} "R\"embedded(${text})embedded\"\n")
  return()
endif()

function(bufx_embed target)
  set(folder ${PROJECT_BINARY_DIR}/embedded)
  foreach(input IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH input)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${input})
    add_custom_command(OUTPUT ${folder}/${path}.inc
      COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${folder}/${path}.inc
        -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${input} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    list(APPEND outputs ${folder}/${path}.inc)
  endforeach()
  # A command runs only for targets of its own folder.
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_custom_target(${target}-${name}-files DEPENDS ${outputs})
  add_dependencies(${target} ${target}-${name}-files)
  file(GLOB sources *.cpp)
  set_property(SOURCE ${sources} TARGET_DIRECTORY ${target}
    APPEND PROPERTY INCLUDE_DIRECTORIES ${folder})
endfunction()
