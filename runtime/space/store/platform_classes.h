// The platforms that a side view has, for each class of body. They are quick to make, and not
// stored.
#ifndef SKT_SPACE_STORE_PLATFORM_CLASSES_H
#define SKT_SPACE_STORE_PLATFORM_CLASSES_H

#include "level/geometry.h"
#include "space/platforms/graph.h"

enum {
    SKT_MOST_PLATFORM_CLASSES = 128
};

bool skt_is_same_platform_class(const skt_platform_class *a, const skt_platform_class *b);

// Bakes them on first use.
skt_status skt_platforms_for(skt_geometry *level, const skt_platform_class *body,
                             const skt_platforms **platforms, skt_error *error);

#endif
