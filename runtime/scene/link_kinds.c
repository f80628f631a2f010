#include "scene/link_kinds.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    LONGEST_KIND = 255
};

skt_status skt_find_link_kind(skt_names *kinds, const char **text, skt_link_kinds *bit,
                              skt_error *error) {
    if (!*text || !**text || strlen(*text) > LONGEST_KIND) {
        return SKT_FAIL(error, SKT_INVALID, "a kind of link must have a name, of at most %d bytes",
                        LONGEST_KIND);
    }
    skt_name name = skt_names_add(kinds, *text, SKT_MAX_LINK_KINDS);
    if (name == SKT_NO_NAME) {
        return kinds->count < SKT_MAX_LINK_KINDS
                   ? SKT_OUT_OF_MEMORY(error)
                   : SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d kinds of link",
                              SKT_MAX_LINK_KINDS);
    }
    *text = skt_names_text(kinds, name);
    *bit = (skt_link_kinds)1 << (name - 1);
    return SKT_OK;
}

skt_link_kinds skt_stream_link_kind(skt_stream *stream, skt_names *kinds, const char **text) {
    skt_link_kinds bit = 0;
    skt_stream_text(stream, text);
    if (*text) {
        skt_status status = skt_find_link_kind(kinds, text, &bit, NULL);
        stream->out_of_memory |= status == SKT_NO_MEMORY;
        skt_stream_expect(stream, status == SKT_OK, "the world cannot take its kinds of link");
        *text = status == SKT_OK ? *text : NULL;
    }
    return bit;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void skt_stream_link_kinds(skt_stream *stream, skt_names *kinds, skt_link_kinds *set) {
    const char *texts[SKT_MAX_LINK_KINDS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        if (*set >> i & 1U) {
            texts[count++] = kinds->texts[i];
        }
    }
    qsort((void *)texts, count, sizeof *texts, compare_texts);
    skt_stream_count(stream, &count, SKT_MAX_LINK_KINDS);
    for (uint32_t i = 0; i < count; i++) {
        *set |= skt_stream_link_kind(stream, kinds, &texts[i]);
    }
}
