// How teams regard each other.
#ifndef SKT_SENSE_ATTITUDES_H
#define SKT_SENSE_ATTITUDES_H

#include "base/names.h"
#include "skitter/senses.h"

typedef struct skt_regard {
    skt_name team, other;
    uint8_t attitude;
} skt_regard;

// Only those that are not as at first, in the order that they were set.
typedef struct skt_attitudes {
    skt_regard *items;
    uint32_t count, capacity;
} skt_attitudes;

static inline skt_attitude skt_attitude_of(const skt_attitudes *self, skt_name team,
                                           skt_name other) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->items[i].team == team && self->items[i].other == other) {
            return self->items[i].attitude;
        }
    }
    return team == other ? SKT_FRIENDLY : SKT_HOSTILE;
}

skt_status skt_set_attitude(skt_attitudes *self, skt_regard regard, skt_error *error);

#endif
