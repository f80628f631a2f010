// A snapshot of everyone, sorted by place. It is taken as a step begins and only read after that,
// so agents can move in any order, or at once, with the same result.
#ifndef SKT_ENTITY_GRID_H
#define SKT_ENTITY_GRID_H

#include "entity/registry.h"

typedef enum skt_stance {
    SKT_STANCE_TARGET,  // the game's: steered round, but not solid
    SKT_STANCE_FIXED,   // cannot be moved
    SKT_STANCE_RESTING, // can be nudged aside
    SKT_STANCE_SETTLED, // resting, at or beside `goal`
    SKT_STANCE_MOVING,
} skt_stance;

typedef struct skt_neighbour {
    vec3s position;
    float radius, height;
    vec3s velocity;
    vec3s up;
    union {
        vec3s goal; // of one that has settled
        vec3s way;  // the direction that a moving one wants to take
    };
    float rank; // of a moving one; see motion/right_of_way.h
    skt_entity id;
    skt_name team;
    uint8_t stance;
    bool wants_room : 1;
    bool is_passing : 1; // on its way to somewhere else, and so one to queue with
    bool is_clinging : 1;
    bool nears_take_off : 1;
    bool is_bound_for_link : 1; // of a moving one
    bool is_scattering : 1;     // from a pile
    bool is_pressing : 1;       // held up for long enough that others should make way
    bool is_retreating : 1;     // `way` and `rank` are then those of its retreat
    bool has_fallen : 1;        // into a pit, where it is in no one's way
} skt_neighbour;

enum {
    SKT_MAX_OUTSIDERS = 32
};

// The cells wrap round at the edges, so the grid's size follows the crowd and not the level.
typedef struct skt_grid {
    skt_neighbour *items;
    uint32_t count;
    uint32_t *slots;   // of the items
    uint32_t *item_of; // by place in the registry's order
    uint32_t *cell_starts;
    uint32_t side; // in cells; a power of two
    float largest_radius, most_visible;
    bool has_visibilities; // other than 1
    skt_entity newest;

    // Most games have a horde and a few players, whom the horde can check without a search.
    skt_name majority;
    uint32_t outsider_count; // may be more than are listed
    uint32_t outsiders[SKT_MAX_OUTSIDERS];
} skt_grid;

bool skt_grid_reserve(skt_grid *grid, uint32_t capacity);
void skt_grid_free(skt_grid *grid);

// The registry must be tidy. Each item's `stance`, `wants_room`, and `goal` or `way` are left for
// the caller to fill in.
void skt_grid_build(skt_grid *grid, const skt_registry *registry);

// Goes through the items that may lie within a square, in runs.
typedef struct skt_grid_scan {
    const skt_neighbour *first, *end;
    uint32_t row, rows_left, column, columns;
    bool wrapped;
} skt_grid_scan;

skt_grid_scan skt_grid_scan_near(const skt_grid *grid, vec3s centre, float reach);
bool skt_grid_next_run(const skt_grid *grid, skt_grid_scan *scan);

// One run: the items of a single cell.
skt_grid_scan skt_grid_cell_at(const skt_grid *grid, vec3s position);

#endif
