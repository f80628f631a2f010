// Works out what kind of file some bytes are, and hands them to its reader.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "import/gltf.h"
#include "import/obj.h"
#include "import/text.h"

enum {
    HEAD_SIZE = 512
};

typedef struct foreign_format {
    const char *start;  // what the file starts with
    const char *marker; // what its head also holds
    const char *advice;
} foreign_format;

#define EXPORT_INSTEAD "; export the level as glTF, GLB or OBJ"

// The first match is taken.
static const foreign_format FOREIGN_FORMATS[] = {
    {SKT_LFS_POINTER, "", "this is a Git LFS pointer, not the level itself; run `git lfs pull`"},
    {"Kaydara FBX", "", "this is an FBX file" EXPORT_INSTEAD},
    {"; FBX", "", "this is an FBX file" EXPORT_INSTEAD},
    {"BLENDER", "", "this is a .blend file; in Blender, use File > Export > glTF 2.0"},
    {"\x28\xb5\x2f\xfd", "", "this is a compressed file, perhaps a .blend" EXPORT_INSTEAD},
    {"\x1f\x8b", "", "this is a compressed file, perhaps a .blend" EXPORT_INSTEAD},
    {"PK\x03\x04", "", "this is a zip archive; unpack it first"},
    {"DRACO", "", "this is a Draco file" EXPORT_INSTEAD},
    {"ply", "format ", "this is a PLY file" EXPORT_INSTEAD},
    {"solid", "facet", "this is an STL file" EXPORT_INSTEAD},
    {"#usda", "", "this is a USD file" EXPORT_INSTEAD},
    {"PXR-USDC", "", "this is a USD file" EXPORT_INSTEAD},
    {"", "\"classname\" \"worldspawn\"", "this is a .map file" EXPORT_INSTEAD},
    {"", "\"asset\"", "this looks like glTF, but something comes before its JSON"},
    {"", "newmtl ", "this is a .mtl file, which holds only materials; load the .obj beside it"},
    {"return", "tiledversion", SKT_TILED_ADVICE},
    {"<", "<map", SKT_TILED_ADVICE},
    {"<", "<COLLADA", "this is a COLLADA file" EXPORT_INSTEAD},
    {"<", "", "this is XML or a web page" EXPORT_INSTEAD},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const foreign_format *recognise(const char *head) {
    for (size_t i = 0; i < SKT_COUNT_OF(FOREIGN_FORMATS); i++) {
        const foreign_format *format = &FOREIGN_FORMATS[i];
        if (starts_with(head, format->start) && strstr(head, format->marker)) {
            return format;
        }
    }
    return NULL;
}

static skt_status read_bytes(const skt_model_file *file, skt_model *model, skt_error *error) {
    char first_bytes[HEAD_SIZE + 1] = {0};
    memcpy(first_bytes, file->bytes, file->size < HEAD_SIZE ? file->size : HEAD_SIZE);
    const char *head = first_bytes + skt_byte_order_mark_size(file->bytes, file->size);
    head += strspn(head, " \t\r\n");
    if (starts_with(head, "glTF") || starts_with(head, "{")) {
        return skt_gltf_read(file, model, error);
    }
    // Only a file that is not OBJ can be something else.
    skt_status status = skt_obj_read(file->bytes, file->size, file->name, model, error);
    bool is_not_obj = status == SKT_BAD_DATA && model->vertex_count == 0;
    const foreign_format *format = is_not_obj ? recognise(head) : NULL;
    if (format) {
        return SKT_FAIL(error, SKT_BAD_DATA, "%s:1: %s", file->name, format->advice);
    }
    return status;
}

static skt_status check_size(const skt_model_file *file, skt_error *error) {
    if (file->size == 0) {
        return SKT_FAIL(error, SKT_BAD_DATA, "%s:1: the file is empty", file->name);
    }
    if (file->size > SKT_MAX_FILE_BYTES) {
        return SKT_FAIL(error, SKT_LIMIT, "%s: a level file can be at most %d MB", file->name,
                        SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    }
    return SKT_OK;
}

static skt_status read_any_encoding(skt_model_file file, skt_model *model, skt_error *error) {
    if (!skt_is_utf16(file.bytes, file.size)) {
        return read_bytes(&file, model, error);
    }
    char *text = skt_utf16_to_utf8(file.bytes, file.size, &file.size);
    if (!text) {
        return SKT_OUT_OF_MEMORY(error);
    }
    file.bytes = text;
    skt_status status = check_size(&file, error);
    if (status == SKT_OK) {
        status = read_bytes(&file, model, error);
    }
    skt_free(text);
    return status;
}

// Keeps the end of a long path, so that a message has room for its cause.
static const char *shorten(const char *name) {
    const size_t longest = 120;
    size_t length = strlen(name);
    return length > longest ? skt_next_character(name + length - longest) : name;
}

skt_status skt_model_read_file(const skt_model_file *file, skt_model **model, skt_error *error) {
    if (!file || !model) {
        return SKT_FAIL(error, SKT_INVALID, "%s must not be NULL", file ? "model" : "file");
    }
    *model = NULL;
    if (!file->bytes && file->size > 0) {
        return SKT_FAIL(error, SKT_INVALID, "bytes must not be NULL");
    }
    skt_model_file named = *file;
    named.name = file->name ? shorten(file->name) : "level";
    SKT_TRY(check_size(&named, error));
    skt_model *result = skt_model_create();
    if (!result) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_status status = read_any_encoding(named, result, error);
    if (status != SKT_OK) {
        skt_model_destroy(result);
        return status;
    }
    *model = result;
    return SKT_OK;
}

skt_status skt_model_read(const void *bytes, size_t size, const char *name, skt_model **model,
                          skt_error *error) {
    const skt_model_file file = {.bytes = bytes, .size = size, .name = name};
    return skt_model_read_file(&file, model, error);
}
