#include "space/navmesh/floor/recast_shim.h"

#include <Recast.h>

#include <memory>

// As Recast's filter of low obstacles, but for overhangs.
static bool is_floor(const rcSpan &span, const rcSpan *below, int climb) {
    return span.area == SKT_FACE_FLOOR ||
           (span.area == SKT_FACE_OTHER && below && below->area == SKT_FACE_FLOOR &&
            static_cast<int>(span.smax - below->smax) <= climb);
}

bool skt_rasterise(const skt_raster_input *input, skt_floor_visitor *visit, void *user) {
    rcContext context(false);
    const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield *)> solid(rcAllocHeightfield(),
                                                                          rcFreeHeightField);
    if (!solid ||
        !rcCreateHeightfield(&context, *solid, input->side, input->side, input->min, input->max,
                             input->cell, input->cell_height) ||
        !rcRasterizeTriangles(&context, input->corners, input->kinds, input->triangle_count, *solid,
                              input->climb)) {
        return false;
    }

    for (int z = 0; z < input->side; z++) {
        for (int x = 0; x < input->side; x++) {
            const rcSpan *below = nullptr;
            for (const rcSpan *span = solid->spans[x + z * input->side]; span; span = span->next) {
                const int ceiling = span->next ? static_cast<int>(span->next->smin) : UINT16_MAX;
                if (is_floor(*span, below, input->climb) &&
                    !visit(x, z, span->smax, ceiling, user)) {
                    return false;
                }
                below = span;
            }
        }
    }
    return true;
}
