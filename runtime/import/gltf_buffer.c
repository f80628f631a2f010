// Finds the bytes of buffers: in the GLB, in a data URI, or in a file beside the glTF file.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "import/gltf_reader.h"

enum {
    PATH_SIZE = 1024
};

// The specification advises readers to drop these from a URI, and spaces at either end.
#define BREAKS "\t\r\n"
#define BLANKS BREAKS " "

static bool is_escape(const char *at) {
    return at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
}

// Exporters also write names as they are, with a bare % or Windows' slashes.
static bool decode_uri(const char *uri, char path[PATH_SIZE]) {
    const char *end = uri + strlen(uri);
    while (end > uri && strchr(BLANKS, end[-1])) {
        end--;
    }
    size_t length = 0;
    for (const char *at = uri; at < end; at++) {
        at += strspn(at, BREAKS);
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

static skt_gltf_bytes read_file(skt_gltf_reader *in, const char *uri, size_t stated_size) {
    const skt_model_file *file = in->file;
    char path[PATH_SIZE];
    size_t room = SKT_MAX_FILE_BYTES - in->bytes_read;
    const void *bytes = NULL;
    size_t size = 0;
    if (!decode_uri(uri, path) || !confine(path)) {
        SKT_REFUSE(
            in->root,
            "its buffer \"%.80s\" is not a file in or below its own folder; export it as GLB", uri);
    } else if (stated_size > room) {
        SKT_PAST_LIMIT(in->root, "a level file and its buffers can be at most %d MB",
                       SKT_MAX_FILE_BYTES / SKT_MEGABYTE);
    } else if (!file->read_beside || !file->read_beside(path, &bytes, &size, file->user) ||
               !bytes) {
        SKT_REFUSE(in->root,
                   "cannot read its buffer \"%.80s\"; keep the two together, or export it as GLB",
                   path);
    } else if (skt_is_lfs_pointer(bytes, size)) {
        SKT_REFUSE(in->root, "its buffer \"%.80s\" is a Git LFS pointer; run `git lfs pull`", path);
    } else if (size < stated_size) {
        SKT_REFUSE(in->root, "its buffer %.80s is cut off: it has %zu of its %zu bytes", path, size,
                   stated_size);
    }
    in->bytes_read += size < room ? size : room;
    return (skt_gltf_bytes){bytes, size};
}

// The media type makes no difference.
static skt_gltf_bytes read_data_uri(skt_gltf_reader *in, skt_json buffer, const char *uri) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *marker = strstr(uri, ";base64,");
    if (!marker) {
        SKT_REFUSE(buffer, "has a data URI that holds no base64 data");
        return (skt_gltf_bytes){0};
    }
    uint8_t *bytes = skt_gltf_alloc(in, strlen(marker) / 4, 3);
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = marker + strlen(";base64,"); bytes && *at; at++) {
        const char *digit = strchr(DIGITS, *at);
        if (digit) {
            bits = (bits & 0xff) << 6 | (uint32_t)(digit - DIGITS);
            bit_count += 6;
        } else if (!strchr(BREAKS, *at)) {
            break;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (skt_gltf_bytes){bytes, size};
}

static skt_gltf_bytes read_buffer(skt_gltf_reader *in, skt_json buffer, bool is_first) {
    size_t stated_size = skt_json_whole(skt_json_get(buffer, "byteLength"));
    const char *uri = skt_json_string(skt_json_get(buffer, "uri"));
    uri += strspn(uri, BLANKS);
    skt_gltf_bytes found = in->binary_chunk;
    if (strncmp(uri, "data:", strlen("data:")) == 0) {
        found = read_data_uri(in, buffer, uri);
    } else if (uri[0] != '\0') {
        return read_file(in, uri, stated_size);
    } else if (!is_first || !found.start) {
        SKT_REFUSE(buffer, "has no data and no uri");
    }
    if (found.size < stated_size) {
        SKT_REFUSE(buffer, "is cut off: it has %zu of its %zu bytes", found.size, stated_size);
    }
    return found;
}

const uint8_t *skt_gltf_open_view(skt_gltf_reader *in, skt_json view) {
    size_t offset = skt_json_whole(skt_json_get(view, "byteOffset"));
    size_t size = skt_json_whole(skt_json_require(view, "byteLength"));
    skt_json index = skt_json_require(view, "buffer");
    skt_json json = skt_gltf_follow(in, index, "buffers");
    if (!json.value) {
        return NULL;
    }
    skt_gltf_bytes *buffer = &in->buffers[skt_json_whole(index)];
    if (!buffer->start) {
        *buffer = read_buffer(in, json, buffer == in->buffers);
    }
    if (offset + size > buffer->size) {
        SKT_REFUSE(view, "runs past the end of its buffer");
    }
    return skt_gltf_failed(in) ? NULL : buffer->start + offset;
}
