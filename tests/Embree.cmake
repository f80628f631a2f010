# Defines embree_peer: the oracle for the BVH's answers, and the peer for its speed.
find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
string(REGEX MATCH "embree([34])[^/]*$" name ${EMBREE_LIBRARY})
set(embree_version ${CMAKE_MATCH_1})
find_path(EMBREE_INCLUDE_DIR embree${embree_version}/rtcore.h REQUIRED)

add_library(embree_peer INTERFACE)
target_include_directories(embree_peer SYSTEM INTERFACE ${EMBREE_INCLUDE_DIR})
target_link_libraries(embree_peer INTERFACE ${EMBREE_LIBRARY})
target_compile_definitions(embree_peer INTERFACE EMBREE_VERSION=${embree_version})
