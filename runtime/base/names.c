#include "base/names.h"

#include "base/digest.h"
#include "base/memory.h"

enum {
    FIRST_TABLE_SIZE = 128
};

char *skt_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = skt_alloc(size, 1);
    if (copy) {
        memcpy(copy, text, size);
    }
    return copy;
}

// The cell that holds `text`, or the empty one where it belongs.
static skt_name *cell_for(const skt_names *names, const char *text) {
    uint32_t mask = names->table_size - 1;
    uint32_t at = (uint32_t)skt_digest_text(SKT_EMPTY_DIGEST, text) & mask;
    while (names->table[at] && strcmp(names->texts[names->table[at] - 1], text) != 0) {
        at = (at + 1) & mask;
    }
    return &names->table[at];
}

static bool grow_table(skt_names *names) {
    uint32_t size = names->table_size ? names->table_size * 2 : FIRST_TABLE_SIZE;
    skt_name *table = skt_alloc(size, sizeof *table);
    if (!table) {
        return false;
    }
    skt_free(names->table);
    names->table = table;
    names->table_size = size;
    for (uint32_t i = 0; i < names->count; i++) {
        *cell_for(names, names->texts[i]) = (skt_name)(i + 1);
    }
    return true;
}

skt_name skt_names_find(const skt_names *names, const char *text) {
    return text && names->table ? *cell_for(names, text) : SKT_NO_NAME;
}

skt_name skt_names_add(skt_names *names, const char *text, uint32_t limit) {
    if (!text || !*text) {
        return SKT_NO_NAME;
    }
    skt_name known = skt_names_find(names, text);
    if (known || names->count >= limit) {
        return known;
    }

    bool has_room = names->table && names->count * 2 < names->table_size;
    if (!SKT_RESERVE(names->texts, names->capacity, names->count + 1) ||
        !(has_room || grow_table(names))) {
        return SKT_NO_NAME;
    }
    char *copy = skt_copy_text(text);
    if (!copy) {
        return SKT_NO_NAME;
    }
    names->texts[names->count++] = copy;
    *cell_for(names, text) = (skt_name)names->count;
    return (skt_name)names->count;
}

const char *skt_names_text(const skt_names *names, skt_name name) {
    return name == SKT_NO_NAME ? NULL : names->texts[name - 1];
}

void skt_names_free(skt_names *names) {
    for (uint32_t i = 0; i < names->count; i++) {
        skt_free(names->texts[i]);
    }
    skt_free(names->texts);
    skt_free(names->table);
    *names = (skt_names){0};
}
