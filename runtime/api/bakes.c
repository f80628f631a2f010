#include "skitter/bakes.h"

#include "base/error.h"
#include "space/bake_progress.h"
#include "space/navmesh/navmesh.h"

skt_status skt_level_store_bakes(skt_level *level, skt_bytes *bytes, skt_error *error) {
    SKT_REQUIRE(level && bytes, error);
    skt_geometry *geometry;
    SKT_TRY(skt_level_freeze(level, &geometry, error));
    return skt_bakes_store(geometry, bytes, error);
}

skt_status skt_level_load_bakes(skt_level *level, const void *bytes, size_t size,
                                skt_error *error) {
    SKT_REQUIRE(level, error);
    skt_geometry *geometry;
    SKT_TRY(skt_level_freeze(level, &geometry, error));
    SKT_TRY(skt_bake_progress_check_idle(geometry->bake_progress, "load bakes", error));
    return skt_bakes_load(geometry, bytes, size, error);
}
