// Spreads the bakes of a staged change evenly over the steps before its commit. It goes by the
// clock, which changes no result: the commit does whatever is left.
#ifndef SKT_SCENE_REBAKING_H
#define SKT_SCENE_REBAKING_H

#include "scene/scene.h"

void skt_rebake_slice(skt_scene *scene, uint32_t steps_left);

#endif
