# How the project's libraries and programs are compiled and linked.

# What the project's own sources need. None of it reaches users of the library.
add_library(BufxOptions INTERFACE)
target_include_directories(BufxOptions INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(BufxOptions SYSTEM INTERFACE
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
# Everything is position independent for the plugin's sake, programs too, as
# they share the precompiled header.
target_compile_options(BufxOptions INTERFACE
  -fPIC -fno-semantic-interposition
  -Wall -Wextra $<$<BOOL:${BUFX_WERROR}>:-Werror>)

# A target that owns a precompiled header for others to reuse.
function(bufx_precompile name)
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_link_libraries(${name} PRIVATE BufxOptions)
  target_precompile_headers(${name} PRIVATE
    <llvm/ADT/TypeSwitch.h>
    <llvm/Support/FormatVariadic.h>
    ${ARGN})
endfunction()

# clang-tidy reads all of it for each file, so only code that names ops gets the dialects.
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
bufx_precompile(BufxPrecompiled <mlir/IR/BuiltinOps.h>)
bufx_precompile(BufxPrecompiledDialects
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>)

function(bufx_library name)
  cmake_parse_arguments(ARG "NAMES_OPS" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:BufxOptions> ${ARG_LINK})
  target_include_directories(${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS ${name} EXPORT BufxLintTargets)
  if(ARG_NAMES_OPS)
    target_precompile_headers(${name} REUSE_FROM BufxPrecompiledDialects)
  else()
    target_precompile_headers(${name} REUSE_FROM BufxPrecompiled)
  endif()
endfunction()

# Only programs link MLIR, so that the libraries suit any host.
function(bufx_program name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE BufxOptions ${ARG_LINK})
  target_precompile_headers(${name} REUSE_FROM BufxPrecompiled)
  if(BUFX_STATIC)
    target_link_libraries(${name} PRIVATE
      MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRParser)
    target_link_options(${name} PRIVATE -no-pie LINKER:--gc-sections)
  else()
    target_link_libraries(${name} PRIVATE MLIR LLVM)
  endif()
endfunction()

# Lets `source` include `name`: the entries of an array of `EmbeddedFile`.
function(bufx_embed target source name)
  set(entries "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    cmake_path(GET path FILENAME file)
    string(APPEND entries "{\"${file}\", R\"bufx(${text})bufx\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name} CONTENT "@entries@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set_property(SOURCE ${source} TARGET_DIRECTORY ${target}
    APPEND PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# MLIR's archives name the shared LLVM. Point them at its archives instead.
if(BUFX_STATIC)
  set(llvm_archives ${LLVM_AVAILABLE_LIBS})
  list(FILTER llvm_archives INCLUDE REGEX
    "^LLVM(Core|Support|AsmParser|Bit(Read|Writ)er|FrontendOpen.*|IRReader|Passes|Linker|.*CodeGen|.*AsmParser|.*Desc|.*Info)$")
  add_library(BufxStaticLLVM INTERFACE IMPORTED)
  target_link_libraries(BufxStaticLLVM INTERFACE ${llvm_archives})
  foreach(target IN LISTS MLIR_EXPORTED_TARGETS)
    if(NOT TARGET ${target})
      continue()
    endif()
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    if(libraries)
      list(TRANSFORM libraries REPLACE "^(LLVM|\\$<LINK_ONLY:LLVM>)$" BufxStaticLLVM)
      set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
    endif()
  endforeach()
endif()
