// The fields of a stored bake. Each function both writes and reads.
#ifndef SKT_SPACE_STORE_STORE_FIELDS_H
#define SKT_SPACE_STORE_STORE_FIELDS_H

#include "base/stream.h"
#include "space/navmesh/bake/bake.h"
#include "space/surface/crawl.h"

// Raise it with any change to what a bake makes, so that stored ones are known to be stale.
enum {
    SKT_BAKE_REVISION = 4
};

// When reading, `baked` starts empty and must be freed whatever the outcome.
void skt_stream_baked_tile(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                           skt_baked_tile *baked);

// When reading, every tile must have its polygons already.
void skt_stream_links(skt_stream *stream, skt_navmesh *mesh, uint32_t tile);

// When reading, `surfaces` starts empty and must be destroyed whatever the outcome.
void skt_stream_surfaces(skt_stream *stream, const skt_geometry *geometry, skt_surfaces *surfaces);

#endif
