cmake_minimum_required(VERSION 3.25)
project(PoolCompiler LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

# An installed bufx-lint, or with -DBUFX_GIT_URL=... one built from a clone.
if(BUFX_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(BufxLint GIT_REPOSITORY ${BUFX_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(BufxLint)
  find_package(MLIR 22.1 REQUIRED CONFIG)
else()
  find_package(BufxLint REQUIRED)
endif()

add_library(Pool OBJECT Pool.cpp)
target_include_directories(Pool SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
set_target_properties(Pool PROPERTIES POSITION_INDEPENDENT_CODE ON)

foreach(program pool-compile pool-lint)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE Pool BufxLint::BufxLint MLIR LLVM)
endforeach()

add_library(PoolPlugin MODULE PoolPlugin.cpp)
target_link_libraries(PoolPlugin PRIVATE Pool)
