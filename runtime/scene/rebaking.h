// Spreads the bakes of a staged change evenly over the steps before its commit. It goes by the
// clock, which changes no result: the commit does whatever is left.
#ifndef SKT_SCENE_REBAKING_H
#define SKT_SCENE_REBAKING_H

#include "scene/scene.h"

// At the end of a step that has taken `seconds`. A slow one is given less to do.
void skt_rebake_slice(skt_scene *scene, uint32_t now, double seconds);

#endif
