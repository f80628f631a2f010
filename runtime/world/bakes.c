#include "skitter/bakes.h"

#include "base/error.h"
#include "nav/meter.h"
#include "nav/nav.h"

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
    SKT_TRY(skt_meter_check_idle(geometry->meter, "load bakes", error));
    return skt_bakes_load(geometry, bytes, size, error);
}
