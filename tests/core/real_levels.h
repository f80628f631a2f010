// Reads other people's levels, where they lie beside the checkout. Include it after cmocka.h.
#ifndef SKT_TESTS_REAL_LEVELS_H
#define SKT_TESTS_REAL_LEVELS_H

#include <stdio.h>
#include <stdlib.h>

#include "skitter/level.h"

// If the file is absent, the test fails in CI, and is skipped elsewhere.
static inline skt_model *read_model(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", REAL_LEVELS, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        const char *ci = getenv("CI");
        if (ci && *ci) {
            fail_msg("CI needs the real levels, and there is no %s", path);
        }
        print_message("skipped: there is no %s\n", path);
        skip();
        abort(); // cmocka has jumped out of the test by now
    }
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *bytes = malloc(size);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(bytes, size, 1, file), 1);
    fclose(file);

    skt_model *model = NULL;
    assert_int_equal(skt_model_read(bytes, size, name, &model, NULL), SKT_OK);
    free(bytes);
    return model;
}

#endif
