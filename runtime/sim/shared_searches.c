#include "sim/shared_searches.h"

#include <string.h>

void skt_drop_shared_searches(skt_shared_searches *self) {
    memset(self->searches, 0, sizeof self->searches);
}

void skt_stream_shared_searches(skt_stream *stream, skt_shared_searches *self) {
    for (uint32_t i = 0; i < SKT_SHARED_SEARCHES; i++) {
        skt_shared_search *search = &self->searches[i];
        skt_stream_u64(stream, &search->group);
        if (search->group != 0) {
            SKT_STREAM(stream, &search->goal, &search->work, &search->used_at);
            skt_stream_expect(stream, search->work <= INT32_MAX, "a search is impossibly long");
        }
    }
    SKT_STREAM(stream, &self->waiting, &self->paused_until);
}

void skt_field_cache_clear(skt_field_cache *self) {
    memset(self->is_current, 0, sizeof self->is_current);
}

void skt_field_cache_free(skt_field_cache *self) {
    for (uint32_t i = 0; i < SKT_SHARED_SEARCHES; i++) {
        skt_field_destroy(self->fields[i]);
    }
    skt_free(self->group_counts.tallies);
}
