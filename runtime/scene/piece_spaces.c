#include "scene/piece_spaces.h"

#include "base/error.h"
#include "base/memory.h"

// In radii: how far beyond a piece an edit can matter to its floor, or to a bridge from it.
static const float EDIT_REACH = 4;

// Lines to a metre. Edits are rounded to them, so that copies of a piece get the very same ones.
static const float EDIT_GRID = 512;

// The areas that the other pieces bar in the floor of an instance.
static bool bar_floor(const skt_pieces *self, const skt_navmesh *mesh, uint32_t host,
                      skt_nav_areas *areas) {
    const skt_instance *own = skt_instance_at(self->solids, host);
    skt_box room = skt_posed_box(own->pose, own->bounds);
    room.max.y += skt_navmesh_size(mesh).height;
    bool ok = true;
    for (uint32_t cursor = 1, i; ok && skt_next_instance(self->solids, &cursor, room, &i);) {
        if (i != host && (i == 0 || !self->items[i - 1].is_mobile)) {
            skt_pose pose = skt_pose_within(own->pose, skt_instance_at(self->solids, i)->pose);
            ok = skt_bar_intrusions(mesh, i == 0 ? self->level : self->items[i - 1].geometry, pose,
                                    i > host, areas);
        }
    }
    for (uint32_t i = 0; self->lift_count > 0 && i < self->count; i++) {
        const skt_piece *lift = &self->items[i];
        for (uint32_t stop = 0; ok && stop < lift->stop_count; stop++) {
            ok = skt_bar_intrusions(mesh, lift->geometry,
                                    skt_pose_within(own->pose, lift->stops[stop]), true, areas);
        }
    }
    return ok;
}

bool skt_bar_level_floor(const skt_pieces *self, const skt_navmesh *mesh, skt_nav_areas *areas) {
    return bar_floor(self, mesh, 0, areas);
}

static vec3s rounded(vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = roundf(point.raw[axis] * EDIT_GRID) / EDIT_GRID + 0;
    }
    return point;
}

// A piece's share of the world's edits, in its own space.
typedef struct local_edits {
    skt_obb *obstacles;
    uint32_t obstacle_count, obstacle_capacity;
    skt_nav_areas areas;
} local_edits;

// False if it is out of reach.
static bool take_in(const skt_piece *piece, skt_box reach, skt_obb *shape) {
    if (!skt_boxes_touch(skt_obb_bounds(*shape), reach)) {
        return false;
    }
    if (!skt_is_turned(shape->turn)) {
        shape->box =
            (skt_box){skt_box_clamp(reach, shape->box.min), skt_box_clamp(reach, shape->box.max)};
    }
    *shape = skt_posed_obb(skt_inverse_pose(piece->pose), *shape);
    shape->box = (skt_box){rounded(shape->box.min), rounded(shape->box.max)};
    return true;
}

static bool list_edits(const skt_pieces *self, const skt_piece *piece, const skt_navmesh *mesh,
                       const skt_nav_edits *edits, local_edits *local) {
    skt_nav_size size = skt_navmesh_size(mesh);
    skt_box reach = skt_box_grown(skt_piece_bounds(piece), EDIT_REACH * size.radius);
    // Obstacles may be piled up on it.
    reach.max.y += EDIT_REACH * (size.height + size.leaps.height);
    skt_nav_areas *areas = &local->areas;
    local->obstacle_count = areas->count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < edits->obstacle_count && ok && !piece->is_mobile; i++) {
        skt_obb shape = edits->obstacles[i];
        ok = !take_in(piece, reach, &shape) ||
             SKT_APPEND(local->obstacles, local->obstacle_count, local->obstacle_capacity, shape);
    }
    for (uint32_t i = 0; i < edits->area_count && ok && !piece->is_mobile; i++) {
        const skt_nav_area *area = &edits->areas[i];
        skt_obb shape = skt_area_shape(area);
        ok = !take_in(piece, reach, &shape) ||
             SKT_APPEND(areas->items, areas->count, areas->capacity,
                        (skt_nav_area){shape.box, area->cost, area->moves, shape.turn});
    }
    return ok && (piece->is_mobile || bar_floor(self, mesh, skt_instance_of(self, piece), areas));
}

static skt_status stage_piece(skt_pieces *self, skt_piece *piece, const skt_chunk *chunk,
                              uint32_t index, const skt_nav_edits *edits, local_edits *local,
                              skt_error *error) {
    if (piece->floor_count <= index && !SKT_RESIZE(piece->floors, index + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    while (piece->floor_count <= index) {
        piece->floors[piece->floor_count++] = (skt_piece_floor){0};
    }
    const skt_navmesh *original;
    skt_chunk own = skt_chunk_of(piece->geometry, chunk->jobs);
    SKT_TRY(skt_chunk_baked_mesh(&own, &chunk->meshes[index].body, &original, error));
    skt_piece_floor *floor = &piece->floors[index];
    *floor = (skt_piece_floor){original, floor->original == original ? floor->current : NULL};
    if (!list_edits(self, piece, original, edits, local)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (local->obstacle_count + local->areas.count == 0) {
        return SKT_OK;
    }
    skt_nav_edits share = {local->obstacles, local->areas.items, NULL, local->obstacle_count,
                           local->areas.count};
    return skt_variant_for(&self->variants, piece->level, original, &share, floor->current,
                           &floor->staged, error);
}

skt_status skt_stage_pieces(skt_pieces *self, const skt_chunk *chunk, uint32_t index,
                            const skt_nav_edits *edits, skt_error *error) {
    local_edits local = {0};
    skt_status status = SKT_OK;
    for (uint32_t i = 0; i < self->count && status == SKT_OK; i++) {
        status = stage_piece(self, &self->items[i], chunk, index, edits, &local, error);
    }
    SKT_FREE_ALL(local.obstacles, local.areas.items);
    return status;
}

skt_status skt_finish_pieces(skt_pieces *self, uint32_t index, skt_error *error) {
    skt_status result = SKT_OK;
    for (uint32_t i = 0; i < self->count && result != SKT_NO_MEMORY; i++) {
        skt_piece_floor *floor = &self->items[i].floors[index];
        skt_status status = floor->staged ? skt_finish_variant(floor->staged, error) : SKT_OK;
        floor->staged =
            status == SKT_OK || status == SKT_NO_MEMORY ? floor->staged : floor->current;
        result = status == SKT_OK ? result : status;
    }
    return result;
}

skt_status skt_compose_pieces(skt_pieces *self, const skt_chunk *chunk, uint32_t index,
                              const skt_nav_edits *edits, skt_error *error) {
    const skt_mesh_pair *pair = &chunk->meshes[index];
    skt_part_def *parts = skt_alloc(self->count + 1, sizeof *parts);
    if (!parts || !skt_carve_pieces(self, edits->obstacles, edits->obstacle_count)) {
        skt_free(parts);
        skt_composite_clear(pair->composite, &self->carved);
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_composition wanted = {
        parts,         0,           skt_size_of_body(&pair->body, &self->terrains), *edits,
        &self->carved, self->solids};
    wanted.size = skt_nav_class_of(wanted.size, skt_is_2d(&self->geometry.frame));
    if (pair->shared) {
        parts[wanted.part_count++].source = pair->own ? pair->own : pair->shared;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_piece *piece = &self->items[i];
        skt_piece_floor *floor = &piece->floors[index];
        floor->current = floor->staged;
        parts[wanted.part_count++] =
            (skt_part_def){piece->id,    floor->current ? floor->current->mesh : floor->original,
                           piece->pose,  piece->is_moving,
                           piece->stops, piece->stop_count};
    }
    skt_status status = skt_compose(pair->composite, &wanted, error);
    skt_free(parts);
    return status;
}

void skt_tidy_variants(skt_pieces *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        for (uint32_t k = 0; k < self->items[i].floor_count; k++) {
            skt_keep_variant(&self->variants, self->items[i].floors[k].current);
            skt_keep_variant(&self->variants, self->items[i].floors[k].staged);
        }
    }
    skt_sweep_variants(&self->variants);
}

static skt_status list_graphs(const skt_pieces *self, const skt_piece_graphs *graphs,
                              skt_graph_part_def *defs, skt_error *error) {
    for (uint32_t i = !self->level; i <= self->count; i++, defs++) {
        const skt_instance *instance = skt_instance_at(self->solids, i);
        skt_geometry *level = i > 0 ? self->items[i - 1].geometry : self->level;
        *defs = (skt_graph_part_def){NULL, skt_geometry_digest(level), level->bounds,
                                     instance->pose, instance->is_moving};
        SKT_TRY(skt_surfaces_for(level, graphs->radius,
                                 skt_own_bits(&instance->layers, graphs->avoided), &defs->graph,
                                 error));
    }
    return SKT_OK;
}

static skt_status join_graphs(const skt_pieces *self, skt_piece_graphs *graphs, skt_error *error) {
    uint32_t count = self->count + (self->level != NULL);
    skt_graph_part_def *defs = skt_alloc(count, sizeof *defs);
    skt_status status = defs ? list_graphs(self, graphs, defs, error) : SKT_OUT_OF_MEMORY(error);
    skt_crawl_sphere sphere = {self->geometry.bvh, graphs->radius, graphs->avoided};
    if (status == SKT_OK && !skt_join_graphs(&graphs->joined, sphere, defs, count)) {
        status = SKT_OUT_OF_MEMORY(error);
    }
    graphs->is_current = status == SKT_OK;
    skt_free(defs);
    return status;
}

skt_status skt_graphs_of_pieces(skt_pieces *self, const skt_body *body, const skt_graph_set **set,
                                skt_error *error) {
    float radius;
    SKT_TRY(skt_crawl_class_of(body->radius, &radius, error));
    skt_piece_graphs *graphs = self->graphs;
    while (graphs < self->graphs + self->graph_count &&
           (graphs->radius != radius || graphs->avoided != body->crawl.avoid)) {
        graphs++;
    }
    if (graphs == self->graphs + SKT_MOST_PIECE_GRAPHS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a world with pieces holds at most %d kinds of crawling body; use fewer",
                        SKT_MOST_PIECE_GRAPHS);
    }
    if (graphs == self->graphs + self->graph_count) {
        self->graphs[self->graph_count++] = (skt_piece_graphs){radius, body->crawl.avoid};
    }
    if (!graphs->is_current) {
        SKT_TRY(join_graphs(self, graphs, error));
    }
    *set = &graphs->joined.set;
    return SKT_OK;
}
