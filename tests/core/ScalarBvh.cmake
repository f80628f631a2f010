# A second copy of the BVH, in plain C and under other names, to compare with the first.
file(GLOB bvh_sources CONFIGURE_DEPENDS
     ${CMAKE_CURRENT_LIST_DIR}/../../runtime/geometry/bvh*.c)
add_library(scalar_bvh OBJECT ${bvh_sources})
target_link_libraries(scalar_bvh PRIVATE skitter_internals)
target_compile_definitions(scalar_bvh PRIVATE SKT_NO_SIMD)
foreach(name build build_over destroy triangle lowest ray_down ray blocked closest sweep overlap
             map touches own_touches
             own_ray own_blocked own_closest own_sweep own_overlap)
  target_compile_definitions(scalar_bvh PRIVATE skt_bvh_${name}=scalar_bvh_${name})
endforeach()
target_link_libraries(bvh_scalar_test PRIVATE scalar_bvh)
