// Works out how two surface graphs meet: which nodes of each the other's triangles bury, and which
// can be crawled between.
#ifndef SKT_SPACE_SURFACE_SEAM_BAKE_H
#define SKT_SPACE_SURFACE_SEAM_BAKE_H

#include "space/surface/graph.h"

// `bounds` are their levels', and `pose` is the second's in the space of the first. The sides start
// as zeros, and must be freed either way. False when memory runs out.
bool skt_bake_seam(const skt_surfaces *const graphs[2], const skt_box bounds[2], skt_pose pose,
                   skt_seam_side sides[2]);

void skt_free_seam_sides(skt_seam_side sides[2]);

#endif
