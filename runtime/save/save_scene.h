// The scene's part of a save.
#ifndef SKT_SAVE_SAVE_SCENE_H
#define SKT_SAVE_SAVE_SCENE_H

#include "base/names.h"
#include "base/stream.h"
#include "scene/scene.h"

// When reading, `self` has no fixtures yet.
void skt_stream_scene(skt_stream *stream, skt_names *kinds, skt_scene *self);

#endif
