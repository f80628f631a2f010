// Reads other people's levels, where they lie beside the checkout.
#ifndef SKT_TESTS_NAV_LEVELS_H
#define SKT_TESTS_NAV_LEVELS_H

#include <stdio.h>

#include "nav_scene.h"

// NULL when the file is absent.
static inline skt_model *read_model(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", REAL_LEVELS, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("skipped: there is no %s\n", path);
        return NULL;
    }
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *bytes = skt_alloc(size, 1);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(bytes, size, 1, file), 1);
    fclose(file);

    skt_model *model = NULL;
    assert_int_equal(skt_model_read(bytes, size, name, &model, NULL), SKT_OK);
    skt_free(bytes);
    return model;
}

static inline scene open_level(const skt_model *model, float scale, skt_axis up) {
    scene s = open_scene();
    skt_level_def def = {up, 1};
    skt_level_release(s.level);
    assert_int_equal(skt_level_create(&def, &s.level, NULL), SKT_OK);
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        if (strncmp(part.material, "flags/", strlen("flags/")) != 0) {
            assert_int_equal(skt_level_add_part(s.level, model, i, scale, NULL, NULL), SKT_OK);
        }
    }
    return s;
}

#endif
