#include "nav/recast_shim.h"

#include <Recast.h>

#include <cstdio>
#include <cstring>
#include <memory>

#include "base/memory.h"

namespace {

constexpr float OUTLINE_ERROR = 1.0F; // cells
constexpr float DETAIL_SPACING = 6;   // cells
constexpr float DETAIL_ERROR = 2;     // cell heights
constexpr int MERGED_REGION = 100;    // square radii
constexpr int DIRECTIONS = 4;
constexpr unsigned char TIGHT = RC_WALKABLE_AREA; // an area that no floor has

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// Recast tells of some failures only in its log.
class Log : public rcContext {
  public:
    Log() {
        enableTimer(false);
    }

    bool warned = false;
    bool failed = false;
    skt_error first = {SKT_NO_MEMORY, "out of memory"};

  protected:
    void doLog(const rcLogCategory category, const char *message, const int /*length*/) override {
        warned = warned || category != RC_LOG_PROGRESS;
        if (category != RC_LOG_ERROR || failed) {
            return;
        }
        failed = true;
        if (!std::strstr(message, "Out of memory")) {
            first.status = SKT_LIMIT;
            (void)std::snprintf(first.message, sizeof first.message, "%s", message);
        }
    }
};

bool voxelise(Log &log, const skt_tile_input &input, rcCompactHeightfield &floor) {
    const skt_voxels &voxels = input.voxels;
    const float margin = static_cast<float>(voxels.border) * voxels.cell;
    const float min[3] = {input.min[0] - margin, input.min[1], input.min[2] - margin};
    const float max[3] = {input.max[0] + margin, input.max[1], input.max[2] + margin};
    const int side = voxels.tile + 2 * voxels.border;

    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!solid ||
        !rcCreateHeightfield(&log, *solid, side, side, min, max, voxels.cell, voxels.cell_height) ||
        !rcRasterizeTriangles(&log, input.corners, input.floors, input.triangle_count, *solid,
                              voxels.climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&log, voxels.climb, *solid);
    rcFilterLedgeSpans(&log, voxels.height, voxels.ledge, *solid);
    rcFilterWalkableLowHeightSpans(&log, voxels.height, *solid);
    return rcBuildCompactHeightfield(&log, voxels.height, voxels.climb, *solid, floor) &&
           !log.failed;
}

struct Span {
    int x, z, index;
};

// Moves to the next span in a direction; false if it is not floor.
bool step(const rcCompactHeightfield &floor, Span &span, int direction) {
    const int layer = rcGetCon(floor.spans[span.index], direction);
    if (layer == RC_NOT_CONNECTED) {
        return false;
    }
    span.x += rcGetDirOffsetX(direction);
    span.z += rcGetDirOffsetY(direction);
    span.index = static_cast<int>(floor.cells[span.x + span.z * floor.width].index) + layer;
    return floor.areas[span.index] != RC_NULL_AREA;
}

// Whether any of a span's eight neighbours is not floor.
bool on_rim(const rcCompactHeightfield &floor, Span span) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Span next = span;
        if (!step(floor, next, direction) || !step(floor, next, (direction + 1) % DIRECTIONS)) {
            return true;
        }
    }
    return false;
}

// Marks the spans of one column that are on the floor's rim and too tight for the body.
void mark_tight(const skt_tile_input &input, rcCompactHeightfield &floor, int x, int z) {
    const rcCompactCell &cell = floor.cells[x + z * floor.width];
    for (int i = cell.index; i < static_cast<int>(cell.index + cell.count); i++) {
        if (floor.areas[i] == RC_NULL_AREA || !on_rim(floor, {x, z, i})) {
            continue;
        }
        const float point[3] = {floor.bmin[0] + (static_cast<float>(x) + 0.5F) * floor.cs,
                                floor.bmin[1] + static_cast<float>(floor.spans[i].y) * floor.ch,
                                floor.bmin[2] + (static_cast<float>(z) + 0.5F) * floor.cs};
        if (!input.fits(point, input.user)) {
            floor.areas[i] = TIGHT;
        }
    }
}

// Walls fill every cell that they touch, so eroding by the whole radius would shut doorways that
// the body fits through. The last ring of cells is measured against the triangles instead.
bool erode(Log &log, const skt_tile_input &input, rcCompactHeightfield &floor) {
    if (!rcErodeWalkableArea(&log, input.voxels.radius - 1, floor)) {
        return false;
    }

    const int skipped = input.voxels.border - 1;
    for (int z = skipped; z < floor.height - skipped; z++) {
        for (int x = skipped; x < floor.width - skipped; x++) {
            mark_tight(input, floor, x, z);
        }
    }
    for (int i = 0; i < floor.spanCount; i++) {
        floor.areas[i] = floor.areas[i] == TIGHT ? RC_NULL_AREA : floor.areas[i];
    }
    return true;
}

Owned<rcPolyMesh> polygonise(Log &log, const skt_voxels &voxels, rcCompactHeightfield &floor,
                             decltype(rcBuildRegions) partition) {
    const int least = voxels.radius * voxels.radius;
    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!outlines || !mesh ||
        !partition(&log, floor, voxels.border, least, least * MERGED_REGION) ||
        !rcBuildContours(&log, floor, OUTLINE_ERROR, 0, *outlines) ||
        !rcBuildPolyMesh(&log, *outlines, SKT_MAX_CORNERS, *mesh) || log.failed) {
        mesh.reset();
    }
    return mesh;
}

template <class T> bool copy_out(T *&target, const void *source, size_t count) {
    target = static_cast<T *>(skt_alloc(count, sizeof(T)));
    if (target) {
        std::memcpy(target, source, count * sizeof(T));
    }
    return target != nullptr;
}

bool copy_tile(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, skt_baked_tile &tile) {
    tile.vertex_count = mesh.nverts;
    tile.poly_count = mesh.npolys;
    tile.detail_vertex_count = detail.nverts;
    tile.detail_triangle_count = detail.ntris;
    return copy_out(tile.vertices, mesh.verts, tile.vertex_count) &&
           copy_out(tile.polys, mesh.polys, tile.poly_count) &&
           copy_out(tile.detail_ranges, detail.meshes, size_t{4} * tile.poly_count) &&
           copy_out(tile.detail_vertices, detail.verts, size_t{3} * tile.detail_vertex_count) &&
           copy_out(tile.detail_triangles, detail.tris, size_t{4} * tile.detail_triangle_count);
}

bool bake(Log &log, const skt_tile_input &input, skt_baked_tile &tile) {
    const skt_voxels &voxels = input.voxels;
    const Owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!floor || !voxelise(log, input, *floor) || !erode(log, input, *floor) ||
        !rcBuildDistanceField(&log, *floor)) {
        return false;
    }

    // Watershed regions make better polygons, but can overlap themselves, as on spiral stairs.
    Owned<rcPolyMesh> mesh = polygonise(log, voxels, *floor, rcBuildRegions);
    if (!mesh || log.warned) {
        log.failed = false;
        mesh = polygonise(log, voxels, *floor, rcBuildRegionsMonotone);
    }
    if (!mesh || mesh->npolys == 0) {
        return mesh != nullptr;
    }

    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    return detail &&
           rcBuildPolyMeshDetail(&log, *mesh, *floor, DETAIL_SPACING * voxels.cell,
                                 DETAIL_ERROR * voxels.cell_height, *detail) &&
           copy_tile(*mesh, *detail, tile);
}

} // namespace

skt_status skt_recast_bake(const skt_tile_input *input, skt_baked_tile *tile, skt_error *error) {
    *tile = skt_baked_tile{};
    rcVcopy(tile->min, input->min);
    rcVcopy(tile->max, input->max);
    Log log;
    if (bake(log, *input, *tile)) {
        return SKT_OK;
    }
    *error = log.first;
    return error->status;
}

bool skt_baked_tile_copy(const skt_baked_tile *tile, skt_baked_tile *copy) {
    *copy = skt_baked_tile{};
    if (tile->poly_count == 0) {
        return true;
    }
    rcVcopy(copy->min, tile->min);
    rcVcopy(copy->max, tile->max);
    copy->vertex_count = tile->vertex_count;
    copy->poly_count = tile->poly_count;
    copy->detail_vertex_count = tile->detail_vertex_count;
    copy->detail_triangle_count = tile->detail_triangle_count;
    const bool copied =
        copy_out(copy->vertices, tile->vertices, tile->vertex_count) &&
        copy_out(copy->polys, tile->polys, tile->poly_count) &&
        copy_out(copy->detail_ranges, tile->detail_ranges, size_t{4} * tile->poly_count) &&
        copy_out(copy->detail_vertices, tile->detail_vertices,
                 size_t{3} * tile->detail_vertex_count) &&
        copy_out(copy->detail_triangles, tile->detail_triangles,
                 size_t{4} * tile->detail_triangle_count);
    if (!copied) {
        skt_baked_tile_free(copy);
    }
    return copied;
}

void skt_baked_tile_free(skt_baked_tile *tile) {
    skt_free(tile->vertices);
    skt_free(tile->polys);
    skt_free(tile->detail_ranges);
    skt_free(tile->detail_vertices);
    skt_free(tile->detail_triangles);
    *tile = skt_baked_tile{};
}
