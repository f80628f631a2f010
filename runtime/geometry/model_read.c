// Works out what kind of file some bytes are, and hands them to its reader.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/obj.h"
#include "geometry/text.h"

enum {
    HEAD_SIZE = 512
};

typedef struct foreign_format {
    const char *start;  // what the file starts with
    const char *marker; // what its head also holds
    const char *advice;
} foreign_format;

#define EXPORT_AS_OBJ "; export the level as OBJ"

// The first match is taken.
static const foreign_format FOREIGN_FORMATS[] = {
    {"version https://git-lfs", "",
     "this is a Git LFS pointer, not the level itself; run `git lfs pull`"},
    {"glTF", "", "this is a binary glTF (GLB) file" EXPORT_AS_OBJ},
    {"{", "\"asset\"", "this is a glTF file" EXPORT_AS_OBJ},
    {"{", "\"accessors\"", "this is a glTF file" EXPORT_AS_OBJ},
    {"{", "", "this is JSON, such as glTF or a Tiled map" EXPORT_AS_OBJ},
    {"Kaydara FBX", "", "this is an FBX file" EXPORT_AS_OBJ},
    {"; FBX", "", "this is an FBX file" EXPORT_AS_OBJ},
    {"BLENDER", "", "this is a .blend file; in Blender, use File > Export > Wavefront (.obj)"},
    {"\x28\xb5\x2f\xfd", "", "this is a compressed file, perhaps a .blend" EXPORT_AS_OBJ},
    {"\x1f\x8b", "", "this is a compressed file, perhaps a .blend" EXPORT_AS_OBJ},
    {"PK\x03\x04", "", "this is a zip archive; unpack it first"},
    {"<", "<map",
     "this is a Tiled .tmx map; export it from Tiled as Lua and build the level from that"},
    {"<", "", "this is XML or a web page" EXPORT_AS_OBJ},
};

static const foreign_format *recognise(const char *bytes, size_t size) {
    char head[HEAD_SIZE + 1] = {0};
    memcpy(head, bytes, size < HEAD_SIZE ? size : HEAD_SIZE);
    const char *start = head + skt_byte_order_mark_size(bytes, size);
    start += strspn(start, " \t\r\n");
    for (size_t i = 0; i < SKT_COUNT_OF(FOREIGN_FORMATS); i++) {
        const foreign_format *format = &FOREIGN_FORMATS[i];
        if (strncmp(start, format->start, strlen(format->start)) == 0 &&
            strstr(start, format->marker)) {
            return format;
        }
    }
    return NULL;
}

static skt_status read_bytes(const char *bytes, size_t size, const char *name, skt_model *model,
                             skt_error *error) {
    const foreign_format *format = recognise(bytes, size);
    if (format) {
        return SKT_FAIL(error, SKT_BAD_DATA, "%s:1: %s", name, format->advice);
    }
    return skt_obj_read(bytes, size, name, model, error);
}

static skt_status read_any_encoding(const char *bytes, size_t size, const char *name,
                                    skt_model *model, skt_error *error) {
    if (!skt_is_utf16(bytes, size)) {
        return read_bytes(bytes, size, name, model, error);
    }
    size_t text_size;
    char *text = skt_utf16_to_utf8(bytes, size, &text_size);
    if (!text) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_status status = read_bytes(text, text_size, name, model, error);
    skt_free(text);
    return status;
}

// Keeps the end of a long path, so that a message has room for its cause.
static const char *shorten(const char *name) {
    const size_t longest = 160;
    size_t length = strlen(name);
    return length > longest ? skt_next_character(name + length - longest) : name;
}

skt_status skt_model_read(const void *bytes, size_t size, const char *name, skt_model **model,
                          skt_error *error) {
    if (!model || (!bytes && size > 0)) {
        return SKT_FAIL(error, SKT_INVALID, "%s must not be NULL", model ? "bytes" : "model");
    }
    *model = NULL;
    name = name ? shorten(name) : "level";
    if (size == 0) {
        return SKT_FAIL(error, SKT_BAD_DATA, "%s:1: the file is empty", name);
    }
    skt_model *result = skt_model_create();
    if (!result) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_status status = read_any_encoding(bytes, size, name, result, error);
    if (status != SKT_OK) {
        skt_model_destroy(result);
        return status;
    }
    *model = result;
    return SKT_OK;
}
