// The overlays that show where bodies can go.
#include "base/memory.h"
#include "debug/overlays.h"
#include "space/surface/graph.h"
#include "space/surface/graph_set.h"

static const skt_colour FLOOR = 0x38BDF8FF;
static const skt_colour DEAR = 0xFB923CFF;
static const skt_colour CHEAP = 0x4ADE80FF;
static const skt_colour SOLID = 0xF87171FF;
static const skt_colour PIECE = 0xC084FCFF;
static const skt_colour SMOKE = 0xC8C8D0FF;
static const skt_colour SHADOW = 0x7060D0FF;
static const skt_colour LIGHT = 0xFFE880FF;

static vec3s lifted(vec3s point) {
    return skt_along(point, SKT_UP, SKT_DRAW_LIFT);
}

static void fill(const skt_pen *pen, skt_colour colour, const vec3s *corners, uint32_t count) {
    skt_pen ink = skt_pen_with(pen, colour, 0);
    for (uint32_t i = 2; i < count; i++) {
        skt_pen_triangle(&ink, lifted(corners[0]), lifted(corners[i - 1]), lifted(corners[i]));
    }
}

skt_colour skt_cost_colour(float cost) {
    if (cost == 1) {
        return FLOOR;
    }
    return cost > 1 ? DEAR : CHEAP;
}

static void draw_polygon(const vec3s *corners, const bool *walls, uint32_t count,
                         skt_poly_traits traits, void *user) {
    const skt_pen *pen = user;
    skt_colour colour =
        traits.low ? skt_move_colour(SKT_MOVE_CROUCH) : skt_cost_colour(traits.cost);
    if (!(pen->draw->overlays & SKT_OVERLAY_CLUSTERS)) {
        skt_pen_label_floor(pen, traits.low ? "low" : "floor", traits.island);
        fill(pen, skt_faded(colour, 0x26), corners, count);
    }

    skt_pen rim = skt_pen_with(pen, skt_faded(colour, 0xD0), 1.5F);
    skt_pen seam = skt_pen_with(pen, skt_faded(colour, 0x48), 1);
    for (uint32_t i = 0; i < count; i++) {
        vec3s from = lifted(corners[i]);
        vec3s to = lifted(corners[(i + 1) % count]);
        // Two polygons share a seam, and go along it opposite ways.
        if (walls[i] || from.x < to.x || (from.x == to.x && from.z < to.z)) {
            skt_pen_label_floor(pen, walls[i] ? "edge" : "seam", traits.island);
            skt_pen_line(walls[i] ? &rim : &seam, from, to);
        }
    }
}

void skt_draw_navmesh(const skt_pen *pen, const skt_navmesh *mesh) {
    skt_pen own = *pen;
    skt_navmesh_each_poly(mesh, draw_polygon, &own);
}

static void draw_cluster(const vec3s *corners, const bool *walls, uint32_t count,
                         skt_poly_traits traits, void *user) {
    static const skt_colour COLOURS[] = {0x38BDF850, 0xFBBF2450, 0xA78BFA50, 0x34D39950,
                                         0xF472B650, 0xA3E63550, 0xFB923C50};
    (void)walls;
    skt_pen_label_floor(user, "cluster", traits.island);
    fill(user, COLOURS[traits.cluster % SKT_COUNT_OF(COLOURS)], corners, count);
}

void skt_draw_clusters(const skt_pen *pen, const skt_navmesh *mesh) {
    skt_pen own = *pen;
    skt_navmesh_each_poly(mesh, draw_cluster, &own);
}

static const skt_colour LINK_OF_A_KIND = 0xF59E0BE6;

typedef struct link_painter {
    const skt_pen *pen;
    const skt_navmesh *mesh;
} link_painter;

// One arc stands for the whole stretch, which is marked at the take-off.
static void draw_link(const skt_link *link, void *user) {
    const float barb = 0.35F;
    const link_painter *painter = user;
    const skt_nav_link *by_hand = skt_nav_hand_link(painter->mesh, link->id);
    const char *kind = by_hand ? by_hand->traits.kind : NULL;
    skt_pen pen =
        kind ? skt_pen_with(painter->pen, LINK_OF_A_KIND, 2.5F)
             : skt_pen_with(painter->pen, skt_faded(skt_move_colour(link->move), 0xB0), 1.25F);
    skt_arc arc = {lifted(glms_vec3_center(link->from[0], link->from[1])),
                   lifted(glms_vec3_center(link->to[0], link->to[1])), link->lift};
    skt_pen_label(&pen, kind ? kind : skt_move_name(link->move));
    skt_pen_line(&pen, lifted(link->from[0]), lifted(link->from[1]));
    skt_pen_arc(&pen, arc, 0);

    // The head lies flat, so that it shows from above too.
    vec3s back = skt_direction_or(skt_in_plane(glms_vec3_sub(arc.from, arc.to), SKT_UP), SKT_UP);
    vec3s aside = skt_direction_or(glms_vec3_cross(back, SKT_UP), skt_xyz(1, 0, 0));
    vec3s neck = skt_along(arc.to, back, barb);
    skt_pen_line(&pen, skt_along(neck, aside, barb / 2), arc.to);
    skt_pen_line(&pen, skt_along(neck, aside, -barb / 2), arc.to);
}

void skt_draw_links(const skt_pen *pen, const skt_navmesh *mesh) {
    skt_navmesh_each_link(mesh, draw_link, &(link_painter){pen, mesh});
}

// A node has up to 20 neighbours; the nearest are enough to show the graph.
void skt_draw_surfaces(const skt_pen *pen, const skt_graph_set *set) {
    float longest = 1.3F * set->cell;
    float depth = set->sphere.radius - SKT_DRAW_LIFT;
    for (uint32_t node = 0; node < set->node_count; node++) {
        skt_surface_contact own = skt_node_contact(set, node);
        skt_neighbours neighbours = skt_node_neighbours(set, node);
        if (!skt_pen_sees(pen, own.centre, longest + set->sphere.radius) ||
            skt_mark_of_node(neighbours.part, node) == SKT_BURIED) {
            continue;
        }
        skt_surface surface = skt_node_surface(set, node);
        skt_pen ink = skt_pen_with(pen, skt_faded(skt_surface_colour(surface), 0x60), 1);
        skt_pen_label(pen, skt_surface_name(surface));
        for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
            skt_surface_contact other = skt_node_contact(set, next);
            if (next > node && glms_vec3_distance(own.centre, other.centre) <= longest) {
                skt_pen_line(&ink, skt_feet_of(own, depth), skt_feet_of(other, depth));
            }
        }
    }
}

static void draw_box(const skt_pen *pen, skt_obb obb, skt_colour colour) {
    skt_pen edge = skt_pen_with(pen, skt_faded(colour, 0xD0), 1.5F);
    bool is_side_view = skt_is_side_view(pen->frame);
    obb.box.min.z = is_side_view ? 0 : obb.box.min.z;
    obb.box.max.z = is_side_view ? 0 : obb.box.max.z;
    for (unsigned corner = 0; corner < (is_side_view ? 4U : 8U); corner++) {
        for (unsigned axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                skt_pen_line(&edge, skt_obb_corner(obb, corner),
                             skt_obb_corner(obb, corner | axis));
            }
        }
    }
    vec3s lid[] = {skt_obb_corner(obb, 2), skt_obb_corner(obb, 3),
                   skt_obb_corner(obb, is_side_view ? 1 : 7),
                   skt_obb_corner(obb, is_side_view ? 0 : 6)};
    if (colour != PIECE) {
        fill(pen, skt_faded(colour, 0x30), lid, SKT_COUNT_OF(lid));
    }
}

static void draw_piece(const skt_pen *pen, const skt_piece *piece) {
    skt_obb own = {piece->geometry->bounds};
    skt_pen_label(pen, "piece");
    draw_box(pen, skt_posed_obb(piece->pose, own), PIECE);
    skt_pen_label(pen, "stop");
    own.box.max.y = own.box.min.y;
    for (uint32_t i = 0; i < piece->stop_count; i++) {
        draw_box(pen, skt_posed_obb(piece->stops[i], own), CHEAP);
    }
}

static void draw_set_tile(const skt_pen *pen, const skt_flat_map *map, skt_cell_change change) {
    skt_flat_kind kind = skt_cell_kind((uint8_t)change.byte);
    skt_colour colour = kind >= SKT_FLAT_PIT ? SOLID : (kind == SKT_FLAT_FLOOR ? CHEAP : DEAR);
    skt_vec2 outline[SKT_MOST_CELL_CORNERS];
    vec3s corners[SKT_MOST_CELL_CORNERS];
    uint32_t count =
        skt_cell_outline(&map->lattice, skt_cell_of_index(&map->lattice, change.index), outline);
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = map->is_side_view ? skt_side_vector(skt_flipped(outline[i]))
                                       : skt_core_point(outline[i], 0);
    }
    skt_pen edge = skt_pen_with(pen, skt_faded(colour, 0xD0), 1.5F);
    skt_pen_label(pen, "tile");
    for (uint32_t i = 0; i < count; i++) {
        skt_pen_line(&edge, lifted(corners[i]), lifted(corners[(i + 1) % count]));
    }
    fill(pen, skt_faded(colour, kind == SKT_FLAT_WALL ? 0x60 : 0x30), corners, count);
}

void skt_draw_fixtures(const skt_pen *pen, const skt_scene *scene) {
    for (uint32_t i = 0; i < scene->tiles.changed.count; i++) {
        draw_set_tile(pen, scene->tiles.map, scene->tiles.changed.items[i]);
    }
    for (uint32_t i = 0; i < scene->count; i++) {
        const skt_fixture_record *each = &scene->fixtures[i];
        if (each->kind == SKT_FIXTURE_OBSTACLE) {
            skt_pen_label(pen, "obstacle");
            draw_box(pen, skt_shape_of(each), SOLID);
        } else if (each->kind == SKT_FIXTURE_PIECE) {
            draw_piece(pen, skt_piece_named(scene->pieces, each->id));
        } else if (each->water) {
            skt_pen_label(pen, "water");
            draw_box(pen, skt_shape_of(each), skt_move_colour(SKT_MOVE_SWIM));
        } else if (skt_affects_sight(each)) {
            bool is_dark = each->visibility < 1;
            skt_pen_label(pen, each->blocks_sight ? "smoke" : (is_dark ? "shadow" : "light"));
            draw_box(pen, skt_shape_of(each),
                     each->blocks_sight ? SMOKE : (is_dark ? SHADOW : LIGHT));
        } else if (each->kind == SKT_FIXTURE_AREA) {
            skt_pen_label(pen, "area");
            draw_box(pen, skt_shape_of(each),
                     each->moves == 0 ? SOLID : skt_cost_colour(each->cost));
        }
    }
}
