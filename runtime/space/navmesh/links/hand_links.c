#include "space/navmesh/links/hand_links.h"

#include "base/memory.h"
#include "space/navmesh/links/leap.h"
#include "space/navmesh/links/link_list.h"

static const float SNAP_REACH = 2; // metres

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

static void place(const skt_navmesh *mesh, skt_place from, skt_place to, skt_move move,
                  skt_link_list *list) {
    skt_link link = {.from_poly = from.poly,
                     .to_poly = to.poly,
                     .from = {from.position, from.position},
                     .to = {to.position, to.position},
                     .move = (uint8_t)move};
    bool straight = move == SKT_MOVE_WALK || move == SKT_MOVE_CROUCH;
    if (straight ? skt_link_arc_is_allowed(mesh, &link) : find_lift(mesh, &link)) {
        link.cost = skt_link_arc_cost(mesh, &link);
        skt_list_link(list, &link);
    }
}

bool skt_place_hand_links(skt_navmesh *mesh) {
    skt_link_list list = {0};
    for (uint32_t i = 0; i < mesh->edits.link_count; i++) {
        const skt_nav_link *wanted = &mesh->edits.links[i];
        skt_place one;
        skt_place other;
        if (!has_move(&mesh->size, wanted->move) ||
            !skt_nav_nearest(mesh, wanted->from, SNAP_REACH, &one) ||
            !skt_nav_nearest(mesh, wanted->to, SNAP_REACH, &other)) {
            continue;
        }
        place(mesh, one, other, wanted->move, &list);
        if (wanted->both_ways) {
            place(mesh, other, one, wanted->move, &list);
        }
    }
    skt_free(mesh->hand_links);
    mesh->hand_links = list.links;
    mesh->hand_link_count = list.out_of_memory ? 0 : list.count;
    return !list.out_of_memory;
}

bool skt_nav_has_hand_links(const skt_navmesh *mesh) {
    return mesh->hand_link_count > 0;
}
