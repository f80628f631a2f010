// The bridges between each two parts of a composite, kept from one composition to the next.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_SEAMS_H
#define SKT_SPACE_NAVMESH_COMPOSITE_SEAMS_H

#include "space/navmesh/composite.h"
#include "space/navmesh/composite/bridges.h"

#define SKT_NO_STOP UINT32_MAX

typedef struct skt_seam {
    uint64_t signature; // of all that its bridges depend on
    uint32_t parts[2];  // the later first, or the lift
    uint32_t stop;      // the bridges are those that a lift would have there; or SKT_NO_STOP
    skt_bridges bridges;
} skt_seam;

// In the order of their first parts.
typedef struct skt_seams {
    skt_seam *items;
    uint32_t count, capacity;
} skt_seams;

void skt_seams_free(skt_seams *seams);

// Brings them up to date with a mesh's parts and edits. False when memory runs out.
bool skt_update_seams(skt_seams *seams, const skt_navmesh *mesh, const skt_part_def *defs);

// Of the obstacles and areas that touch a box.
uint64_t skt_digest_edits_in(uint64_t digest, const skt_nav_edits *edits, skt_box box);

#endif
