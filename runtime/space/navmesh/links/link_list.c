#include "space/navmesh/links/link_list.h"

#include "base/memory.h"
#include "space/navmesh/links/arc_clearance.h"
#include "space/navmesh/links/short_walk.h"
#include "space/navmesh/mesh/flat.h"

static const float DETOUR_FACTOR = 1.5F;
static const float DETOUR_RADII = 8;

void skt_list_link(skt_link_list *list, const skt_link *link) {
    if (!SKT_RESERVE(list->links, list->capacity, list->count + 1)) {
        list->out_of_memory = true;
        return;
    }
    uint32_t slot = list->count++;
    for (; slot > 0 && list->links[slot - 1].from_poly > link->from_poly; slot--) {
        list->links[slot] = list->links[slot - 1];
    }
    list->links[slot] = *link;
}

float skt_fair_detour(const skt_navmesh *mesh, float length) {
    return DETOUR_FACTOR * length + DETOUR_RADII * mesh->size.radius;
}

bool skt_is_fair_walk(const skt_navmesh *mesh, skt_place from, skt_place to) {
    float budget = skt_fair_detour(mesh, skt_flat_distance(from.position, to.position));
    return skt_short_walk(mesh, from, to, budget) <= budget;
}

static bool serves(const skt_navmesh *mesh, const skt_link *link, skt_place from, skt_place to,
                   float budget) {
    float share = glm_clamp_zo(skt_share_along(link->from[0], link->from[1], from.position));
    skt_arc arc = skt_link_arc(link, share);
    float before = skt_flat_distance(from.position, arc.from);
    float after = skt_flat_distance(arc.to, to.position);
    budget -= skt_flat_distance(arc.from, arc.to);
    // Heights rule out most links without a walk.
    float step = skt_storey_margin(mesh);
    if (before + after > budget || fabsf(arc.from.y - from.position.y) > before + step ||
        fabsf(arc.to.y - to.position.y) > after + step) {
        return false;
    }
    after = skt_short_walk(mesh, (skt_place){arc.to, link->to_poly}, to, budget - before);
    budget -= after;
    return skt_short_walk(mesh, from, (skt_place){arc.from, link->from_poly}, budget) <= budget;
}

bool skt_list_serves(const skt_navmesh *mesh, const skt_link_list *list, skt_place from,
                     skt_place to, float budget) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (serves(mesh, &list->links[i], from, to, budget)) {
            return true;
        }
    }
    return false;
}

static int effort_of(const skt_link *link) {
    return (link->move != SKT_MOVE_DROP) + (link->move == SKT_MOVE_SPRINT_JUMP);
}

static bool easier_link_serves(const skt_navmesh *mesh, const skt_link_list *list,
                               const skt_link *harder, int end) {
    skt_place from = {harder->from[end], harder->from_poly};
    skt_place to = {harder->to[end], harder->to_poly};
    float budget = skt_fair_detour(mesh, skt_flat_distance(from.position, to.position));
    for (const skt_link *link = list->links; link < list->links + list->count; link++) {
        if (effort_of(link) < effort_of(harder) && serves(mesh, link, from, to, budget)) {
            return true;
        }
    }
    return false;
}

void skt_prune_links(const skt_navmesh *mesh, skt_link_list *list) {
    // Links move down as others go, which at worst has one of them asked twice.
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const skt_link *link = &list->links[i];
        if (effort_of(link) == 0 || !easier_link_serves(mesh, list, link, 0) ||
            !easier_link_serves(mesh, list, link, 1)) {
            list->links[kept++] = *link;
        }
    }
    list->count = kept;
}
