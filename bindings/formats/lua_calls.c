// The formats that maps are stored in, for Lua. A call on damaged data gives nil and the cause.
#include <math.h>

#include "formats/document.h"
#include "formats/layer_data.h"
#include "support/arguments.h"

static int push_failure(lua_State *L, const char *cause) {
    lua_pushnil(L);
    lua_pushstring(L, cause);
    return 2;
}

static const char *check_bytes(lua_State *L, size_t *size) {
    const char *bytes = bind_text(L, 1, "bytes");
    *size = lua_rawlen(L, 1);
    if (*size > SKT_MAX_FILE_BYTES) {
        bind_fail(L, "%zu bytes are too many", *size);
    }
    return bytes;
}

static void push_number(lua_State *L, double number) {
    if (fabs(number) <= 0x1p53 && number == (double)(int64_t)number) {
        bind_push_whole(L, (int64_t)number);
    } else {
        lua_pushnumber(L, number);
    }
}

static const document_token *push_value(lua_State *L, const char *text, const document_token *at);

// A null is left out as a field, and is `false` as an item.
// NOLINTNEXTLINE(misc-no-recursion): a document's depth is limited
static const document_token *push_table(lua_State *L, const char *text, const document_token *at) {
    const document_token *table = at++;
    luaL_checkstack(L, 4, NULL);
    lua_createtable(L, (int)(table->size - table->fields), (int)table->fields);
    int items = 0;
    for (uint32_t i = 0; i < table->size; i++) {
        if (at->kind != TOKEN_KEY) {
            at = push_value(L, text, at);
            lua_rawseti(L, -2, ++items);
        } else if (at[1].kind == TOKEN_NULL) {
            at += 2;
        } else {
            at = push_value(L, text, push_value(L, text, at));
            lua_rawset(L, -3);
        }
    }
    return at;
}

// Gives the token after the value.
// NOLINTNEXTLINE(misc-no-recursion)
static const document_token *push_value(lua_State *L, const char *text, const document_token *at) {
    if (at->kind == TOKEN_TABLE) {
        return push_table(L, text, at);
    }
    if (at->kind == TOKEN_NUMBER) {
        push_number(L, at->number);
    } else if (at->kind == TOKEN_KEY || at->kind == TOKEN_TEXT) {
        lua_pushlstring(L, text + at->start, at->size);
    } else {
        lua_pushboolean(L, at->kind == TOKEN_TRUE);
    }
    return at + 1;
}

static int parse(lua_State *L, parsed_document *(*parser)(const char *bytes, size_t size)) {
    size_t size;
    const char *bytes = check_bytes(L, &size);
    // In a handle, so that the collector frees the document if pushing it raises.
    parsed_document **owner = bind_new_handle(L, BIND_DOCUMENT);
    *owner = parser(bytes, size);
    int count = 1;
    if (!*owner || (*owner)->failure) {
        count = push_failure(L, *owner ? (*owner)->failure : "not enough memory");
    } else {
        push_value(L, (*owner)->text, (*owner)->tokens);
    }
    document_free(*owner);
    *owner = NULL;
    return count;
}

static int parse_json(lua_State *L) {
    return parse(L, document_from_json);
}

static int parse_xml(lua_State *L) {
    return parse(L, document_from_xml);
}

BIND_FINALIZER(document_gc, BIND_DOCUMENT, document_free)

static layer_buffer new_buffer(lua_State *L, size_t capacity) {
    return (layer_buffer){bind_scratch(L, capacity, 1), 0, capacity};
}

static const char *decode_array(lua_State *L, layer_buffer *cells) {
    const char *failure = NULL;
    size_t count = lua_rawlen(L, 1);
    for (size_t i = 0; i < count && !failure; i++) {
        bool is_number = bind_push_item(L, 1, (int)i + 1) == LUA_TNUMBER;
        failure = layer_append(cells, is_number ? lua_tonumber(L, -1) : NAN);
        lua_pop(L, 1);
    }
    return failure;
}

static const char *decode_text(lua_State *L, layer_buffer *cells) {
    static const char *const FORMATS[] = {"csv", "base64", "zlib", "gzip", "zstd", NULL};
    static layer_decoder *const DECODERS[] = {layer_from_csv, layer_from_base64,
                                              layer_from_zlib_or_gzip, layer_from_zlib_or_gzip,
                                              layer_from_zstd};
    layer_decoder *decode = DECODERS[bind_choice(L, "format", bind_text(L, 3, "format"), FORMATS)];
    size_t size;
    const uint8_t *text = (const uint8_t *)check_bytes(L, &size);
    if (decode == layer_from_csv || decode == layer_from_base64) {
        return decode(text, size, cells);
    }
    layer_buffer packed = new_buffer(L, size);
    const char *failure = layer_from_base64(text, size, &packed);
    return failure ? failure : decode(packed.bytes, packed.size, cells);
}

// decode_cells(data, most, format) gives four bytes a cell. `data` is an array, or else text.
static int decode_cells(lua_State *L) {
    size_t most = (size_t)bind_whole(L, 2, "most", 0, SKT_MAX_FILE_BYTES);
    lua_settop(L, 3);
    layer_buffer cells = new_buffer(L, most * BYTES_PER_CELL);
    const char *failure = lua_istable(L, 1) ? decode_array(L, &cells) : decode_text(L, &cells);
    if (failure) {
        return push_failure(L, failure);
    }
    lua_pushlstring(L, (const char *)cells.bytes, cells.size);
    return 1;
}

// translate_cells(cells, codes) gives the byte `codes[id]` for each of those cells. With an __index
// that fills `codes` in, Lua runs once for each distinct id.
static int translate_cells(lua_State *L) {
    size_t size;
    const uint8_t *cells = (const uint8_t *)check_bytes(L, &size);
    size_t count = size / BYTES_PER_CELL;
    uint8_t *codes = bind_scratch(L, count, 1);
    struct {
        uint32_t id;
        uint8_t code;
        bool is_set;
    } recent[256] = {{0}};
    for (size_t i = 0; i < count; i++) {
        uint32_t id = layer_cell(cells, i);
        uint8_t slot = (uint8_t)id;
        if (!recent[slot].is_set || recent[slot].id != id) {
            bind_push_whole(L, id);
            lua_gettable(L, 2);
            recent[slot].code = (uint8_t)lua_tointeger(L, -1);
            recent[slot].id = id;
            recent[slot].is_set = true;
            lua_pop(L, 1);
        }
        codes[i] = recent[slot].code;
    }
    lua_pushlstring(L, (const char *)codes, count);
    return 1;
}

const bind_function bind_formats_functions[] = {
    {BIND_MODULE, "parse_json", parse_json},     {BIND_MODULE, "parse_xml", parse_xml},
    {BIND_MODULE, "decode_cells", decode_cells}, {BIND_MODULE, "translate_cells", translate_cells},
    {BIND_DOCUMENT, "__gc", document_gc},        {0},
};
