// Cuts the faces of a model into triangles.
#ifndef SKT_IMPORT_POLYGON_H
#define SKT_IMPORT_POLYGON_H

#include "import/model.h"

// The work of cutting a concave face grows faster than its corners do.
#define SKT_MAX_CONCAVE_CORNERS 4096

typedef struct skt_corner {
    uint32_t vertex;

    // Working space for the cutting.
    uint32_t previous, next;
    double x, y;
} skt_corner;

// Adds a face of three or more corners, keeping its winding. Fails with SKT_NO_MEMORY or SKT_LIMIT.
skt_status skt_model_add_polygon(skt_model *model, skt_corner *corners, uint32_t count);

#endif
