// A side view as a space. Its bake is a skt_platforms, and its routes' corners are anchors.
#ifndef SKT_SPACE_PLATFORMS_PLATFORM_SPACE_H
#define SKT_SPACE_PLATFORMS_PLATFORM_SPACE_H

#include "space/space.h"

extern const skt_space_ops skt_platform_space;

// NULL when memory runs out.
struct skt_span_search *skt_span_search_create(void);
void skt_span_search_destroy(struct skt_span_search *search);

#endif
