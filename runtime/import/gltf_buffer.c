// Finds the bytes of buffers. One that is a file of its own is read only if a triangle needs it.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "import/gltf_reader.h"

enum {
    PATH_SIZE = 1024
};

static bool is_escape(const char *at) {
    return at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
}

// Exporters also write names as they are, with a bare % or Windows' slashes.
static bool decode_uri(const char *uri, char path[PATH_SIZE]) {
    size_t length = 0;
    for (const char *at = uri; *at; at++) {
        char c = *at;
        if (is_escape(at)) {
            c = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if ((unsigned char)c < ' ' || length + 1 == PATH_SIZE) {
            return false;
        }
        path[length++] = c == '\\' ? '/' : c;
    }
    path[length] = '\0';
    return true;
}

// Takes out each "." and "..", and gives false if the path leaves its folder.
static bool confine(char *path) {
    if (path[0] == '/' || strchr(path, ':')) {
        return false;
    }
    char *end = path;
    for (const char *step = path; *step; step += strspn(step, "/")) {
        size_t length = strcspn(step, "/");
        // Windows ignores the spaces and dots that end a name, so ".. " goes up too.
        if (strspn(step, ". ") < length) {
            if (end > path) {
                *end++ = '/';
            }
            memmove(end, step, length);
            end += length;
        } else if (length > 1) {
            if (end == path) {
                return false;
            }
            do {
                end--;
            } while (end > path && *end != '/');
        }
        step += length;
    }
    *end = '\0';
    return end > path;
}

static skt_status read_buffer_file(skt_gltf_reader *in, skt_gltf_buffer *buffer) {
    char path[PATH_SIZE];
    if (!decode_uri(buffer->uri, path) || !confine(path)) {
        return SKT_GLTF_REFUSE(in,
                               "its buffer \"%.80s\" is not a file in or below its own folder; "
                               "export it as GLB",
                               buffer->uri);
    }
    if (buffer->stated_size > SKT_MAX_FILE_BYTES - in->bytes_read) {
        return SKT_GLTF_PAST_LIMIT(in, "a level file and its buffers can be at most %d MB",
                                   SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    }
    const skt_model_file *file = in->file;
    const void *bytes = NULL;
    size_t size = 0;
    if (!file->read_beside || !file->read_beside(path, &bytes, &size, file->user) || !bytes) {
        return SKT_GLTF_REFUSE(
            in, "cannot read its buffer \"%.80s\"; keep the two together, or export it as GLB",
            path);
    }
    if (skt_is_lfs_pointer(bytes, size)) {
        return SKT_GLTF_REFUSE(in, "its buffer \"%.80s\" is a Git LFS pointer; run `git lfs pull`",
                               path);
    }
    size_t room = SKT_MAX_FILE_BYTES - in->bytes_read;
    in->bytes_read += size < room ? size : room;
    buffer->bytes = bytes;
    buffer->size = size;
    return SKT_OK;
}

static skt_status open_buffer(skt_gltf_reader *in, int index) {
    skt_gltf_buffer *buffer = &in->document->buffers[index];
    if (!buffer->bytes && buffer->uri[0] == '\0') {
        return SKT_GLTF_REFUSE(in, "buffers[%d] has no data and no uri", index);
    }
    if (!buffer->bytes) {
        SKT_TRY(read_buffer_file(in, buffer));
    }
    if (buffer->size < buffer->stated_size) {
        return SKT_GLTF_REFUSE(in, "buffers[%d]%s%.80s is cut off: it has %zu of its %zu bytes",
                               index, buffer->uri[0] ? " in " : "", buffer->uri, buffer->size,
                               buffer->stated_size);
    }
    return SKT_OK;
}

skt_status skt_gltf_open_view(skt_gltf_reader *in, int view, const uint8_t **bytes) {
    const skt_gltf_view *range = &in->document->views[view];
    const skt_gltf_buffer *buffer = &in->document->buffers[range->buffer];
    SKT_TRY(open_buffer(in, range->buffer));
    if (range->offset + range->size > buffer->size) {
        return SKT_GLTF_REFUSE(in, "bufferViews[%d] runs past the end of its buffer", view);
    }
    *bytes = buffer->bytes + range->offset;
    return SKT_OK;
}
