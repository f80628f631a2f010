// Makes scenes of other people's levels.
#ifndef SKT_TESTS_NAV_LEVELS_H
#define SKT_TESTS_NAV_LEVELS_H

#include "nav_scene.h"
#include "real_levels.h"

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
