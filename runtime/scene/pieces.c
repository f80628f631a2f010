#include "scene/pieces.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"

static skt_status add_name(skt_names *names, const char *text, const char *kind,
                           skt_renumbering *numbers, skt_error *error) {
    _Static_assert(SKT_MAX_TERRAINS == SKT_MAX_LAYERS, "a renumbering serves both");
    skt_name name = skt_names_add(names, text, SKT_MAX_LAYERS);
    if (name == SKT_NO_NAME && names->count == SKT_MAX_LAYERS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a world's level and pieces have at most %d %s between them, and there is "
                        "no room for \"%.80s\"",
                        SKT_MAX_LAYERS, kind, text);
    }
    numbers->to[numbers->count++] = (uint8_t)(name - 1);
    return name == SKT_NO_NAME ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

static skt_status add_instance(skt_pieces *self, const skt_level *level,
                               const skt_geometry *geometry, const skt_piece *piece,
                               skt_error *error) {
    skt_instance solid = {.pose = piece->pose, .is_moving = piece->is_moving};
    SKT_TRY(add_name(&self->layers, "default", "layers", &solid.layers, error));
    for (unsigned i = 1; level && skt_level_layer_name(level, i); i++) {
        SKT_TRY(add_name(&self->layers, skt_level_layer_name(level, i), "layers", &solid.layers,
                         error));
    }
    for (uint32_t i = 0; geometry && i < geometry->terrains->count; i++) {
        SKT_TRY(add_name(&self->terrains, geometry->terrains->texts[i], "terrains", &solid.terrains,
                         error));
    }
    skt_instance terrain = {
        .pose = solid.pose, .layers = solid.terrains, .is_moving = solid.is_moving};
    if (geometry) {
        solid.bvh = geometry->bvh;
        terrain.bvh = geometry->terrain_map.bvh;
        solid.bounds = terrain.bounds = geometry->bounds;
    }
    skt_status status = skt_bvh_group_add(self->solids, &solid);
    if (status == SKT_LIMIT) {
        return SKT_FAIL(error, status, "the world's pieces have too many triangles between them");
    }
    if (status == SKT_OK && skt_bvh_group_add(self->terrain, &terrain) != SKT_OK) {
        skt_bvh_group_remove(self->solids, piece->id == SKT_NO_FIXTURE ? 0 : self->count + 1);
        status = SKT_NO_MEMORY;
    }
    return status == SKT_OK ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

static void measure(skt_pieces *self) {
    self->geometry.bounds = self->carved.bounds = skt_bvh_group_bounds(self->solids);
}

static void outdate_graphs(skt_pieces *self) {
    for (uint32_t i = 0; i < self->graph_count; i++) {
        self->graphs[i].is_current = false;
    }
}

skt_pieces *skt_pieces_create(const skt_frame *frame, const skt_level *level,
                              skt_geometry *geometry) {
    skt_pieces *self = skt_alloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->level = geometry;
    self->solids = skt_bvh_group_create();
    self->terrain = skt_bvh_group_create();
    if (!self->solids || !self->terrain ||
        add_instance(self, level, geometry, &(skt_piece){0}, NULL) != SKT_OK) {
        skt_pieces_destroy(self);
        return NULL;
    }
    self->geometry = (skt_geometry){.frame = *frame,
                                    .bvh = skt_bvh_of_group(self->solids),
                                    .terrains = &self->terrains,
                                    .terrain_map.bvh = skt_bvh_of_group(self->terrain)};
    self->carved = self->geometry;
    measure(self);
    return self;
}

static void free_piece(skt_piece *piece) {
    SKT_FREE_ALL(piece->name, piece->stops, piece->floors);
    skt_level_release(piece->level);
}

void skt_pieces_destroy(skt_pieces *self) {
    if (!self) {
        return;
    }
    skt_variants_free(&self->variants);
    for (uint32_t i = 0; i < self->graph_count; i++) {
        skt_joined_graphs_free(&self->graphs[i].joined);
    }
    for (uint32_t i = 0; i < self->count; i++) {
        free_piece(&self->items[i]);
    }
    skt_solids_free(&self->carved_solids);
    skt_bvh_group_destroy(self->solids);
    skt_bvh_group_destroy(self->terrain);
    skt_names_free(&self->layers);
    skt_names_free(&self->terrains);
    SKT_FREE_ALL(self->items, self);
}

skt_pose skt_pose_of_piece(const skt_geometry *geometry, vec3s position, float angle) {
    skt_pose pose = {position, skt_turn_of(angle)};
    pose.position = skt_posed(pose, skt_vector_in(&geometry->frame, geometry->frame.origin));
    return pose;
}

skt_status skt_pieces_add(skt_pieces *self, skt_piece piece, skt_error *error) {
    skt_level_retain(piece.level);
    skt_status status = SKT_OK;
    if (self->count == SKT_MAX_PIECES) {
        status = SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d pieces", SKT_MAX_PIECES);
    } else if (!SKT_RESERVE(self->items, self->capacity, self->count + 1)) {
        status = SKT_OUT_OF_MEMORY(error);
    } else {
        status = add_instance(self, piece.level, piece.geometry, &piece, error);
    }
    if (status != SKT_OK) {
        free_piece(&piece);
        return status;
    }
    self->items[self->count++] = piece;
    self->lift_count += piece.stop_count > 0;
    measure(self);
    outdate_graphs(self);
    return SKT_OK;
}

void skt_pieces_remove(skt_pieces *self, skt_piece *piece) {
    uint32_t instance = skt_instance_of(self, piece);
    skt_bvh_group_remove(self->solids, instance);
    skt_bvh_group_remove(self->terrain, instance);
    self->lift_count -= piece->stop_count > 0;
    free_piece(piece);
    memmove(piece, piece + 1, (self->count-- - instance) * sizeof *piece);
    measure(self);
    outdate_graphs(self);
}

void skt_pieces_update(skt_pieces *self, const skt_piece *piece) {
    uint32_t instance = skt_instance_of(self, piece);
    if (!piece->is_moving || !skt_instance_at(self->solids, instance)->is_moving) {
        outdate_graphs(self);
    }
    skt_bvh_group_move(self->solids, instance, piece->pose, piece->is_moving);
    skt_bvh_group_move(self->terrain, instance, piece->pose, piece->is_moving);
    measure(self);
    for (skt_piece_graphs *each = self->graphs; each < self->graphs + self->graph_count; each++) {
        if (each->is_current) {
            skt_move_graph_part(&each->joined, instance - !self->level, piece->pose,
                                piece->geometry->bounds);
        }
    }
}

skt_piece *skt_piece_named(const skt_pieces *self, skt_fixture id) {
    uint32_t index = 0;
    if (!self) {
        return NULL;
    }
    SKT_BISECT(index, self->count, self->items[index].id < id);
    return index < self->count && self->items[index].id == id ? &self->items[index] : NULL;
}

skt_fixture skt_piece_nearest(const skt_pieces *self, vec3s point, float reach) {
    skt_fixture nearest = SKT_NO_FIXTURE;
    skt_box box = skt_box_grown((skt_box){point, point}, reach);
    for (uint32_t cursor = 1, i; skt_next_instance(self->solids, &cursor, box, &i);) {
        const skt_instance *each = skt_instance_at(self->solids, i);
        skt_bvh_hit hit;
        if (skt_bvh_closest(each->bvh, skt_unposed(each->pose, point), reach, SKT_ALL_LAYERS,
                            &hit)) {
            nearest = i > 0 ? self->items[i - 1].id : SKT_NO_FIXTURE;
            reach = hit.distance;
        }
    }
    return nearest;
}

bool skt_touches_mobile_piece(const skt_pieces *self, skt_box box) {
    for (uint32_t cursor = 1, i; skt_next_instance(self->solids, &cursor, box, &i);) {
        if (i > 0 && self->items[i - 1].is_mobile) {
            return true;
        }
    }
    return false;
}

vec3s skt_piece_velocity(const skt_piece *piece, vec3s point, float rate) {
    vec3s before = skt_posed(piece->earlier, skt_unposed(piece->pose, point));
    float steps = glm_max((float)(piece->latest_step - piece->earlier_step), 1);
    return glms_vec3_scale(glms_vec3_sub(point, before), rate / steps);
}

bool skt_carve_pieces(skt_pieces *self, const skt_obb *obstacles, uint32_t count) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++) {
        digest = skt_digest_obb(digest + 1, obstacles[i]);
    }
    skt_solids solids = {0};
    if (digest == self->carved_digest) {
        return true;
    }
    if (count > 0 && !skt_solids_build(&solids, self->geometry.bvh, obstacles, count)) {
        return false;
    }
    skt_solids_free(&self->carved_solids);
    self->carved_solids = solids;
    self->carved_digest = digest;
    self->carved.bvh = solids.bvh ? solids.bvh : self->geometry.bvh;
    return true;
}
