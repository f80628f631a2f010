#include "scene/box_list.h"

#include "base/memory.h"

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_box box) {
    uint32_t capacity = list->capacity;
    if (!SKT_RESERVE(list->ids, capacity, list->count + 1) ||
        !SKT_RESERVE(list->boxes, list->capacity, list->count + 1)) {
        return false;
    }
    list->ids[list->count] = id;
    list->boxes[list->count++] = box;
    return true;
}

bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_box box) {
    while (*cursor < list->count && list->ids[*cursor] < id) {
        ++*cursor;
    }
    return *cursor < list->count && list->ids[*cursor] == id &&
           glms_vec3_eqv(list->boxes[*cursor].min, box.min) &&
           glms_vec3_eqv(list->boxes[*cursor].max, box.max);
}

void skt_box_list_free(skt_box_list *list) {
    skt_free(list->ids);
    skt_free(list->boxes);
}
