#include "sense/attitudes.h"

#include "base/error.h"
#include "base/memory.h"

skt_status skt_set_attitude(skt_attitudes *self, skt_regard regard, skt_error *error) {
    if (skt_attitude_of(self, regard.team, regard.other) == regard.attitude) {
        return SKT_OK;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        self->items[kept] = self->items[i];
        kept += self->items[i].team != regard.team || self->items[i].other != regard.other;
    }
    self->count = kept;
    if (skt_attitude_of(self, regard.team, regard.other) == regard.attitude) {
        return SKT_OK;
    }
    if (self->count == SKT_MAX_ATTITUDES) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d changed attitudes",
                        SKT_MAX_ATTITUDES);
    }
    return SKT_APPEND(self->items, self->count, self->capacity, regard) ? SKT_OK
                                                                        : SKT_OUT_OF_MEMORY(error);
}

const char *skt_attitude_name(skt_attitude attitude) {
    static const char *const NAMES[] = {"hostile", "neutral", "friendly"};
    return (size_t)attitude < SKT_COUNT_OF(NAMES) ? NAMES[attitude] : NULL;
}
