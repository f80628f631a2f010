#include "space/navmesh/links/hand_links.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/memory.h"
#include "space/navmesh/links/leap.h"
#include "space/navmesh/links/link_list.h"

static const float SNAP_REACH = 2; // metres

// What a second on a link costs. Bodies of any speed share a mesh, so this is the default speed.
static const float METRES_A_SECOND = 3;
static const float SHORTEST_LINK = 0.01F;
static const float LEAST_PRICE = 1e-6F;

static bool has_move(const skt_nav_size *size, skt_move move) {
    bool jumps = size->leaps.height > 0 || size->leaps.distance > 0;
    switch (move) {
    case SKT_MOVE_WALK:
        return true;
    case SKT_MOVE_CROUCH:
        return size->crouch > 0;
    case SKT_MOVE_JUMP:
        return jumps;
    case SKT_MOVE_SPRINT_JUMP:
        return size->leaps.sprint_distance > 0;
    case SKT_MOVE_DROP:
        return jumps || size->leaps.drop > 0;
    default:
        return false;
    }
}

// The first allowed lift that is clear, or failing that the first allowed. False if there is none.
static bool find_lift(const skt_navmesh *mesh, skt_link *link) {
    skt_link trial = *link;
    uint32_t suspect = SKT_NO_TRIANGLE;
    for (int choice = 0; choice < SKT_LIFT_CHOICES; choice++) {
        trial.lift = skt_choose_lift(mesh, link->from[0], link->to[0], link->move, choice);
        if (trial.lift == 0 || !skt_link_arc_is_allowed(mesh, &trial)) {
            continue;
        }
        bool clear = skt_link_arc_is_clear(mesh, &trial, &suspect);
        if (clear || link->lift == 0) {
            link->lift = trial.lift;
        }
        if (clear) {
            break;
        }
    }
    return link->lift > 0;
}

// The search prices a link by the metre, so a duration becomes a price on its length.
static float price_of(const skt_link_traits *traits, const skt_link *link) {
    float price = traits->is_priced ? traits->cost : 1;
    if (traits->is_timed) {
        float length = glm_max(glms_vec3_distance(link->from[0], link->to[0]), SHORTEST_LINK);
        price *= traits->duration * METRES_A_SECOND / length;
    }
    return glm_max(price, LEAST_PRICE);
}

static void place(const skt_navmesh *mesh, const skt_nav_link *wanted, const skt_place ends[2],
                  bool reversed, skt_link_list *list) {
    skt_place from = ends[reversed];
    skt_place to = ends[!reversed];
    skt_link link = {.from_poly = from.poly,
                     .to_poly = to.poly,
                     .from = {from.position, from.position},
                     .to = {to.position, to.position},
                     .move = wanted->move,
                     .reversed = reversed,
                     .id = wanted->id};
    link.cost = price_of(&wanted->traits, &link);

    // A teleporter passes through none of the areas between its ends.
    bool teleports = wanted->traits.is_timed && wanted->traits.duration == 0;
    bool straight = link.move == SKT_MOVE_WALK || link.move == SKT_MOVE_CROUCH;
    if (teleports) {
        skt_list_link(list, &link);
    } else if (straight ? skt_link_arc_is_allowed(mesh, &link) : find_lift(mesh, &link)) {
        link.cost *= skt_link_arc_cost(mesh, &link);
        skt_list_link(list, &link);
    }
}

bool skt_place_hand_links(skt_navmesh *mesh) {
    skt_link_list list = {0};
    for (uint32_t i = 0; i < mesh->edits.link_count; i++) {
        const skt_nav_link *wanted = &mesh->edits.links[i];
        skt_place ends[2];
        if (!has_move(&mesh->size, wanted->move) ||
            !skt_nav_nearest(mesh, wanted->from, SNAP_REACH, &ends[0]) ||
            !skt_nav_nearest(mesh, wanted->to, SNAP_REACH, &ends[1])) {
            continue;
        }
        place(mesh, wanted, ends, false, &list);
        if (wanted->both_ways) {
            place(mesh, wanted, ends, true, &list);
        }
    }
    skt_free(mesh->hand_links);
    mesh->hand_links = list.links;
    mesh->hand_link_count = list.out_of_memory ? 0 : list.count;
    return !list.out_of_memory;
}

uint32_t skt_nav_hand_link_count(const skt_navmesh *mesh) {
    return mesh->hand_link_count;
}

static int compare_id(const void *id, const void *link) {
    skt_fixture wanted = *(const skt_fixture *)id;
    skt_fixture found = ((const skt_nav_link *)link)->id;
    return (wanted > found) - (wanted < found);
}

const skt_nav_link *skt_nav_hand_link(const skt_navmesh *mesh, skt_fixture id) {
    if (id == SKT_NO_FIXTURE || !mesh || mesh->edits.link_count == 0) {
        return NULL;
    }
    return bsearch(&id, mesh->edits.links, mesh->edits.link_count, sizeof(skt_nav_link),
                   compare_id);
}

uint64_t skt_nav_digest_kinds(const skt_navmesh *mesh, uint64_t digest) {
    for (uint32_t i = 0; i < mesh->edits.link_count; i++) {
        const skt_nav_link *link = &mesh->edits.links[i];
        digest = link->traits.kind ? skt_digest_integer(digest, link->id) : digest;
    }
    return digest;
}
