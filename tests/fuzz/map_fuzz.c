// The formats of 2D maps. The first byte chooses JSON, XML, CSV, base64, zlib or zstd.
#include <stdlib.h>

#include "formats/document.h"
#include "formats/layer_data.h"
#include "harness.h"

// Walks a value as the binding does, and gives the token after it.
// NOLINTNEXTLINE(misc-no-recursion)
static const document_token *walk(const char *text, const document_token *at, int depth) {
    const document_token *token = at++;
    FUZZ_REQUIRE(depth <= DOCUMENT_MAX_DEPTH);
    if (token->kind == TOKEN_TABLE) {
        uint32_t fields = 0;
        for (uint32_t i = 0; i < token->size; i++) {
            if (at->kind == TOKEN_KEY) {
                fields++;
                at = walk(text, at, depth);
            }
            FUZZ_REQUIRE(at->kind != TOKEN_KEY);
            at = walk(text, at, depth + 1);
        }
        FUZZ_REQUIRE(fields == token->fields);
    } else if ((token->kind == TOKEN_KEY || token->kind == TOKEN_TEXT) && token->size > 0) {
        // Both parsers give whole characters of UTF-8.
        FUZZ_REQUIRE((uint8_t)text[token->start + token->size - 1] < 0xc0);
    }
    return at;
}

static void check_document(parsed_document *document) {
    FUZZ_REQUIRE(document);
    if (!document->failure) {
        walk(document->text, document->tokens, 0);
        fuzz_accepted++;
    }
    document_free(document);
}

// Into a block of the exact size, so that a sanitiser sees any write past its end.
static layer_buffer decode(layer_decoder *decoder, const uint8_t *data, size_t size, bool *is_ok) {
    layer_buffer out = {malloc(2048), 0, 2048};
    FUZZ_REQUIRE(out.bytes);
    *is_ok = !decoder(data, size, &out);
    FUZZ_REQUIRE(out.size <= out.capacity);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    int format = *data++ % 6;
    size--;
    if (format < 2) {
        check_document((format ? document_from_xml : document_from_json)((const char *)data, size));
        return 0;
    }
    bool is_ok;
    layer_buffer out = decode(format == 2 ? layer_from_csv : layer_from_base64, data, size, &is_ok);
    if (is_ok && format > 3) {
        layer_decoder *unpack = format == 4 ? layer_from_zlib_or_gzip : layer_from_zstd;
        free(decode(unpack, out.bytes, out.size, &is_ok).bytes);
    }
    free(out.bytes);
    fuzz_accepted += is_ok;
    return 0;
}
