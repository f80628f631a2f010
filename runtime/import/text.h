// Encodings and numbers in text files, whatever the process's locale.
#ifndef SKT_IMPORT_TEXT_H
#define SKT_IMPORT_TEXT_H

#include "skitter/base.h"

// 3 when the bytes start with UTF-8's mark, otherwise 0.
static inline size_t skt_byte_order_mark_size(const char *bytes, size_t size) {
    return size >= 3 && bytes[0] == '\xef' && bytes[1] == '\xbb' && bytes[2] == '\xbf' ? 3 : 0;
}

// Steps over what is left of a UTF-8 character, in a string that ends in NUL.
const char *skt_next_character(const char *text);

bool skt_is_utf16(const char *bytes, size_t size);

// NULL when memory runs out; otherwise the caller frees it.
char *skt_utf16_to_utf8(const char *bytes, size_t size, size_t *result_size);

// These read a number from `at`, and give where it ends, or NULL when there is none. A comma may
// stand for the decimal point. An integer too large for its type comes out as a very large one.
const char *skt_parse_real(const char *at, const char *end, double *value);
const char *skt_parse_integer(const char *at, const char *end, int64_t *value);

#endif
