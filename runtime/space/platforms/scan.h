// Goes through the hulls or the spans whose bounds touch a rectangle.
#ifndef SKT_SPACE_PLATFORMS_SCAN_H
#define SKT_SPACE_PLATFORMS_SCAN_H

#include "base/sorting.h"
#include "space/platforms/graph.h"

typedef struct skt_band_scan {
    const skt_platforms *platforms;
    skt_rect rect;
    skt_band_range bands; // those that are left
    uint32_t index;       // in the first of them; UINT32_MAX before it is begun
} skt_band_scan;

static inline skt_band_scan skt_scan_rect(const skt_platforms *platforms, skt_rect rect) {
    return (skt_band_scan){platforms, rect, skt_bands_between(platforms, rect.min.y, rect.max.y),
                           UINT32_MAX};
}

static inline skt_band_scan skt_scan_near(const skt_platforms *platforms, skt_vec2 point,
                                          double reach) {
    return skt_scan_rect(platforms, skt_rect_grown((skt_rect){point, point}, reach));
}

// The same within one band, which may lie outside the map.
static inline skt_band_scan skt_scan_band(const skt_platforms *platforms, int32_t band,
                                          skt_rect rect) {
    return (skt_band_scan){platforms, rect, {band, band}, UINT32_MAX};
}

// NULL after the last. One that reaches into several bands comes once for each.
static inline const skt_hull *skt_next_hull(skt_band_scan *scan) {
    for (; scan->bands.first <= scan->bands.last; scan->bands.first++, scan->index = UINT32_MAX) {
        const skt_band *band = skt_band_of(scan->platforms, scan->bands.first);
        if (scan->index == UINT32_MAX) {
            scan->index = 0;
            SKT_BISECT(scan->index, band->hull_count,
                       band->hulls[scan->index].right_so_far < scan->rect.min.x);
        }
        while (scan->index < band->hull_count &&
               band->hulls[scan->index].bounds.min.x <= scan->rect.max.x) {
            const skt_hull *hull = &band->hulls[scan->index++];
            if (skt_rects_touch(hull->bounds, scan->rect)) {
                return hull;
            }
        }
    }
    return NULL;
}

// NULL after the last.
static inline const skt_span *skt_next_span(skt_band_scan *scan, skt_span_id *id) {
    for (; scan->bands.first <= scan->bands.last; scan->bands.first++, scan->index = UINT32_MAX) {
        const skt_band *band = skt_band_of(scan->platforms, scan->bands.first);
        if (scan->index == UINT32_MAX) {
            scan->index = 0;
            SKT_BISECT(scan->index, band->span_count,
                       band->spans[scan->index].right_so_far < scan->rect.min.x);
        }
        for (; scan->index < band->span_count; scan->index++) {
            const skt_span *span = &band->spans[scan->index];
            skt_rect bounds = skt_span_bounds(span);
            if (bounds.min.x > scan->rect.max.x) {
                break;
            }
            if (skt_rects_touch(bounds, scan->rect)) {
                *id = skt_span_id_of(scan->bands.first, scan->index++);
                return span;
            }
        }
    }
    return NULL;
}

#endif
