// GLB; or glTF, then a zero byte, then the content of every file that it names. In the second form
// the text can grow and shrink with no length to keep right.
#include <string.h>

#include "harness.h"

typedef struct buffer {
    const uint8_t *bytes;
    size_t size;
} buffer;

static bool read_beside(const char *path, const void **bytes, size_t *size, void *user) {
    FUZZ_REQUIRE(path[0] != '/' && !strpbrk(path, ":\\"));
    FUZZ_REQUIRE(strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
    const buffer *beside = user;
    *bytes = beside->bytes;
    *size = beside->size;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *end = size > 0 && data[0] == '{' ? memchr(data, 0, size) : NULL;
    size_t text_size = end ? (size_t)(end - data) : size;
    buffer beside = end ? (buffer){end + 1, size - text_size - 1} : (buffer){0};
    fuzz_level_file(&(skt_model_file){
        .bytes = data, .size = text_size, .read_beside = read_beside, .user = &beside});
    return 0;
}
