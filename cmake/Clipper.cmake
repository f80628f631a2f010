# Defines skitter_clipper, the objects of the polygon clipper behind 2D levels.
#
# It is built here from one pinned source, as Recast is, and for the same reason.
include(${CMAKE_CURRENT_LIST_DIR}/Download.cmake)

set(clipper_file libpolyclipping_6.4.2.orig.tar.bz2)
set(clipper_source ${PROJECT_BINARY_DIR}/tmpMX9oJT/cpp) # as the archive has it
unpack_source(
  UNLESS ${clipper_source}/clipper.hpp
  PACKAGE libpolyclipping/bookworm
  FILE ${clipper_file}
  URL https://deb.debian.org/debian/pool/main/libp/libpolyclipping/${clipper_file}
  SHA256 69a2fadc3c0b6c06c3f77e92067b65e28e398a75d1260e9114c283a04e76c463
  PATTERNS "*/cpp/clipper.*")

if(NOT EXISTS ${clipper_source}/repeatable.cpp)
  file(READ ${clipper_source}/clipper.cpp code)

  # Each C++ library breaks a sort's ties in its own way.
  string(REPLACE "std::sort(" "std::stable_sort(" code "${code}")

  # Its offsetting takes the system's sines, and is not used.
  string(REPLACE "// ClipperOffset class" "#if 0" code "${code}")
  string(REPLACE "// Miscellaneous public functions" "#endif" code "${code}")
  file(WRITE ${clipper_source}/repeatable.cpp "${code}")
endif()

add_library(skitter_clipper OBJECT ${clipper_source}/repeatable.cpp)

# A game may link a Clipper of its own.
set(clipper_namespace ClipperLib=skt_clipper)
target_compile_definitions(skitter_clipper PRIVATE ${clipper_namespace})
if(NOT MSVC)
  target_compile_options(skitter_clipper PRIVATE -w)
endif()
if(SKITTER_SANITIZE)
  target_compile_options(skitter_clipper PRIVATE -O2 -fno-sanitize=all)
endif()
