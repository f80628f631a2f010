// Pulls a sound's way tight round what it bends at, with rays.
#ifndef SKT_SOUND_TAUT_PATH_H
#define SKT_SOUND_TAUT_PATH_H

#include "sound/medium.h"

// Each leg must let sound through. The points are changed, and there must be room for twice as
// many. Gives the length, and leaves in `count` how many are left.
float skt_pull_taut(const skt_medium *medium, vec3s *points, uint32_t *count, bool is_2d);

#endif
