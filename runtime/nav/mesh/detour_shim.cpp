#include "nav/mesh/detour_shim.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "base/memory.h"

struct skt_detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

namespace {

constexpr unsigned REFERENCE_BITS = 22; // shared between the tile and the polygon
constexpr unsigned MOST_POLY_BITS = 15;
constexpr int FEWEST_NODES = 4;

class Overlap : public dtPolyQuery {
  public:
    Overlap(skt_detour_visitor *visit, void *user) : visit_(visit), user_(user) {
    }

    void process(const dtMeshTile *tile, dtPoly **polys, dtPolyRef * /*refs*/, int count) override {
        for (int i = 0; i < count; i++) {
            visit_(tile->header->userId, static_cast<uint32_t>(polys[i] - tile->polys), user_);
        }
    }

  private:
    skt_detour_visitor *visit_;
    void *user_;
};

dtNavMeshCreateParams describe(const skt_voxels &voxels, const skt_baked_tile &tile) {
    dtNavMeshCreateParams params{};
    params.verts = &tile.vertices->x;
    params.vertCount = static_cast<int>(tile.vertex_count);
    params.polys = tile.polys->corners;
    params.polyCount = static_cast<int>(tile.poly_count);
    params.nvp = SKT_MAX_CORNERS;
    params.detailMeshes = tile.detail_ranges;
    params.detailVerts = tile.detail_vertices;
    params.detailVertsCount = static_cast<int>(tile.detail_vertex_count);
    params.detailTris = tile.detail_triangles;
    params.detailTriCount = static_cast<int>(tile.detail_triangle_count);
    dtVcopy(params.bmin, tile.min);
    dtVcopy(params.bmax, tile.max);
    params.walkableHeight = static_cast<float>(voxels.height) * voxels.cell_height;
    params.walkableRadius = static_cast<float>(voxels.radius) * voxels.cell;
    params.walkableClimb = static_cast<float>(voxels.climb) * voxels.cell_height;
    params.cs = voxels.cell;
    params.ch = voxels.cell_height;
    params.buildBvTree = true;
    return params;
}

bool create_data(dtNavMeshCreateParams &params, unsigned char **data, int *size) {
    auto *flags = static_cast<uint16_t *>(skt_alloc(params.polyCount, sizeof(uint16_t)));
    auto *areas = static_cast<uint8_t *>(skt_alloc(params.polyCount, sizeof(uint8_t)));
    bool made = flags != nullptr && areas != nullptr;
    if (made) {
        std::fill_n(flags, params.polyCount, 1); // filters pass no polygon without a flag
        params.polyFlags = flags;
        params.polyAreas = areas;
        made = dtCreateNavMeshData(&params, data, size);
    }
    skt_free(flags);
    skt_free(areas);
    return made;
}

// Detour reads through a null pointer on a polygon whose surface has no outer edge.
bool has_surface(const dtMeshTile &tile, const dtPoly *poly) {
    const unsigned any_outer_side = 0x15; // the lower of each side's two bits
    const dtPolyDetail &detail = tile.detailMeshes[poly - tile.polys];
    for (size_t i = detail.triBase; i < detail.triBase + detail.triCount; i++) {
        if ((tile.detailTris[i * 4 + 3] & any_outer_side) != 0) {
            return true;
        }
    }
    return false;
}

unsigned tile_bits_for(uint32_t tile_count) {
    return dtIlog2(dtNextPow2(std::max(tile_count, 1U)));
}

const dtMeshTile *tile_of(const skt_detour *detour, uint64_t first) {
    return detour->mesh.getTileByRef(static_cast<dtTileRef>(first));
}

} // namespace

uint32_t skt_detour_poly_limit_for(uint32_t tile_count) {
    return 1U << std::min(REFERENCE_BITS - tile_bits_for(tile_count), MOST_POLY_BITS);
}

skt_detour *skt_detour_create(const float origin[3], float tile_size, uint32_t tile_count) {
    void *memory = skt_alloc(1, sizeof(skt_detour));
    if (!memory) {
        return nullptr;
    }
    auto *detour = new (memory) skt_detour;

    dtNavMeshParams params{};
    dtVcopy(params.orig, origin);
    params.tileWidth = tile_size;
    params.tileHeight = tile_size;
    params.maxTiles = 1 << tile_bits_for(tile_count);
    params.maxPolys = static_cast<int>(skt_detour_poly_limit_for(tile_count));
    if (dtStatusFailed(detour->mesh.init(&params)) ||
        dtStatusFailed(detour->query.init(&detour->mesh, FEWEST_NODES))) {
        skt_detour_destroy(detour);
        return nullptr;
    }
    return detour;
}

void skt_detour_destroy(skt_detour *detour) {
    if (detour) {
        detour->~skt_detour();
        skt_free(detour);
    }
}

uint32_t skt_detour_poly_limit(const skt_detour *detour) {
    return detour->mesh.getParams()->maxPolys;
}

uint32_t skt_detour_tile_limit(const skt_detour *detour) {
    return detour->mesh.getMaxTiles();
}

bool skt_detour_make(const skt_detour *detour, const skt_voxels *voxels, const skt_baked_tile *tile,
                     uint32_t number, skt_detour_tile *made) {
    dtNavMeshCreateParams params = describe(*voxels, *tile);
    params.userId = number;
    float centre[3];
    dtVlerp(centre, tile->min, tile->max, 0.5F);
    detour->mesh.calcTileLoc(centre, &params.tileX, &params.tileY);
    return create_data(params, &made->data, &made->size);
}

bool skt_detour_add(skt_detour *detour, const skt_voxels *voxels, const skt_baked_tile *tile,
                    uint32_t number, uint64_t *first) {
    skt_detour_tile made{};
    *first =
        skt_detour_make(detour, voxels, tile, number, &made) ? skt_detour_put(detour, made) : 0;
    if (*first == 0) {
        skt_detour_tile_free(made);
    }
    return *first != 0;
}

bool skt_detour_add_copy(skt_detour *detour, const skt_detour *source, uint64_t source_first,
                         uint64_t *first) {
    const dtMeshTile *tile = tile_of(source, source_first);
    auto *data = static_cast<unsigned char *>(dtAlloc(tile->dataSize, DT_ALLOC_PERM));
    if (!data) {
        return false;
    }
    std::memcpy(data, tile->data, tile->dataSize);

    // No query here follows Detour's own links, and making them is most of the work.
    const ptrdiff_t offset = reinterpret_cast<const unsigned char *>(tile->polys) - tile->data;
    auto *polys = reinterpret_cast<dtPoly *>(data + offset);
    for (int i = 0; i < tile->header->polyCount; i++) {
        std::fill_n(polys[i].neis, DT_VERTS_PER_POLYGON, 0);
    }
    *first = skt_detour_put(detour, {data, tile->dataSize});
    return true;
}

skt_detour_tile skt_detour_take(skt_detour *detour, uint64_t first) {
    // Detour hands back only the data that it does not own.
    const_cast<dtMeshTile *>(tile_of(detour, first))->flags = 0;
    skt_detour_tile taken{};
    detour->mesh.removeTile(static_cast<dtTileRef>(first), &taken.data, &taken.size);
    return taken;
}

uint64_t skt_detour_put(skt_detour *detour, skt_detour_tile tile) {
    dtTileRef added = 0;
    detour->mesh.addTile(tile.data, tile.size, DT_TILE_FREE_DATA, 0, &added);
    return added;
}

void skt_detour_tile_free(skt_detour_tile tile) {
    dtFree(tile.data);
}

void skt_detour_overlap(const skt_detour *detour, const float min[3], const float max[3],
                        skt_detour_visitor *visit, void *user) {
    float centre[3];
    float half[3];
    dtVlerp(centre, min, max, 0.5F);
    dtVsub(half, max, centre);
    Overlap overlap(visit, user);
    detour->query.queryPolygons(centre, half, &detour->filter, &overlap);
}

float skt_detour_height(const skt_detour *detour, uint64_t reference, const float point[3]) {
    const auto ref = static_cast<dtPolyRef>(reference);
    const dtMeshTile *tile = nullptr;
    const dtPoly *poly = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(ref, &tile, &poly);

    float closest[3];
    dtVcopy(closest, &tile->verts[size_t{3} * poly->verts[0]]);
    if (has_surface(*tile, poly)) {
        detour->query.closestPointOnPoly(ref, point, closest, nullptr);
    }
    return closest[1];
}

const dtNavMesh *skt_detour_mesh(const skt_detour *detour) {
    return &detour->mesh;
}
