#include "space/sites.h"

// A second way by one entrance has to be this much better, in metres, to be worth going on from.
static const float LEAST_GAIN = 0.05F;

static const uint64_t BY_STARTING = UINT64_MAX;

void skt_distance_map_free(skt_distance_map *map) {
    SKT_FREE_ALL(map->ways, map->strings.nodes, map->by_cell.slots, map->open.keys);
}

void skt_start_distance_map(skt_distance_map *map, const struct skt_space *space,
                            const skt_site_ops *ops, const skt_site *from, vec3s centre,
                            float radius) {
    map->space = space;
    map->ops = ops;
    map->centre = centre;
    map->radius = radius;
    map->count = map->open.count = 0;
    map->out_of_memory = false;
    skt_index_map_clear(&map->by_cell);

    // A funnel of zeros stands for the first string's root.
    skt_string_tree *strings = &map->strings;
    strings->count = 0;
    if (!SKT_APPEND(strings->nodes, strings->count, strings->capacity,
                    (skt_string_node){from->feet})) {
        map->out_of_memory = true;
        return;
    }
    skt_offer_way_in(map, skt_way_to_point(from->cell, BY_STARTING, from->feet, 0), 0, 0);
}

static bool outdoes(const skt_way_in *rival, const skt_way_in *way, float slack) {
    return rival->ranks[0] <= way->ranks[0] + slack && rival->ranks[1] <= way->ranks[1] + slack &&
           rival->ranks[2] <= way->ranks[2] + slack;
}

void skt_offer_way_in(skt_distance_map *map, skt_way_in way, float spread, float least) {
    uint32_t *latest = skt_index_map_at(&map->by_cell, way.cell);
    for (uint32_t i = latest ? *latest : SKT_NO_INDEX; i != SKT_NO_INDEX; i = map->ways[i].other) {
        skt_way_in *rival = &map->ways[i];
        if (rival->entrance == way.entrance && outdoes(rival, &way, LEAST_GAIN)) {
            return;
        }
        rival->is_outdone |= rival->entrance == way.entrance && outdoes(&way, rival, 0);
    }
    float rest = glm_max(glms_vec3_distance(way.point, map->centre) - spread - map->radius, 0);
    if (!latest || !SKT_RESERVE(map->ways, map->capacity, map->count + 1) ||
        !skt_heap_push(&map->open, least + rest, map->count)) {
        map->out_of_memory = true;
        return;
    }
    way.other = *latest;
    map->ways[map->count] = way;
    *latest = map->count++;
}

// By the ways in from number `first` on.
static float shortest_way(skt_distance_map *map, const skt_site *to, uint32_t first) {
    float shortest = INFINITY;
    uint32_t index = skt_index_map_get(&map->by_cell, to->cell);
    for (; index != SKT_NO_INDEX && index >= first; index = map->ways[index].other) {
        shortest = glm_min(shortest, map->ops->length_to(map, &map->ways[index], to));
    }
    return shortest;
}

bool skt_measure_way(skt_distance_map *map, const skt_site *to, float limit, float *length) {
    if (map->count == 0) {
        *length = INFINITY;
        return true;
    }
    const skt_site_ops *ops = map->ops;
    float longest = glms_vec3_distance(map->ways[0].point, to->feet) + ops->longest_detour;
    *length = shortest_way(map, to, 0);
    while (map->open.count > 0 && !map->out_of_memory &&
           skt_heap_least(&map->open) < glm_min(*length, longest)) {
        if (skt_heap_least(&map->open) > limit) {
            *length = skt_heap_least(&map->open);
            return false;
        }
        uint32_t known = map->count;
        skt_way_in next = map->ways[skt_heap_pop(&map->open)];
        if (!next.is_outdone) {
            ops->expand(map, &next);
            *length = glm_min(*length, shortest_way(map, to, known));
        }
    }
    return true;
}
