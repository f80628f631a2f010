// JSON and XML as a flat list of tokens. No call throws, and none calls Lua, whose errors must not
// unwind through a parser.
#ifndef BIND_DOCUMENT_H
#define BIND_DOCUMENT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    DOCUMENT_MAX_DEPTH = 200,
    DOCUMENT_MAX_TABLES = 4000000,
    DOCUMENT_MAX_TOKENS = 32000000,
};

typedef enum token_kind {
    TOKEN_TABLE, // what it holds follows: fields, each a key and a value, and items with no key
    TOKEN_KEY,
    TOKEN_TEXT,
    TOKEN_NUMBER,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_NULL,
} token_kind;

typedef struct document_token {
    token_kind kind;
    uint32_t size; // the bytes of a key or a text; the fields and items of a table
    union {
        double number;
        size_t start;    // in the document's text
        uint32_t fields; // of a table
    };
} document_token;

typedef struct parsed_document {
    const char *failure; // or NULL
    const document_token *tokens;
    const char *text;
} parsed_document;

// These give NULL if memory ran out.
parsed_document *document_from_json(const char *bytes, size_t size);

// An element is a table of its children, with the fields "tag", "attributes", and for one that has
// no children, "text".
parsed_document *document_from_xml(const char *bytes, size_t size);

void document_free(parsed_document *document);

#ifdef __cplusplus
}
#endif

#endif
