#include "space/navmesh/floor/recast_shim.h"

#include <Recast.h>

#include <algorithm>
#include <memory>

#include "base/task.h"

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
    if (!solid || !rcCreateHeightfield(&context, *solid, input->side, input->side, input->min,
                                       input->max, input->cell, input->cell_height)) {
        return false;
    }
    // A few at a time, as a large one takes long.
    for (int first = 0; first < input->triangle_count; first += 4) {
        skt_task_pause();
        if (!rcRasterizeTriangles(&context, input->corners + static_cast<ptrdiff_t>(9) * first,
                                  input->kinds + first, std::min(4, input->triangle_count - first),
                                  *solid, input->climb)) {
            return false;
        }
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
