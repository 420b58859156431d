# bufx_lint_files(<target> [ALL] FILES <file>... [BASELINE <file>] [OPTIONS <flag>...] [DEPENDS <file>...])
#
# Adds a target with one build step for each file. A step runs again when its file, its config,
# the baseline or bufx-lint changes, and until it passes. The files may be generated.
# DEPENDS names what else the options read, such as a plugin.
function(bufx_lint_files target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "BASELINE" "FILES;OPTIONS;DEPENDS")
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_FILES)
    message(FATAL_ERROR "bufx_lint_files(${target}) needs FILES, and takes only ALL, BASELINE, OPTIONS and DEPENDS besides")
  endif()
  if(TARGET bufx-lint)
    set(program bufx-lint)
  else()
    find_program(BUFX_LINT bufx-lint HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin" REQUIRED)
    set(program "${BUFX_LINT}")
  endif()
  if(ARG_BASELINE)
    cmake_path(ABSOLUTE_PATH ARG_BASELINE)
    list(APPEND ARG_OPTIONS "--baseline=${ARG_BASELINE}")
  endif()

  set(stamp_folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamps")
  file(MAKE_DIRECTORY "${stamp_folder}")
  set(stamps "")
  foreach(file IN LISTS ARG_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file PARENT_PATH folder)
    string(SHA1 folder_key "${folder}")
    if(NOT DEFINED configs_${folder_key})
      _bufx_find_configs("${folder}" configs_${folder_key})
    endif()
    # In the name, so that a config that goes away has its files checked again too.
    string(SHA1 stamp "${file};${configs_${folder_key}}")
    add_custom_command(OUTPUT "${stamp_folder}/${stamp}"
      COMMAND "${program}" -j1 ${ARG_OPTIONS} "${file}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp_folder}/${stamp}"
      DEPENDS "${file}" "${program}" ${ARG_BASELINE} ${ARG_DEPENDS} ${configs_${folder_key}}
      COMMENT "bufx-lint ${file}"
      VERBATIM)
    list(APPEND stamps "${stamp_folder}/${stamp}")
  endforeach()
  list(REMOVE_DUPLICATES stamps)
  add_custom_target(${target} DEPENDS ${stamps})
  if(ARG_ALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL FALSE)
  endif()
endfunction()

# The config files in a folder and above it. The globs make CMake notice a new one.
function(_bufx_find_configs folder result)
  set(found "")
  set(child "")
  while(NOT folder STREQUAL child)
    file(GLOB config CONFIGURE_DEPENDS "${folder}/.bufx-lint.yaml")
    list(APPEND found ${config})
    set(child "${folder}")
    cmake_path(GET folder PARENT_PATH folder)
  endwhile()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()
