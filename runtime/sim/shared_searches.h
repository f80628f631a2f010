// The searches that goal groups share. Each spreads from where the goal was, only as far as it is
// needed, and serves the members from whom the goal's drift since then looks small.
#ifndef SKT_SIM_SHARED_SEARCHES_H
#define SKT_SIM_SHARED_SEARCHES_H

#include "base/stream.h"
#include "sim/goal_groups.h"
#include "space/navmesh/field.h"

enum {
    SKT_SHARED_SEARCHES = 16
};

typedef struct skt_shared_search {
    skt_goal_group group; // 0 when it is free
    vec3s goal;
    uint32_t work;
    uint32_t used_at;
} skt_shared_search;

// The part that is saved.
typedef struct skt_shared_searches {
    skt_shared_search searches[SKT_SHARED_SEARCHES];
    skt_entity waiting;    // the agent whose turn ended before its search had reached it
    uint32_t paused_until; // no search starts before this step
} skt_shared_searches;

// What follows from that part, and is made again after a restore.
typedef struct skt_field_cache {
    skt_field *fields[SKT_SHARED_SEARCHES];
    bool is_current[SKT_SHARED_SEARCHES];
    skt_group_counts group_counts;
} skt_field_cache;

// For when a mesh has changed.
void skt_drop_shared_searches(skt_shared_searches *self);

void skt_stream_shared_searches(skt_stream *stream, skt_shared_searches *self);

void skt_field_cache_clear(skt_field_cache *self);
void skt_field_cache_free(skt_field_cache *self);

#endif
