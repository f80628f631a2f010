#include "nav/floor/recast_shim.h"

#include <Recast.h>

#include <memory>

bool skt_rasterise(const skt_raster_input *input, skt_floor_visitor *visit, void *user) {
    rcContext context(false);
    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield *)> solid(rcAllocHeightfield(),
                                                                          rcFreeHeightField);
    if (!solid ||
        !rcCreateHeightfield(&context, *solid, input->side, input->side, input->min, input->max,
                             input->cell, input->cell_height) ||
        !rcRasterizeTriangles(&context, input->corners, input->floors, input->triangle_count,
                              *solid, input->climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, input->climb, *solid);

    for (int z = 0; z < input->side; z++) {
        for (int x = 0; x < input->side; x++) {
            for (const rcSpan *span = solid->spans[x + z * input->side]; span; span = span->next) {
                const int ceiling = span->next ? static_cast<int>(span->next->smin) : UINT16_MAX;
                if (span->area != RC_NULL_AREA && !visit(x, z, span->smax, ceiling, user)) {
                    return false;
                }
            }
        }
    }
    return true;
}
