#ifndef SKT_ENTITY_LEGS_CHECK_H
#define SKT_ENTITY_LEGS_CHECK_H

#include "skitter/body.h"

// Either may be NULL.
skt_status skt_check_legs(const skt_legs *legs, const skt_segments *segments, skt_error *error);

#endif
