// Debug drawing: the world describes itself in lines and triangles, and the game draws those.
#ifndef SKITTER_DRAW_H
#define SKITTER_DRAW_H

#include "skitter/world.h"

typedef enum skt_overlay {
    // These seldom change; see skt_world_draw_revision.
    SKT_OVERLAY_NAVMESH = 1 << 0,
    SKT_OVERLAY_CLUSTERS = 1 << 1,
    SKT_OVERLAY_LINKS = 1 << 2,    // arcs, coloured by move
    SKT_OVERLAY_SURFACES = 1 << 3, // the surface graph, coloured by surface

    SKT_OVERLAY_FIXTURES = 1 << 4, // obstacles and areas
    SKT_OVERLAY_PATHS = 1 << 5,    // coloured by surface or move, with normals where a body clings
    SKT_OVERLAY_CURVES = 1 << 6,   // the splines and ghosts that are being followed
    SKT_OVERLAY_SIGHT = 1 << 7,    // cones cut by walls: white, and red on sight
    SKT_OVERLAY_BODIES = 1 << 8,
    SKT_OVERLAY_QUERIES = 1 << 9, // claims, and each agent's last query, coloured by verdict
    SKT_OVERLAY_LEGS = 1 << 10, // and segments; drawing them counts as reading them
} skt_overlay;

// A set of skt_overlay.
typedef uint32_t skt_overlays;
#define SKT_ALL_OVERLAYS UINT32_MAX

// 0xRRGGBBAA, in sRGB, not premultiplied.
typedef uint32_t skt_colour;

// What the lines and triangles that follow show.
typedef struct skt_draw_label {
    // Such as "floor", "edge", "jump" or "cone"; docs/debugging.md lists them. It lasts for the
    // call.
    const char *name;
    int32_t island; // of a piece of floor, as in skt_polygon; otherwise -1
} skt_draw_label;

typedef struct skt_draw_def {
    // Either may be NULL. They must return, and must not change the world. Points are in the game's
    // space, a little off the surfaces that they lie on. `width` is a suggestion, in pixels.
    // Triangles are translucent and have two sides.
    void (*line)(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user);
    void (*triangle)(const skt_vec3 corners[3], skt_colour colour, void *user);
    void *user;

    skt_overlays overlays; // default all

    // The agent whose navmesh, links and surface graph are drawn. Default none, which takes the
    // agent that can make the most moves, or else a body that has been prepared.
    skt_entity body_of;

    skt_entity only;   // the one entity whose path, curve, cone and body are drawn; default all
    float sight_limit; // cones are drawn no longer than this, for crowds; above 0; default INFINITY

    // What lies wholly outside this box is left out. Its sides may be infinite, as by default.
    skt_vec3 view_min, view_max;

    // Optional, for a renderer with styles or a legend of its own. It is called before each thing
    // is drawn, even one that then lies out of view.
    void (*label)(skt_draw_label label, void *user);
} skt_draw_def;

SKT_API skt_draw_def skt_draw_defaults(void);

// Changes nothing and bakes nothing: what has not been baked is not drawn.
SKT_API skt_status skt_world_draw(skt_world *world, const skt_draw_def *draw, skt_error *error);

// A number that stays the same for as long as the first four overlays do, for that `body_of`. It is
// cheap, so a game can ask on every frame whether the vertices that it has kept are still good.
SKT_API uint64_t skt_world_draw_revision(const skt_world *world, skt_entity body_of);

#endif
