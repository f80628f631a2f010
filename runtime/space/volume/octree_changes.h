// Keeps an octree as a new one would be, when part of the scene changes.
#ifndef SKT_SPACE_VOLUME_OCTREE_CHANGES_H
#define SKT_SPACE_VOLUME_OCTREE_CHANGES_H

#include "space/volume/octree.h"

// Notes that something in a box has come, gone or moved.
void skt_note_change(skt_octree *self, skt_box box);

// Drops all that the noted changes may have altered, to be made again as searches need it.
void skt_apply_changes(skt_octree *self, const skt_volume *volume);

#endif
