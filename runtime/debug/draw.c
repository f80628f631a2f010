#include "debug/draw.h"

#include "base/digest.h"
#include "debug/overlays.h"
#include "space/store/classes.h"
#include "space/surface/graph.h"
#include "debug/draw_legs.h"

// NULL for a target, and for an entity that is not there.
static const skt_mover *mover_in(const skt_population *entities, uint32_t slot) {
    bool is_agent = slot != SKT_NO_SLOT && entities->registry.actors[slot].id != SKT_NO_ENTITY &&
                    entities->registry.actors[slot].is_agent;
    return is_agent ? &entities->movers[slot] : NULL;
}

static const skt_mover *mover_of(const skt_population *entities, skt_entity agent) {
    return agent ? mover_in(entities, skt_registry_find(&entities->registry, agent)) : NULL;
}

static int ability_of(const skt_navmesh *mesh) {
    return skt_ability_count(skt_navmesh_size(mesh)) + (int)skt_nav_hand_link_count(mesh);
}

static const skt_navmesh *abler_of(const skt_navmesh *best, const skt_navmesh *other) {
    if (!best || !other || other == best) {
        return best ? best : other;
    }
    return ability_of(other) > ability_of(best) ? other : best;
}

static const skt_navmesh *choose_mesh(const skt_world *world, skt_entity body_of) {
    const skt_population *entities = &world->entities;
    const skt_mover *chosen = mover_of(entities, body_of);
    if (chosen && chosen->mesh) {
        return chosen->mesh;
    }
    const skt_navmesh *best = NULL;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        const skt_mover *mover = mover_in(entities, entities->registry.order[i]);
        best = abler_of(best, mover ? mover->mesh : NULL);
    }
    if (best) {
        return best;
    }
    for (uint32_t i = 0; i < world->scene.chunk.mesh_count; i++) {
        best = abler_of(best, skt_mesh_of_pair(&world->scene.chunk.meshes[i]));
    }
    return best;
}

// Radii are rounded up into classes, so a body's graph is the finest that is wide enough.
static const skt_surfaces *graph_for(const skt_bakes *bakes, const skt_mover *mover) {
    const float rounding = 0.999F;
    const skt_surfaces *best = NULL;
    for (uint32_t i = 0; mover && mover->body.crawl.able && i < bakes->graph_count; i++) {
        const skt_crawl_sphere *sphere = &bakes->graphs[i]->sphere;
        bool fits = sphere->avoided == mover->body.crawl.avoid &&
                    sphere->radius >= rounding * mover->body.radius;
        if (fits && (!best || sphere->radius < best->sphere.radius)) {
            best = bakes->graphs[i];
        }
    }
    return best;
}

// Only a set that a crawler has used since the pieces last changed is there to be drawn.
static const skt_graph_set *choose_piece_graphs(const skt_pieces *pieces, const skt_mover *mover) {
    const skt_graph_set *best = NULL;
    for (const skt_piece_graphs *each = pieces->graphs; each < pieces->graphs + pieces->graph_count;
         each++) {
        bool fits = mover && each->avoided == mover->body.crawl.avoid &&
                    fabsf(each->radius - mover->body.radius) < each->radius / 10;
        best = each->is_current && (!best || fits) ? &each->joined.set : best;
    }
    return best;
}

static const skt_graph_set *choose_graph(const skt_world *world, skt_entity body_of) {
    if (world->scene.pieces) {
        return choose_piece_graphs(world->scene.pieces, mover_of(&world->entities, body_of));
    }
    const skt_population *entities = &world->entities;
    const skt_geometry *geometry = world->scene.chunk.geometry;
    const skt_bakes *bakes = geometry ? geometry->bakes : NULL;
    if (!bakes || bakes->graph_count == 0) {
        return NULL;
    }
    const skt_surfaces *graph = graph_for(bakes, mover_of(entities, body_of));
    for (uint32_t i = 0; !graph && i < entities->registry.order_count; i++) {
        graph = graph_for(bakes, mover_in(entities, entities->registry.order[i]));
    }
    return skt_set_of_graph(graph ? graph : bakes->graphs[0]);
}

// Those of the chosen agent, or else those with the most links; for the outlines, of a crawler.
static const skt_platforms *choose_platforms(const skt_world *world, skt_entity body_of,
                                             bool crawls) {
    const skt_mover *chosen = mover_of(&world->entities, body_of);
    if (chosen && chosen->platforms) {
        return chosen->platforms;
    }
    const skt_side_view *all = &world->scene.chunk.side_view;
    const skt_platforms *best = NULL;
    float most = -INFINITY;
    for (uint32_t i = 0; i < all->count; i++) {
        const skt_platform_class *body = &all->items[i].platforms->body;
        float ability =
            body->highest_arc + (float)body->climbs_ladders + (body->crawls == crawls ? 1e4F : 0);
        best = ability > most ? all->items[i].platforms : best;
        most = glm_max(most, ability);
    }
    return best;
}

static void draw_side_view(const skt_pen *pen, const skt_world *world) {
    skt_overlays overlays = pen->draw->overlays;
    const skt_platforms *platforms = choose_platforms(world, pen->draw->body_of, false);
    if (platforms && overlays & SKT_OVERLAY_LINKS) {
        skt_draw_flights(pen, platforms);
    }
    if (platforms && overlays & SKT_OVERLAY_NAVMESH) {
        skt_draw_spans(pen, platforms, SKT_FLOORS | SKT_LADDERS);
    }
    platforms = choose_platforms(world, pen->draw->body_of, true);
    if (platforms && platforms->body.crawls && overlays & SKT_OVERLAY_SURFACES) {
        skt_draw_spans(pen, platforms, SKT_ANY_SURFACE);
    }
}

uint64_t skt_drawn_revision(const skt_world *world, skt_entity body_of) {
    const skt_platforms *platforms = choose_platforms(world, body_of, false);
    if (platforms) {
        // While the scene is out of date, what is drawn is about to change.
        uint64_t revision =
            skt_digest_integer(platforms->revision + world->scene.is_current, (uintptr_t)platforms);
        return skt_digest_integer(revision, (uintptr_t)choose_platforms(world, body_of, true));
    }
    const skt_navmesh *mesh = choose_mesh(world, body_of);
    uintptr_t graph = (uintptr_t)choose_graph(world, body_of);
    return skt_digest_integer(mesh ? skt_navmesh_revision(mesh) : 0, graph);
}

static void draw_level(const skt_pen *pen, const skt_world *world) {
    skt_overlays overlays = pen->draw->overlays;
    const skt_navmesh *mesh = choose_mesh(world, pen->draw->body_of);
    const skt_graph_set *graph = choose_graph(world, pen->draw->body_of);
    if (mesh && overlays & SKT_OVERLAY_CLUSTERS) {
        skt_draw_clusters(pen, mesh);
    }
    if (mesh && overlays & SKT_OVERLAY_NAVMESH) {
        skt_draw_navmesh(pen, mesh);
    }
    if (graph && overlays & SKT_OVERLAY_SURFACES) {
        skt_draw_surfaces(pen, graph);
    }
    if (mesh && overlays & SKT_OVERLAY_LINKS) {
        skt_draw_links(pen, mesh);
    }
    if (overlays & SKT_OVERLAY_FIXTURES) {
        skt_draw_fixtures(pen, &world->scene);
    }
}

static bool is_drawn(const skt_pen *pen, const skt_actor *actor) {
    return actor->id != SKT_NO_ENTITY && (!pen->draw->only || actor->id == pen->draw->only);
}

void skt_draw_world(const skt_pen *pen, skt_world *world) {
    draw_side_view(pen, world);
    draw_level(pen, world);
    const skt_registry *registry = &world->entities.registry;
    uint32_t cones = 0;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        cones += is_drawn(pen, &registry->actors[slot]) && skt_shows_cone(pen, world, slot);
    }
    for (uint32_t i = 0; i < registry->order_count; i++) {
        if (is_drawn(pen, &registry->actors[registry->order[i]])) {
            skt_draw_entity(pen, world, registry->order[i], cones);
            if (pen->draw->overlays & SKT_OVERLAY_LEGS) {
                skt_draw_legs(pen, world, registry->order[i]);
            }
        }
    }
}
