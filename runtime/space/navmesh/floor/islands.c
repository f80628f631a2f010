// Joins regions into clusters, and clusters into islands, and leaves out the islands in solids.
#include "base/digest.h"
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/clusters.h"

// In radii: floors on the two sides of a wall are this near.
static const float NEXT_DOOR = 4;

// Gives the number of regions.
static uint32_t count_tiles(skt_navmesh *mesh) {
    skt_tally sum = {0};
    mesh->digest = 0;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        mesh->before[index] = sum;
        sum.polys += tile->poly_count;
        sum.portals += tile->portal_count;
        sum.regions += tile->region_count;
        mesh->digest += tile->digest;
    }
    mesh->before[skt_tile_count(mesh)] = sum;
    mesh->poly_count = sum.polys;
    mesh->portal_count = sum.portals;
    return sum.regions;
}

// Disjoint sets, in which each member's parent is an earlier one or itself.
static uint32_t root_of(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        member = parents[member] = parents[parents[member]];
    }
    return member;
}

static void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

// Turns each parent into the number of its set. Gives the number of sets.
static uint32_t number_sets(uint32_t *parents, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    }
    return sets;
}

// Tells whether any border lies between low floor and other floor, which is left unjoined unless
// `heedless`.
static bool unite_regions(const skt_navmesh *mesh, uint32_t *parents, bool heedless) {
    bool parted = false;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        uint32_t first = mesh->before[index].regions;
        for (uint32_t i = 0; i < tile->region_count; i++) {
            parents[first + i] = first + i;
        }
        for (uint32_t i = 0; i < tile->join_count; i++) {
            const skt_join *join = &tile->joins[i];
            parted |= !join->alike;
            if (join->alike || heedless) {
                unite(parents, first + join->own, skt_region_number(mesh, join->earlier));
            }
        }
    }
    return parted;
}

// What tells whether an island is inside a solid.
typedef struct survey {
    skt_box bounds;
    skt_enclosure enclosure;
    uint32_t number; // once those in solids are left out
} survey;

// One polygon that sees out is enough to show that an island is not inside a solid.
static void survey_islands(const skt_navmesh *mesh, const uint32_t *islands, survey *surveys) {
    uint32_t met = 0;
    for (const skt_tile *tile = mesh->tiles; tile < mesh->tiles + skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < tile->region_count; i++, islands++) {
            const skt_region *region = &tile->regions[i];
            survey *found = &surveys[*islands];
            if (*islands == met) {
                surveys[met++] = (survey){.bounds = region->bounds, .enclosure = SKT_IN_A_SOLID};
            }
            found->bounds = skt_box_join(found->bounds, region->bounds);
            if (region->enclosure < found->enclosure) {
                found->enclosure = region->enclosure;
            }
        }
    }
}

static bool holds_from_above(skt_box outer, skt_box inner) {
    return outer.min.x <= inner.min.x && outer.max.x >= inner.max.x && outer.min.z <= inner.min.z &&
           outer.max.z >= inner.max.z;
}

// Whether `inner` stands on or over the floor of `outer`, and is not the room that holds it.
static bool stands_in(const skt_navmesh *mesh, const survey *inner, const survey *outer) {
    float radius = mesh->size.radius;
    skt_box near = skt_box_grown(inner->bounds, NEXT_DOOR * radius);
    near.min.y = -INFINITY;
    near.max.y = inner->bounds.min.y + skt_storey_margin(mesh);
    if (outer->enclosure == SKT_IN_A_SOLID || !skt_boxes_touch(near, outer->bounds) ||
        holds_from_above(skt_box_grown(inner->bounds, radius), outer->bounds)) {
        return false;
    }
    return outer->enclosure == SKT_IN_THE_OPEN
               ? inner->enclosure == SKT_WITHIN_SHEETS
               : holds_from_above(skt_box_grown(outer->bounds, radius), inner->bounds);
}

// A closed shell of sheets is a block if there is floor around it, and otherwise the level's room.
static bool is_in_solid(const skt_navmesh *mesh, const survey *surveys, uint32_t island) {
    const survey *own = &surveys[island];
    if (own->enclosure == SKT_IN_THE_OPEN || own->enclosure == SKT_IN_A_SOLID) {
        return own->enclosure == SKT_IN_A_SOLID;
    }
    for (uint32_t i = 0; i < mesh->island_count; i++) {
        if (stands_in(mesh, own, &surveys[i])) {
            return true;
        }
    }
    return false;
}

static bool discard_enclosed(skt_navmesh *mesh, uint32_t *islands, uint32_t count) {
    survey *surveys = skt_alloc(mesh->island_count, sizeof *surveys);
    if (!surveys) {
        return false;
    }
    survey_islands(mesh, islands, surveys);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->island_count; i++) {
        surveys[i].number = is_in_solid(mesh, surveys, i) ? SKT_NO_ISLAND : kept++;
    }
    mesh->island_count = kept;
    for (uint32_t i = 0; i < count; i++) {
        islands[i] = surveys[islands[i]].number;
    }
    skt_free(surveys);
    return true;
}

// `clusters` holds parents.
static void label_regions(skt_navmesh *mesh, const uint32_t *islands, const uint32_t *clusters,
                          uint32_t count) {
    mesh->cluster_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cluster = SKT_NO_CLUSTER;
        if (islands[i] != SKT_NO_ISLAND) {
            cluster = clusters[i] == i ? mesh->cluster_count++ : mesh->labels[clusters[i]].cluster;
        }
        mesh->labels[i] = (skt_region_label){islands[i], cluster};
    }
}

static void sum_area(skt_navmesh *mesh) {
    const skt_region_label *label = mesh->labels;
    double area = 0;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        mesh->before[index].area = area;
        for (uint32_t i = 0; i < tile->region_count; i++, label++) {
            area += label->island == SKT_NO_ISLAND ? 0 : tile->regions[i].area;
        }
    }
    mesh->area = area;
}

static bool has_enclosed_floor(const skt_navmesh *mesh) {
    bool found = false;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        found |= mesh->tiles[index].seems_enclosed;
    }
    return found;
}

bool skt_label_islands(skt_navmesh *mesh) {
    mesh->before = skt_resize(NULL, (size_t)skt_tile_count(mesh) + 1, sizeof *mesh->before);
    if (!mesh->before) {
        return false;
    }
    uint32_t count = count_tiles(mesh);
    mesh->labels = skt_resize(NULL, count, sizeof *mesh->labels);
    uint32_t *clusters = skt_resize(NULL, 2 * (size_t)count, sizeof *clusters);
    bool ok = mesh->labels && clusters;
    if (ok) {
        uint32_t *islands = clusters + count;
        if (unite_regions(mesh, clusters, false)) {
            unite_regions(mesh, islands, true);
        } else {
            memcpy(islands, clusters, count * sizeof *islands);
        }
        mesh->island_count = number_sets(islands, count);
        ok = !has_enclosed_floor(mesh) || discard_enclosed(mesh, islands, count);
        label_regions(mesh, islands, clusters, count);
        sum_area(mesh);
    }
    skt_free(clusters);
    return ok;
}
