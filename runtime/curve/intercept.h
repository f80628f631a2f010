// When a shot can meet something that moves steadily.
#ifndef SKT_CURVE_INTERCEPT_H
#define SKT_CURVE_INTERCEPT_H

#include "base/vector.h"

// Gives the take-off velocity of the soonest meeting, within an hour; false if there is none.
bool skt_intercept(vec3s offset, vec3s velocity, float speed, float gravity, vec3s *take_off);

#endif
