// Floods the air grid from a point, 64 nodes at a time. It finds which way round things a sound
// goes; sound/taut_path.h finds how far that is.
#ifndef SKT_SOUND_WAVEFRONT_H
#define SKT_SOUND_WAVEFRONT_H

#include "sound/air_grid.h"
#include "sound/medium.h"

typedef struct skt_brick_ref {
    skt_air_block *block; // NULL for none
    uint32_t index;
} skt_brick_ref;

typedef struct skt_brick_list {
    skt_brick_ref *items;
    uint32_t count, capacity;
} skt_brick_list;

// Scratch memory, which starts as zeros.
typedef struct skt_wavefront {
    skt_air_grid *grid;
    const skt_medium *medium;
    skt_air_node low, high; // its bounds
    uint32_t number, steps;
    bool out_of_memory;
    skt_brick_list front, fresh;
    struct skt_slow_edge *slow_edges;
    uint32_t slow_edge_count, slow_edge_capacity;
} skt_wavefront;

void skt_wavefront_free(skt_wavefront *wave);

void skt_start_wave(skt_wavefront *wave, skt_air_grid *grid, const skt_medium *medium, vec3s source,
                    skt_box bounds);

// Takes it on by about a cell. False once it has died out.
bool skt_advance_wave(skt_wavefront *wave);

// The nearest node that a point has a clear line to; false if there is none.
bool skt_node_in_view(const skt_wavefront *wave, vec3s point, skt_air_node *node);

// No block if the node is out of bounds.
skt_brick_ref skt_brick_at(skt_wavefront *wave, skt_air_node node);

static inline skt_flooded_brick *skt_flooded(skt_brick_ref brick) {
    return &brick.block->bricks[brick.index];
}

// Steps from a node that has been reached to the one before it, and gives the way that the wave
// went; or SKT_WAYS, where it began.
uint32_t skt_retrace_wave(skt_wavefront *wave, skt_air_node *node, skt_brick_ref *brick);

#endif
