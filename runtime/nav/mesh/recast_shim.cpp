#include "nav/mesh/recast_shim.h"

#include <Recast.h>

#include <cstdio>
#include <cstring>
#include <memory>

#include "base/memory.h"
#include "nav/mesh/recast_floor.h"

namespace {

constexpr float OUTLINE_ERROR = 1.0F;        // cells
constexpr float NARROW_OUTLINE_ERROR = 0.9F; // so that floor one cell wide keeps both sides
constexpr float DETAIL_SPACING = 6;          // cells
constexpr float DETAIL_ERROR = 2;            // cell heights
constexpr int MERGED_REGION = 100;           // square radii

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

// Watershed can leave a region of one cell where narrow passages meet, and Recast drops those.
bool build_layers(rcContext *log, rcCompactHeightfield &floor, int border, int least,
                  int /*merged*/) {
    return rcBuildLayerRegions(log, floor, border, least);
}

Owned<rcPolyMesh> polygonise(Log &log, const skt_tile_input &input, rcCompactHeightfield &floor,
                             decltype(rcBuildRegions) partition) {
    const skt_voxels &voxels = input.voxels;
    const int square = voxels.radius * voxels.radius;
    const int least = input.keeps_narrows ? 0 : square;
    const float stray = input.keeps_narrows ? NARROW_OUTLINE_ERROR : OUTLINE_ERROR;
    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!outlines || !mesh ||
        !partition(&log, floor, voxels.border, least, square * MERGED_REGION) ||
        !rcBuildContours(&log, floor, stray, 0, *outlines) ||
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

bool copy_kinds(const rcPolyMesh &mesh, const skt::Kinds &kinds, skt_baked_tile &tile) {
    tile.kinds = static_cast<skt_floor_kind *>(skt_alloc(mesh.npolys, sizeof *tile.kinds));
    for (int i = 0; tile.kinds && i < mesh.npolys; i++) {
        tile.kinds[i] = kinds.of_area[mesh.areas[i]];
    }
    return tile.kinds != nullptr;
}

bool bake(Log &log, const skt_tile_input &input, skt_baked_tile &tile) {
    const skt_voxels &voxels = input.voxels;
    const Owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!floor || !voxelise(log, input, *floor)) {
        return false;
    }
    skt::Kinds kinds{};
    const skt_status status = skt::fit_floor(log, input, *floor, kinds);
    if (status != SKT_OK) {
        log.first.status = status;
        return false;
    }
    if (!input.keeps_narrows && !rcBuildDistanceField(&log, *floor)) {
        return false;
    }

    // Watershed regions make better polygons, but can overlap themselves, as on spiral stairs.
    Owned<rcPolyMesh> mesh =
        polygonise(log, input, *floor, input.keeps_narrows ? build_layers : rcBuildRegions);
    if (!mesh || log.warned) {
        log.failed = false;
        mesh = polygonise(log, input, *floor, rcBuildRegionsMonotone);
    }
    if (!mesh || mesh->npolys == 0) {
        return mesh != nullptr;
    }

    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    return detail &&
           rcBuildPolyMeshDetail(&log, *mesh, *floor, DETAIL_SPACING * voxels.cell,
                                 DETAIL_ERROR * voxels.cell_height, *detail) &&
           copy_tile(*mesh, *detail, tile) && copy_kinds(*mesh, kinds, tile);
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
        copy_out(copy->kinds, tile->kinds, tile->poly_count) &&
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
    skt_free(tile->kinds);
    skt_free(tile->detail_ranges);
    skt_free(tile->detail_vertices);
    skt_free(tile->detail_triangles);
    *tile = skt_baked_tile{};
}
