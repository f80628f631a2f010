// Obstacles as they stood at some moment, in id order.
#ifndef SKT_SCENE_BOX_LIST_H
#define SKT_SCENE_BOX_LIST_H

#include "geometry/box.h"
#include "skitter/fixture.h"

typedef struct skt_box_list {
    skt_fixture *ids;
    skt_box *boxes;
    uint32_t count, capacity;
} skt_box_list;

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_box box);

// Whether the list has that obstacle in that place. `cursor` starts at 0 and serves rising ids.
bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_box box);

void skt_box_list_free(skt_box_list *list);

#endif
