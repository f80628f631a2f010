#include "import/model.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "level/level.h"

skt_model *skt_model_create(void) {
    skt_model *model = skt_alloc(1, sizeof *model);
    if (!model || !SKT_RESERVE(model->text, model->text_capacity, 1U)) {
        skt_free(model);
        return NULL;
    }
    // Every name starts as the empty one, at offset 0.
    model->text[model->text_size++] = '\0';
    model->parent = SKT_NO_PARENT;
    return model;
}

void skt_model_destroy(skt_model *model) {
    if (model) {
        skt_free(model->vertices);
        skt_free(model->indices);
        skt_free(model->parts);
        skt_free(model->text);
        skt_free(model);
    }
}

bool skt_model_add_vertex(skt_model *model, skt_vec3 vertex) {
    if (!SKT_RESERVE(model->vertices, model->vertex_capacity, model->vertex_count + 1)) {
        return false;
    }
    model->vertices[model->vertex_count++] = vertex;
    return true;
}

bool skt_model_set_name(skt_model *model, skt_name_kind kind, const char *name, size_t length) {
    const char *current = model->text + model->names[kind];
    if (strncmp(current, name, length) == 0 && current[length] == '\0') {
        return true;
    }
    if (!SKT_RESERVE(model->text, model->text_capacity, model->text_size + length + 1)) {
        return false;
    }
    model->names[kind] = model->text_size;
    memcpy(model->text + model->text_size, name, length);
    model->text_size += (uint32_t)length;
    model->text[model->text_size++] = '\0';
    return true;
}

static skt_part *add_part(skt_model *model) {
    if (!SKT_RESERVE(model->parts, model->part_capacity, model->part_count + 1)) {
        return NULL;
    }
    skt_part *part = &model->parts[model->part_count++];
    *part = (skt_part){.first_index = model->index_count, .parent = model->parent};
    memcpy(part->names, model->names, sizeof model->names);
    return part;
}

bool skt_model_add_parent(skt_model *model) {
    model->names[SKT_GROUP_NAME] = model->names[SKT_MATERIAL_NAME] = 0;
    if (!add_part(model)) {
        return false;
    }
    model->parent = (int32_t)model->part_count - 1;
    return true;
}

// The part that the next triangle belongs to: a change of name or parent starts a new one.
static skt_part *open_part(skt_model *model) {
    if (model->part_count > 0) {
        skt_part *last = &model->parts[model->part_count - 1];
        if (last->parent == model->parent &&
            memcmp(last->names, model->names, sizeof model->names) == 0) {
            return last;
        }
    }
    return add_part(model);
}

bool skt_model_add_triangle(skt_model *model, uint32_t a, uint32_t b, uint32_t c) {
    skt_part *part = open_part(model);
    if (!part || !SKT_RESERVE(model->indices, model->index_capacity, model->index_count + 3)) {
        return false;
    }
    model->indices[model->index_count++] = a;
    model->indices[model->index_count++] = b;
    model->indices[model->index_count++] = c;
    part->index_count += 3;
    return true;
}

bool skt_model_get_part(const skt_model *model, size_t index, skt_model_part *part) {
    if (!model || !part || index >= model->part_count) {
        return false;
    }
    const uint32_t *names = model->parts[index].names;
    *part = (skt_model_part){
        .object = model->text + names[SKT_OBJECT_NAME],
        .group = model->text + names[SKT_GROUP_NAME],
        .material = model->text + names[SKT_MATERIAL_NAME],
        .parent = model->parts[index].parent,
        .group_is_list = model->groups_are_lists,
    };
    return true;
}

void skt_model_set_up(skt_model *model, skt_axis up) {
    if (model) {
        model->has_up = true;
        model->up = up == SKT_Z_UP ? SKT_Z_UP : SKT_Y_UP;
    }
}

// A quarter turn about x, which takes the model's up axis to the other one.
static skt_status add_turned(skt_level *level, const skt_model *model, const skt_part *part,
                             float scale, const char *layer, skt_error *error) {
    skt_vec3 *corners = skt_alloc(part->index_count, sizeof *corners);
    uint32_t *indices = skt_alloc(part->index_count, sizeof *indices);
    skt_status status;
    if (corners && indices) {
        for (uint32_t i = 0; i < part->index_count; i++) {
            skt_vec3 v = model->vertices[model->indices[part->first_index + i]];
            corners[i] = model->up == SKT_Y_UP ? (skt_vec3){v.x, 0 - v.z, v.y}
                                               : (skt_vec3){v.x, v.z, 0 - v.y};
            indices[i] = i;
        }
        status =
            skt_level_add_scaled(level, corners, indices, part->index_count, scale, layer, error);
    } else {
        status = SKT_OUT_OF_MEMORY(error);
    }
    skt_free(corners);
    skt_free(indices);
    return status;
}

skt_status skt_level_add_part(skt_level *level, const skt_model *model, size_t index, float scale,
                              const char *layer, skt_error *error) {
    if (!level || !model) {
        return SKT_FAIL(error, SKT_INVALID, "%s must not be NULL", level ? "model" : "level");
    }
    if (index >= model->part_count) {
        return SKT_FAIL(error, SKT_INVALID, "part %zu is out of range: there are %zu", index,
                        (size_t)model->part_count);
    }
    SKT_TRY(skt_check_positive("scale", scale, error));
    const skt_part *part = &model->parts[index];
    if (model->has_up && model->up != skt_level_get_def(level).up) {
        return add_turned(level, model, part, scale, layer, error);
    }
    return skt_level_add_scaled(level, model->vertices, model->indices + part->first_index,
                                part->index_count, scale, layer, error);
}

bool skt_is_lfs_pointer(const void *bytes, size_t size) {
    size_t length = strlen(SKT_LFS_POINTER);
    return size >= length && memcmp(bytes, SKT_LFS_POINTER, length) == 0;
}
