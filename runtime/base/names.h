// Gives each distinct string a small number, so that agents can hold teams and reasons cheaply.
#ifndef SKT_BASE_NAMES_H
#define SKT_BASE_NAMES_H

#include "skitter/base.h"

typedef uint16_t skt_name;
#define SKT_NO_NAME 0
#define SKT_MAX_NAMES 65535

typedef struct skt_names {
    char **texts; // name n is texts[n - 1]
    uint32_t count, capacity;
    skt_name *table;
    uint32_t table_size;
} skt_names;

// SKT_NO_NAME for NULL or "", and when a new name would pass `limit` or memory has run out.
skt_name skt_names_add(skt_names *names, const char *text, uint32_t limit);

// SKT_NO_NAME if the text, which may be NULL, has not been added.
skt_name skt_names_find(const skt_names *names, const char *text);

// NULL for SKT_NO_NAME.
const char *skt_names_text(const skt_names *names, skt_name name);

// The table's own copy of a text, which is added if need be. NULL where adding gives SKT_NO_NAME.
static inline const char *skt_names_keep(skt_names *names, const char *text) {
    return skt_names_text(names, skt_names_add(names, text, SKT_MAX_NAMES));
}

void skt_names_free(skt_names *names);

// A copy to free with skt_free, or NULL when memory has run out.
char *skt_copy_text(const char *text);

#endif
