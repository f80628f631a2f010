#include "space/navmesh/composite/signatures.h"

#include "base/sorting.h"
#include "space/navmesh/links/links.h"

uint64_t skt_source_signature(const skt_navmesh *source, uint32_t index) {
    const skt_tile *tile = &source->tiles[index];
    uint64_t digest = tile->digest;
    for (uint32_t i = 0; i < tile->region_count; i++) {
        bool is_floor = source->labels[source->before[index].regions + i].island != SKT_NO_ISLAND;
        digest = skt_digest_obb(digest + is_floor + 2 * (uint64_t)tile->regions[i].varied,
                                (skt_obb){tile->regions[i].bounds});
    }
    for (uint32_t i = 0; i < tile->border_count; i++) {
        digest = skt_digest_integer(digest + tile->borders[i].portal, tile->borders[i].beyond);
    }
    for (uint32_t i = 0; i < tile->link_count; i++) {
        digest = skt_digest_link(digest, &tile->links[i]);
    }
    return digest;
}

// The tiles need not be there yet.
static const skt_mesh_part *part_with(const skt_navmesh *mesh, uint32_t name) {
    uint32_t index = 0;
    SKT_BISECT(index, mesh->parts->count,
               mesh->parts->items[index].seam_tile < name >> SKT_POLY_BITS);
    return &mesh->parts->items[index];
}

static uint64_t digest_name(uint64_t digest, const skt_navmesh *mesh, uint32_t name) {
    if (name == SKT_NO_POLY) {
        return skt_digest_integer(digest, 0);
    }
    const skt_mesh_part *part = part_with(mesh, name);
    return skt_digest_integer(digest + part->id, name - skt_poly_id_of(part->first_tile, 0) + 1);
}

uint64_t skt_cuts_signature(const skt_navmesh *mesh, const skt_cut *cuts, uint32_t count) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++) {
        digest = digest_name(digest + cuts[i].edge, mesh, cuts[i].poly);
        digest = digest_name(digest, mesh, cuts[i].portal);
        digest = skt_digest_point(skt_digest_point(digest, cuts[i].from), cuts[i].to);
        digest = skt_digest_integer(digest, cuts[i].kind);
    }
    return digest;
}

uint64_t skt_seam_signature(const skt_navmesh *mesh, const skt_seam_poly *polys, uint32_t count) {
    uint64_t digest = 0;
    for (const skt_seam_poly *poly = polys; poly < polys + count; poly++) {
        digest = skt_digest_integer(digest + poly->edge_count, poly->kind);
        for (const skt_edge *edge = poly->edges; edge < poly->edges + poly->edge_count; edge++) {
            digest = digest_name(skt_digest_point(digest, edge->start), mesh, edge->neighbour);
            digest = digest_name(digest, mesh, edge->portal);
        }
    }
    return digest;
}

static uint64_t digest_tiles_in(uint64_t digest, const skt_mesh_part *part, skt_box zone) {
    const skt_navmesh *source = part->source;
    skt_tile_range range = skt_tiles_near(&source->grid, skt_unposed_box(part->pose, zone), 0);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            digest = skt_digest_integer(digest + part->id,
                                        source->tiles[row * source->grid.columns + column].digest);
        }
    }
    return digest;
}

uint64_t skt_leaps_signature(const skt_navmesh *mesh, uint32_t index, uint32_t source_tile) {
    const skt_mesh_part *part = &mesh->parts->items[index];
    const skt_tile *tile = &part->source->tiles[source_tile];
    float reach = skt_link_reach(mesh);
    if (reach == 0 || tile->region_count == 0 || !skt_takes_leaps(part)) {
        return 0;
    }
    skt_box floor = tile->regions[0].bounds;
    for (uint32_t i = 1; i < tile->region_count; i++) {
        floor = skt_box_join(floor, tile->regions[i].bounds);
    }
    floor = skt_posed_box(part->pose, floor);
    floor.min.y = -INFINITY;
    floor.max.y = INFINITY;
    skt_box leap = skt_box_grown(floor, skt_leap_reach(mesh));
    skt_box zone = skt_box_grown(floor, reach);

    uint64_t digest =
        skt_digest_number(skt_digest_number(0, mesh->epsilon), mesh->grid.voxels.cell);
    bool can_leap_across = false;
    for (uint32_t cursor = 1, i; skt_box_tree_next(&mesh->parts->tree, &cursor, zone, &i);) {
        const skt_mesh_part *other = &mesh->parts->items[i];
        if (!other->is_moving) {
            digest = skt_digest_pose(digest_tiles_in(digest, other, zone), other->pose);
            skt_box beyond = skt_posed_box(other->pose, skt_floor_bounds(other->source));
            can_leap_across |= i != index && !other->is_lift && skt_boxes_touch(leap, beyond);
        }
    }
    return can_leap_across ? skt_digest_edits_in(digest, &mesh->edits, zone) | 1U : 0;
}
