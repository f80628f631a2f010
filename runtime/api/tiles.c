// The public calls on a 2D level's tiles.
#include "api/check.h"
#include "geometry/flat/build.h"

static skt_status accept_spot(const skt_world *world, skt_vec3 point, skt_vec2 *spot,
                              skt_error *error) {
    vec3s unused;
    SKT_TRY(skt_accept_point(world, "point", point, &unused, error));
    const skt_geometry *level = world->scene.chunk.geometry;
    const skt_flat_map *map = level ? level->flat : NULL;
    if (!map || map->lattice.columns == 0) {
        return SKT_FAIL(error, SKT_INVALID,
                        "the level has no tiles: it must be a 2D map or grid, with no meshes or "
                        "low boxes added");
    }
    *spot = skt_flat_point_in(&world->frame, (skt_vec2){point.x, point.y});
    if (!skt_lattice_has(&map->lattice, skt_cell_at(&map->lattice, *spot)) ||
        skt_flat_kind_at(map, *spot) == SKT_FLAT_VOID) {
        return SKT_FAIL(error, SKT_OFF_MESH, "(%g, %g) is outside the map", point.x, point.y);
    }
    return SKT_OK;
}

skt_status skt_world_set_tile(skt_world *world, skt_vec3 point, const char *kind,
                              skt_error *error) {
    SKT_REQUIRE(kind, error);
    SKT_TRY(skt_check_may_change(world, "change a tile", error));
    skt_scene *scene = &world->scene;
    const skt_geometry *level = scene->chunk.geometry;
    skt_flat_kind number = 0;
    if (level && level->flat &&
        !skt_find_flat_kind(level->terrains, level->flat->is_side_view, kind, &number)) {
        if (skt_find_flat_kind(level->terrains, true, kind, &number)) {
            return SKT_FAIL(error, SKT_INVALID, "only a level with view = \"side\" has \"%s\"",
                            kind);
        }
        return SKT_FAIL(error, SKT_INVALID,
                        "kind must be \"wall\", \"pit\", %s\"floor\" or one of the level's "
                        "terrains, got \"%.80s\"",
                        level->flat->is_side_view ? "\"one_way\", \"ladder\", " : "", kind);
    }
    skt_vec2 spot;
    SKT_TRY(accept_spot(world, point, &spot, error));

    bool had_map = scene->tiles.map != NULL;
    skt_status status =
        skt_set_cell(&scene->tiles, level->flat, skt_cell_at(&level->flat->lattice, spot), number);
    const skt_lattice *lattice = &level->flat->lattice;
    skt_outdate_air(&scene->acoustics.grid, skt_cell_bounds(lattice, skt_cell_at(lattice, spot)));
    skt_airspace_forget(&scene->airspace);
    scene->has_changed = true;
    scene->is_current &= had_map && !level->flat->is_side_view;
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        scene->chunk.meshes[i].has_tiles_staged = false;
    }
    if (status == SKT_LIMIT) {
        return SKT_FAIL(error, status, "the map is too detailed at (%g, %g)", point.x, point.y);
    }
    return status == SKT_OK ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_world_get_tile(const skt_world *world, skt_vec3 point, const char **kind,
                              skt_error *error) {
    SKT_REQUIRE(world && kind, error);
    skt_vec2 spot;
    SKT_TRY(accept_spot(world, point, &spot, error));
    *kind = skt_flat_kind_name(world->scene.chunk.geometry->terrains,
                               skt_flat_kind_at(skt_scene_map(&world->scene), spot));
    return SKT_OK;
}
