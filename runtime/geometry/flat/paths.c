#include "geometry/flat/paths.h"

#include "base/memory.h"
#include "geometry/flat/plane.h"

skt_path_view skt_path_at(const skt_paths *paths, uint32_t index) {
    uint32_t start = index > 0 ? paths->ends[index - 1] : 0;
    return (skt_path_view){paths->points + start, paths->ends[index] - start};
}

void skt_paths_add_point(skt_paths *paths, skt_vec2 point) {
    paths->out_of_memory |=
        !SKT_APPEND(paths->points, paths->point_count, paths->point_capacity, point);
}

void skt_paths_end(skt_paths *paths) {
    if (paths->point_count > (paths->count > 0 ? paths->ends[paths->count - 1] : 0)) {
        paths->out_of_memory |=
            !SKT_APPEND(paths->ends, paths->count, paths->capacity, paths->point_count);
    }
}

void skt_paths_add(skt_paths *paths, const skt_vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        skt_paths_add_point(paths, points[i]);
    }
    skt_paths_end(paths);
}

void skt_paths_clear(skt_paths *paths) {
    paths->count = paths->point_count = 0;
}

bool skt_paths_free(skt_paths *paths) {
    bool ok = !paths->out_of_memory;
    skt_free(paths->points);
    skt_free(paths->ends);
    *paths = (skt_paths){0};
    return ok;
}

int skt_paths_winding(const skt_paths *paths, uint32_t first, uint32_t end, skt_vec2 point) {
    int winding = 0;
    for (uint32_t i = first; i < end; i++) {
        skt_path_view path = skt_path_at(paths, i);
        skt_vec2 from = path.points[path.count - 1];
        for (uint32_t k = 0; k < path.count; from = path.points[k++]) {
            skt_vec2 to = path.points[k];
            if (from.y <= point.y && to.y > point.y) {
                winding += skt_side_of(from, to, point) > 0;
            } else if (from.y > point.y && to.y <= point.y) {
                winding -= skt_side_of(from, to, point) < 0;
            }
        }
    }
    return winding;
}
