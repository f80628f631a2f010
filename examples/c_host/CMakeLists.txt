cmake_minimum_required(VERSION 3.18)
project(c_host LANGUAGES C)

# The target is there already when this folder is built as a part of skitter.
if(NOT TARGET skitter::skitter)
  find_package(skitter 0.1 REQUIRED)
endif()

add_executable(c_host main.c guard.c)
target_link_libraries(c_host PRIVATE skitter::skitter)
