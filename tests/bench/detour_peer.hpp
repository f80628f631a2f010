// Hands a mesh's polygons to Detour, so that benchmarks compare the two on the same floor.
#ifndef SKT_TESTS_DETOUR_PEER_HPP
#define SKT_TESTS_DETOUR_PEER_HPP

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "base/vector.h"
#include "harness.h"

extern "C" {
#include "space/navmesh/mesh/mesh.h"
}

class DetourPeer {
  public:
    explicit DetourPeer(const skt_navmesh *mesh) : source_(mesh), first_(skt_tile_count(mesh)) {
        dtNavMeshParams params{};
        dtVcopy(params.orig, skt_cell_corner(&mesh->grid, 0, 0, 0).raw);
        params.tileWidth = params.tileHeight = skt_tile_size(&mesh->grid);
        params.maxTiles = static_cast<int>(dtNextPow2(std::max(mesh->grid.used_tiles, 1U)));
        params.maxPolys = std::min(REFERENCES / params.maxTiles, int{SKT_MOST_TILE_POLYS});
        if (dtStatusFailed(mesh_.init(&params))) {
            bench_fail("Detour refuses the mesh");
        }
        for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
            if (mesh->tiles[tile].poly_count > 0) {
                add_tile(tile);
            }
        }
    }

    dtNavMesh *mesh() {
        return &mesh_;
    }

    dtPolyRef reference(skt_poly_id poly) const {
        return first_[poly >> SKT_POLY_BITS] + skt_index_of(poly);
    }

  private:
    static constexpr int REFERENCES = 1 << 22;

    // Polygons in Recast's layout, with corners in units across and cells up.
    struct Arrays {
        std::vector<uint16_t> vertices, polys;
    };

    Arrays convert(uint32_t tile, float bottom) const {
        const skt_baked_tile &baked = source_->tiles[tile].baked;
        Arrays arrays;
        std::map<std::vector<uint16_t>, uint16_t> numbers;
        for (uint32_t i = 0; i < baked.poly_count; i++) {
            const skt_baked_poly &poly = baked.polys[i];
            std::vector<uint16_t> row(size_t{2} * SKT_MAX_CORNERS, SKT_BAKED_NONE);
            for (int k = 0; k < poly.corner_count; k++) {
                const skt_baked_vertex corner = poly.corners[k];
                skt_place place = {skt_tile_point(&source_->grid, tile, corner.x, corner.z),
                                   skt_poly_id_of(tile, i)};
                skt_nav_ground(source_, &place);
                const float up = (place.position.y - bottom) / source_->grid.voxels.cell_height;
                const std::vector<uint16_t> vertex = {
                    corner.x, static_cast<uint16_t>(std::lround(up)), corner.z};
                const auto entry = numbers.emplace(vertex, numbers.size());
                if (entry.second) {
                    arrays.vertices.insert(arrays.vertices.end(), vertex.begin(), vertex.end());
                }
                row[k] = entry.first->second;
                row[SKT_MAX_CORNERS + k] = poly.neighbours[k];
            }
            arrays.polys.insert(arrays.polys.end(), row.begin(), row.end());
        }
        return arrays;
    }

    void add_tile(uint32_t tile) {
        const skt_tile_grid &grid = source_->grid;
        const skt_voxels &voxels = grid.voxels;
        dtNavMeshCreateParams params{};
        dtVcopy(params.bmin, skt_cell_corner(&grid, tile, 0, 0).raw);
        dtVcopy(params.bmax, skt_cell_corner(&grid, tile, voxels.tile, voxels.tile).raw);
        params.bmin[1] = grid.bounds.min.y - voxels.cell_height;
        params.bmax[1] = grid.bounds.max.y + source_->size.height;

        const Arrays arrays = convert(tile, params.bmin[1]);
        params.verts = arrays.vertices.data();
        params.vertCount = static_cast<int>(arrays.vertices.size() / 3);
        params.polys = arrays.polys.data();
        params.polyCount = static_cast<int>(source_->tiles[tile].poly_count);
        params.nvp = SKT_MAX_CORNERS;
        const std::vector<uint16_t> flags(params.polyCount, 1); // filters pass none without one
        const std::vector<uint8_t> areas(params.polyCount);
        params.polyFlags = flags.data();
        params.polyAreas = areas.data();
        params.tileX = static_cast<int>(tile % grid.columns);
        params.tileY = static_cast<int>(tile / grid.columns);
        params.walkableHeight = source_->size.height;
        params.walkableRadius = source_->size.radius;
        params.walkableClimb = skt_storey_margin(source_);
        params.cs = voxels.cell / SKT_CELL_UNITS;
        params.ch = voxels.cell_height;
        params.buildBvTree = true;

        unsigned char *data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&params, &data, &size) ||
            dtStatusFailed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, &first_[tile]))) {
            bench_fail("Detour refuses a tile");
        }
    }

    const skt_navmesh *source_;
    std::vector<dtTileRef> first_;
    dtNavMesh mesh_;
};

#endif
