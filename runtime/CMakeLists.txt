# A folder includes only the folders before it in this list.
set(layers
    base geometry geometry/flat geometry/instances level import curve tree
    space space/navmesh space/navmesh/mesh space/navmesh/outline space/navmesh/floor
    space/navmesh/links space/navmesh/sectors space/navmesh/bake space/navmesh/composite
    space/navmesh/search
    space/surface space/platforms space/volume space/store
    entity sound sense tactics motion motion/modes scene animation sim save debug api)

add_library(skitter STATIC)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.c ${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/system_[a-z]+\\.c$")
  target_sources(skitter PRIVATE ${sources})
endforeach()
if(WIN32)
  target_sources(skitter PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/base/system_windows.c)
else()
  target_sources(skitter PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/base/system_posix.c)
endif()
target_sources(skitter PRIVATE ${recast_objects} $<TARGET_OBJECTS:skitter_tinygltf>
                               $<TARGET_OBJECTS:skitter_meshopt_objects>)
target_include_directories(skitter SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR} ${JSON_INCLUDE_DIR})
target_sources(skitter PRIVATE $<TARGET_OBJECTS:skitter_clipper>)
target_include_directories(skitter SYSTEM PRIVATE ${clipper_source})
set_source_files_properties(geometry/flat/clipper_shim.cpp
                            PROPERTIES COMPILE_DEFINITIONS ${clipper_namespace})

target_include_directories(skitter PUBLIC include PRIVATE .)
find_package(Threads REQUIRED)
target_link_libraries(skitter PRIVATE skitter_recast skitter_cglm skitter_meshopt Threads::Threads)
if(UNIX)
  target_link_libraries(skitter PUBLIC m)
endif()

# For tests and benchmarks, which reach below the public headers.
add_library(skitter_internals INTERFACE)
target_include_directories(skitter_internals INTERFACE .)
target_link_libraries(skitter_internals INTERFACE skitter skitter_recast skitter_cglm)

if(NOT SKITTER_SIMD)
  target_compile_definitions(skitter PRIVATE SKT_NO_SIMD)
  target_compile_definitions(skitter_internals INTERFACE SKT_NO_SIMD)
endif()
