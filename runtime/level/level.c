#include "level/level.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/flat/build.h"
#include "level/state.h"

static const char DEFAULT_LAYER[] = "default";
static const float LEAST_UNITS_PER_METRE = 1e-6F;
static const float MOST_UNITS_PER_METRE = 1e6F;

skt_level_def skt_level_defaults(void) {
    return (skt_level_def){.up = SKT_Y_UP, .units_per_metre = 1};
}

skt_status skt_level_create(const skt_level_def *def, skt_level **level, skt_error *error) {
    if (!def || !level) {
        return SKT_FAIL(error, SKT_INVALID, "%s must not be NULL", def ? "level" : "def");
    }
    *level = NULL;
    if (def->up != SKT_Y_UP && def->up != SKT_Z_UP && def->up != SKT_Y_DOWN) {
        return SKT_FAIL(error, SKT_INVALID, "up must be SKT_Y_UP, SKT_Z_UP or SKT_Y_DOWN, got %d",
                        (int)def->up);
    }
    SKT_TRY(skt_check_positive("units_per_metre", def->units_per_metre, error));
    SKT_TRY(skt_check_range("units_per_metre", def->units_per_metre, LEAST_UNITS_PER_METRE,
                            MOST_UNITS_PER_METRE, error));
    SKT_TRY(skt_check_not_negative("wall_height", def->wall_height, error));
    if (def->wall_height > 0 && def->up == SKT_Y_UP) {
        return SKT_FAIL(error, SKT_INVALID, "a level with a wall_height is 2D, and must be z-up");
    }
    *level = skt_alloc(1, sizeof **level);
    if (!*level) {
        return SKT_OUT_OF_MEMORY(error);
    }
    **level = (skt_level){.references = 1, .def = *def, .layer_count = 1};
    if (def->up == SKT_Y_DOWN) {
        (*level)->def.wall_height = def->units_per_metre; // which only its listed triangles show
    }
    return SKT_OK;
}

void skt_level_retain(skt_level *level) {
    if (level) {
        level->references++;
    }
}

void skt_level_release(skt_level *level) {
    if (!level || --level->references > 0) {
        return;
    }
    if (level->geometry.bakes) {
        level->geometry.destroy_bakes(level->geometry.bakes);
    }
    skt_bvh_destroy(level->geometry.bvh);
    skt_free(level->geometry.triangles);
    skt_free(level->pending);
    for (unsigned i = 1; i < level->layer_count; i++) {
        skt_free(level->layer_names[i]);
    }
    skt_flat_map_destroy(level->map);
    skt_plan_free(&level->plan);
    skt_free(level->drawn.items);
    skt_names_free(&level->terrains);
    skt_terrain_map_free(&level->geometry.terrain_map);
    skt_free(level);
}

const char *skt_level_layer_name(const skt_level *level, unsigned layer) {
    if (!level || layer >= level->layer_count) {
        return NULL;
    }
    return layer == 0 ? DEFAULT_LAYER : level->layer_names[layer];
}

static skt_status find_or_add_layer(skt_level *level, const char *name, unsigned *layer,
                                    skt_error *error) {
    for (*layer = 0; *layer < level->layer_count; ++*layer) {
        if (!name || strcmp(name, skt_level_layer_name(level, *layer)) == 0) {
            return SKT_OK;
        }
    }
    if (level->layer_count == SKT_MAX_LAYERS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level has at most %d layers, counting \"%s\": no room for \"%s\"",
                        SKT_MAX_LAYERS, DEFAULT_LAYER, name);
    }
    size_t size = strlen(name) + 1;
    char *copy = skt_alloc(size, 1);
    if (!copy) {
        return SKT_OUT_OF_MEMORY(error);
    }
    level->layer_names[level->layer_count++] = memcpy(copy, name, size);
    return SKT_OK;
}

static skt_vec3 scaled(skt_vec3 v, float scale) {
    return (skt_vec3){v.x * scale, v.y * scale, v.z * scale};
}

static skt_status check_position(const skt_level *level, skt_vec3 p, skt_error *error) {
    float limit = SKT_MAX_METRES * level->def.units_per_metre;
    if (fabsf(p.x) > limit || fabsf(p.y) > limit || fabsf(p.z) > limit) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "(%g, %g, %g) is more than %d km from the origin; check scale and "
                        "units_per_metre, or move the level nearer",
                        p.x, p.y, p.z, SKT_MAX_METRES / 1000);
    }
    return skt_check_vector("a vertex", p, error);
}

static void append(skt_level *level, const skt_triangle *triangle) {
    skt_box box = skt_triangle_bounds(triangle);
    level->bounds = level->triangle_count > 0 ? skt_box_join(level->bounds, box) : box;
    level->pending[level->triangle_count++] = *triangle;
    level->drawn.count = 0;
}

static skt_status add_triangles(skt_level *level, const skt_vec3 *vertices, const uint32_t *indices,
                                size_t index_count, float scale, const char *layer,
                                skt_error *error) {
    if (!level) {
        return SKT_FAIL(error, SKT_INVALID, "level must not be NULL");
    }
    SKT_TRY(skt_level_check_room(level, index_count / 3, error));
    for (size_t i = 0; i < index_count; i++) {
        SKT_TRY(check_position(level, scaled(vertices[indices[i]], scale), error));
    }
    if (!SKT_RESERVE(level->pending, level->pending_capacity,
                     level->triangle_count + index_count / 3)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    unsigned layer_number;
    SKT_TRY(find_or_add_layer(level, layer, &layer_number, error));

    for (size_t first = 0; first < index_count; first += 3) {
        skt_triangle triangle = {.layer = (uint16_t)layer_number};
        for (size_t i = 0; i < 3; i++) {
            skt_vec3 corner = scaled(vertices[indices[first + i]], scale);
            triangle.corners[i] = skt_xyz(corner.x, corner.y, corner.z);
        }
        if (skt_triangle_has_area(&triangle)) {
            append(level, &triangle);
        }
    }
    return SKT_OK;
}

skt_status skt_level_add_scaled(skt_level *level, const skt_vec3 *vertices, const uint32_t *indices,
                                size_t index_count, float scale, const char *layer,
                                skt_error *error) {
    if (level && level->def.up == SKT_Y_DOWN) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a side view takes no meshes; draw polygons on its map");
    }
    return add_triangles(level, vertices, indices, index_count, scale, layer, error);
}

skt_status skt_level_add_mesh(skt_level *level, const skt_vec3 *vertices, size_t vertex_count,
                              const uint32_t *indices, size_t index_count, const char *layer,
                              skt_error *error) {
    if (index_count % 3 != 0) {
        return SKT_FAIL(error, SKT_INVALID, "indices must come in threes, got %zu", index_count);
    }
    if ((!vertices && vertex_count > 0) || (!indices && index_count > 0)) {
        return SKT_FAIL(error, SKT_INVALID, "vertices and indices must not be NULL");
    }
    for (size_t i = 0; i < index_count; i++) {
        if (indices[i] >= vertex_count) {
            return SKT_FAIL(error, SKT_INVALID, "index %lu is out of range: there are %zu vertices",
                            (unsigned long)indices[i], vertex_count);
        }
    }
    return skt_level_add_scaled(level, vertices, indices, index_count, 1, layer, error);
}

static skt_status check_box(skt_vec3 min, skt_vec3 max, skt_error *error) {
    SKT_TRY(skt_check_vector("min", min, error));
    SKT_TRY(skt_check_vector("max", max, error));
    const float low[3] = {min.x, min.y, min.z};
    const float high[3] = {max.x, max.y, max.z};
    int flat_axes = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (low[axis] > high[axis]) {
            return SKT_FAIL(error, SKT_INVALID,
                            "min must not be above max, but in %c %g is above %g", "xyz"[axis],
                            low[axis], high[axis]);
        }
        flat_axes += low[axis] == high[axis];
    }
    if (flat_axes > 1) {
        return SKT_FAIL(error, SKT_INVALID,
                        "the box has no area: min and max must differ in at least two axes");
    }
    return SKT_OK;
}

// Notes that the triangles from `first` on are a wall.
static skt_status plan_box(skt_level *level, uint32_t first, skt_rect rect, skt_error *error) {
    skt_vec2 corners[4];
    skt_rect_corners(rect, corners);
    skt_plan_item item = {SKT_PLAN_BOX, SKT_FLAT_WALL, (uint8_t)level->pending[first].layer, 4,
                          rect,         corners};
    if (!skt_plan_add(&level->plan, item)) {
        level->triangle_count = first;
        return SKT_OUT_OF_MEMORY(error);
    }
    level->box_triangle_count += level->triangle_count - first;
    return SKT_OK;
}

skt_status skt_level_add_box(skt_level *level, skt_vec3 min, skt_vec3 max, const char *layer,
                             skt_error *error) {
    // Bits 0, 1 and 2 of a corner's number pick the max in x, y and z.
    static const uint32_t indices[] = {
        0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, // -x, +x
        0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, // -y, +y
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, // -z, +z
    };
    if (level && level->def.up == SKT_Y_DOWN) {
        min.z = 0;
        max.z = level->def.wall_height;
    }
    SKT_TRY(check_box(min, max, error));
    skt_vec3 corners[8];
    for (unsigned i = 0; i < SKT_COUNT_OF(corners); i++) {
        corners[i] =
            (skt_vec3){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    }
    uint32_t first = level ? level->triangle_count : 0;
    SKT_TRY(add_triangles(level, corners, indices, SKT_COUNT_OF(indices), 1, layer, error));
    float wall_height = level->def.wall_height;
    if (wall_height > 0 && min.z <= 0 && max.z >= wall_height) {
        return plan_box(level, first, (skt_rect){{min.x, min.y}, {max.x, max.y}}, error);
    }
    return SKT_OK;
}

skt_status skt_level_add_terrain(skt_level *level, const char *name, skt_terrain *terrain,
                                 skt_error *error) {
    SKT_REQUIRE(level, error);
    SKT_REQUIRE(terrain, error);
    SKT_TRY(skt_level_check_room(level, 0, error));
    if (!name || !*name || strlen(name) > SKT_MAX_TERRAIN_NAME) {
        return SKT_FAIL(error, SKT_INVALID, "a terrain must have a name, of at most %d bytes",
                        SKT_MAX_TERRAIN_NAME);
    }
    *terrain = (skt_terrain)skt_names_add(&level->terrains, name, SKT_MAX_TERRAINS);
    if (*terrain == SKT_NO_TERRAIN && level->terrains.count == SKT_MAX_TERRAINS) {
        return SKT_FAIL(error, SKT_LIMIT, "a level has at most %d terrains: no room for \"%s\"",
                        SKT_MAX_TERRAINS, name);
    }
    return *terrain == SKT_NO_TERRAIN ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

static skt_status check_terrain(const skt_level *level, skt_terrain terrain, skt_error *error) {
    SKT_REQUIRE(level, error);
    SKT_TRY(skt_level_check_room(level, 0, error));
    return skt_check_range("terrain", terrain, 0, level->terrains.count, error);
}

skt_status skt_level_set_layer_terrain(skt_level *level, const char *layer, skt_terrain terrain,
                                       skt_error *error) {
    unsigned number;
    SKT_TRY(check_terrain(level, terrain, error));
    SKT_TRY(find_or_add_layer(level, layer, &number, error));
    level->layer_terrains[number] = terrain;
    return SKT_OK;
}

skt_status skt_level_set_terrain(skt_level *level, size_t first, size_t count, skt_terrain terrain,
                                 skt_error *error) {
    SKT_TRY(check_terrain(level, terrain, error));
    if (first > level->triangle_count || count > level->triangle_count - first) {
        return SKT_FAIL(error, SKT_INVALID, "the level has only %u triangles",
                        level->triangle_count);
    }
    for (size_t i = first; i < first + count; i++) {
        level->pending[i].terrain = terrain;
    }
    return SKT_OK;
}

skt_terrain skt_level_find_terrain(const skt_level *level, const char *name) {
    return level ? (skt_terrain)skt_names_find(&level->terrains, name) : SKT_NO_TERRAIN;
}

const char *skt_level_terrain_name(const skt_level *level, skt_terrain terrain) {
    bool is_known = level && terrain <= level->terrains.count;
    return is_known ? skt_names_text(&level->terrains, terrain) : NULL;
}

skt_level_def skt_level_get_def(const skt_level *level) {
    return level ? level->def : skt_level_defaults();
}

size_t skt_level_triangle_count(const skt_level *level) {
    if (level && skt_plan_has_floor(&level->plan)) {
        return skt_level_draw_plan(level) ? level->drawn.count : 0;
    }
    return level ? level->triangle_count : 0;
}

void skt_level_bounds(const skt_level *level, skt_vec3 *min, skt_vec3 *max) {
    if (!level || !min || !max) {
        return;
    }
    skt_box bounds = skt_level_box(level);
    *min = skt_vec_store(bounds.min);
    *max = skt_vec_store(bounds.max);
}

bool skt_level_get_triangle(const skt_level *level, size_t index, skt_vec3 corners[3],
                            unsigned *layer) {
    if (!level || !corners || index >= skt_level_triangle_count(level)) {
        return false;
    }
    const skt_geometry *geometry = &level->geometry;
    bool frozen = geometry->triangles != NULL;
    const skt_triangle *unfrozen = level->drawn.count > 0 ? level->drawn.items : level->pending;
    const skt_triangle *triangle = frozen ? &geometry->triangles[index] : &unfrozen[index];
    for (int i = 0; i < 3; i++) {
        vec3s corner = triangle->corners[i];
        corners[i] = frozen ? skt_point_out(&geometry->frame, corner) : skt_vec_store(corner);
    }
    if (layer) {
        *layer = triangle->layer;
    }
    return true;
}
