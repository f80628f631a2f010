// Reads values out of JSON, and checks the type of each as it is read.
//
// Only the first failure is kept. After it every value is absent and every array empty, so loops
// end by themselves and a caller needs to look at the status only before it trusts a number.
#ifndef SKT_IMPORT_JSON_H
#define SKT_IMPORT_JSON_H

#include "base/error.h"
#include "base/linkage.h"

enum {
    SKT_JSON_MAX_DEPTH = 256,
    SKT_JSON_MAX_OBJECTS = 2000000,
    SKT_JSON_MAX_VALUES = 16000000,
};

typedef struct skt_json_file {
    const char *name;
    skt_error *error;
    skt_status status;
    void *root;
} skt_json_file;

typedef struct skt_json {
    skt_json_file *file;
    const void *value; // NULL if it is absent
} skt_json;

// Gives the root object, which lasts until the file is closed.
SKT_C_LINKAGE skt_json skt_json_parse(skt_json_file *file, const char *text, size_t size);
SKT_C_LINKAGE void skt_json_close(skt_json_file *file);

// The message starts with the file's name and the path to `subject`, such as nodes[0].scale.
SKT_C_LINKAGE void skt_json_fail(skt_json subject, skt_status status, const char *format, ...)
    SKT_PRINTF(3);
#define SKT_REFUSE(subject, ...) skt_json_fail(subject, SKT_BAD_DATA, __VA_ARGS__)
#define SKT_PAST_LIMIT(subject, ...) skt_json_fail(subject, SKT_LIMIT, __VA_ARGS__)

// A member that is null counts as absent, and so does any member of an absent object.
SKT_C_LINKAGE skt_json skt_json_get(skt_json object, const char *key);
SKT_C_LINKAGE skt_json skt_json_require(skt_json object, const char *key);

SKT_C_LINKAGE size_t skt_json_length(skt_json array);
SKT_C_LINKAGE skt_json skt_json_item(skt_json array, size_t index);

// An absent value reads as "", false or 0. Whole numbers are below 2^31.
SKT_C_LINKAGE bool skt_json_is_string(skt_json value);
SKT_C_LINKAGE const char *skt_json_string(skt_json value);
SKT_C_LINKAGE bool skt_json_boolean(skt_json value);
SKT_C_LINKAGE double skt_json_number(skt_json value);
SKT_C_LINKAGE size_t skt_json_whole(skt_json value);

#endif
