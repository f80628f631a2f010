#include <math.h>
#include <string.h>

#include "serialize/values.h"

typedef struct decoder {
    lua_State *L;
    const uint8_t *unread;
    size_t size;
    bool damaged;
    int resolver, objects, later; // stack slots
    int object_count, later_count;
} decoder;

// NULL past the end.
static const uint8_t *take_bytes(decoder *self, size_t size) {
    self->damaged |= size > self->size;
    if (self->damaged) {
        return NULL;
    }
    self->unread += size;
    self->size -= size;
    return self->unread - size;
}

static uint64_t take(decoder *self, size_t width) {
    const uint8_t *bytes = take_bytes(self, width);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < width; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static float take_float(decoder *self) {
    uint32_t bits = (uint32_t)take(self, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void push_number(decoder *self) {
    uint64_t bits = take(self, sizeof bits);
    double number;
    memcpy(&number, &bits, sizeof number);

    // LuaJIT keeps its pointers in the other NaNs.
    lua_pushnumber(self->L, isnan(number) ? NAN : number);
}

static void remember_object(decoder *self) {
    lua_pushvalue(self->L, -1);
    lua_rawseti(self->L, self->objects, ++self->object_count);
}

static bool push_entity(decoder *self, const char *kind) {
    lua_State *L = self->L;
    int64_t id = (int32_t)(uint32_t)take(self, sizeof(int32_t));
    lua_pushvalue(L, self->resolver);
    lua_pushinteger(L, (lua_Integer)(id < 0 ? -id : id));
    lua_pushstring(L, kind);
    lua_pushboolean(L, id > 0);
    lua_call(L, 3, 1);
    return id != 0;
}

static bool push_spline(decoder *self) {
    lua_State *L = self->L;
    bool closed = take(self, 1) != 0;
    size_t count = (size_t)take(self, sizeof(uint32_t));
    if (count > self->size / sizeof(skt_vec3)) {
        return false;
    }
    skt_vec3 *controls = bind_scratch(L, count, sizeof *controls);
    for (size_t i = 0; i < count; i++) {
        controls[i].x = take_float(self);
        controls[i].y = take_float(self);
        controls[i].z = take_float(self);
    }
    skt_error error;
    skt_spline **spline = bind_new_handle(L, BIND_SPLINE);
    skt_status status = skt_spline_from_controls(controls, count, closed, spline, &error);
    if (status == SKT_NO_MEMORY) {
        bind_require(L, status, &error);
    }
    lua_remove(L, -2);
    remember_object(self);
    return status == SKT_OK;
}

static bool push_ghost(decoder *self) {
    size_t size = (size_t)take(self, sizeof(uint32_t));
    const uint8_t *bytes = take_bytes(self, size);
    if (!bytes) {
        return false;
    }
    skt_error error;
    skt_status status = skt_ghost_decode(bytes, size, bind_new_handle(self->L, BIND_GHOST), &error);
    if (status == SKT_NO_MEMORY) {
        bind_require(self->L, status, &error);
    }
    remember_object(self);
    return status == SKT_OK;
}

static bool push_value(decoder *self, bind_tag tag, int depth);

static bool push_fixture(decoder *self) {
    lua_pushvalue(self->L, self->resolver);
    bool is_sound = take(self, 1) == TAG_INTEGER && push_value(self, TAG_INTEGER, 0) &&
                    take(self, 1) == TAG_STRING && push_value(self, TAG_STRING, 0);
    bind_tag name = take(self, 1);
    if (!is_sound || (name != TAG_STRING && name != TAG_FALSE) || !push_value(self, name, 0)) {
        return false;
    }
    lua_call(self->L, 3, 1);
    return !lua_isnil(self->L, -1);
}

static void push_empty_table(decoder *self, bind_tag tag) {
    luaL_checkstack(self->L, LUA_MINSTACK, "saved data");
    lua_newtable(self->L);
    remember_object(self);
    if (tag != TAG_TABLE) {
        bind_set_type(self->L, tag == TAG_VEC ? BIND_VEC : BIND_QUAT);
    }
}

// Fills the table on top of the stack.
static bool take_pairs(decoder *self, int depth) {
    lua_State *L = self->L;
    for (bind_tag key = take(self, 1); key != TAG_END; key = take(self, 1)) {
        if (!push_value(self, key, depth + 1) || !lua_rawequal(L, -1, -1) ||
            !push_value(self, take(self, 1), depth + 1)) {
            return false;
        }
        lua_rawset(L, -3);
    }
    return true;
}

static bool push_later_table(decoder *self) {
    bind_tag tag = take(self, 1);
    push_empty_table(self, tag);
    lua_pushvalue(self->L, -1);
    lua_rawseti(self->L, self->later, ++self->later_count);
    return tag == TAG_TABLE || tag == TAG_VEC || tag == TAG_QUAT;
}

static bool push_value(decoder *self, bind_tag tag, int depth) {
    lua_State *L = self->L;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE:
        lua_pushboolean(L, tag == TAG_TRUE);
        return true;
    case TAG_INTEGER:
        bind_push_whole(L, (int64_t)take(self, sizeof(int64_t)));
        return true;
    case TAG_NUMBER:
        push_number(self);
        return true;
    case TAG_STRING: {
        size_t length = (size_t)take(self, sizeof(uint32_t));
        const uint8_t *text = take_bytes(self, length);
        lua_pushlstring(L, text ? (const char *)text : "", text ? length : 0);
        return true;
    }
    case TAG_TABLE:
    case TAG_VEC:
    case TAG_QUAT:
        push_empty_table(self, tag);
        return depth < BIND_DEEPEST_DATA && take_pairs(self, depth);
    case TAG_LATER:
        return push_later_table(self);
    case TAG_AGENT:
    case TAG_TARGET:
        return push_entity(self, tag == TAG_AGENT ? "agent" : "target");
    case TAG_FIXTURE:
        return push_fixture(self);
    case TAG_SPLINE:
        return push_spline(self);
    case TAG_GHOST:
        return push_ghost(self);
    case TAG_AGAIN:
        lua_rawgeti(L, self->objects, (int)(take(self, sizeof(uint32_t)) & INT32_MAX));
        return !lua_isnil(L, -1);
    default:
        return false;
    }
}

bool bind_decode(lua_State *L, const void *bytes, size_t size, int resolver) {
    decoder self = {.L = L, .unread = bytes, .size = size, .resolver = resolver};
    lua_newtable(L);
    self.objects = lua_gettop(L);
    lua_newtable(L);
    self.later = lua_gettop(L);

    bool is_sound = push_value(&self, take(&self, 1), 0);
    for (int i = 1; is_sound && i <= self.later_count; i++) {
        lua_rawgeti(L, self.later, i);
        is_sound = take_pairs(&self, 0);
        lua_pop(L, 1);
    }
    return is_sound && !self.damaged && self.size == 0;
}
