// Reads vertices in one pass and faces in a second, since a face may come before its vertices.
#include "import/obj.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "import/polygon.h"
#include "import/text.h"

enum {
    LONGEST_QUOTE = 32,
    MOST_VERTICES = 3 * SKT_MAX_TRIANGLES,
    MOST_CORNERS = 1000000,
};

static const double LARGEST_COORDINATE = 1e30;

typedef struct word {
    const char *start, *end;
} word;

typedef struct reader {
    const char *at, *end;
    size_t line;
    const char *name;
    skt_model *model;
    skt_error *error;

    uint32_t vertices_passed;
    bool refers_ahead; // some face has used a vertex that comes after it
    skt_corner *corners;
    uint32_t corner_capacity;
} reader;

typedef skt_status statement_reader(reader *in, word keyword);

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_blank(char c) {
    return (unsigned char)c <= ' ' && !is_line_end(c);
}

static void skip_to_line_end(reader *in) {
    const char *at = in->at;
    while (at < in->end && !is_line_end(*at)) {
        at++;
    }
    in->at = at;
}

static void next_line(reader *in) {
    skip_to_line_end(in);
    if (in->at < in->end && *in->at++ == '\r' && in->at < in->end && *in->at == '\n') {
        in->at++;
    }
    if (in->at < in->end) {
        in->line++;
    }
}

// Whether a backslash here joins the next line to this one.
static bool is_continuation(const char *at, const char *end) {
    if (*at != '\\') {
        return false;
    }
    do {
        at++;
    } while (at < end && is_blank(*at));
    return at == end || is_line_end(*at);
}

static void skip_blanks(reader *in) {
    while (in->at < in->end) {
        if (is_blank(*in->at)) {
            in->at++;
        } else if (is_continuation(in->at, in->end)) {
            next_line(in);
        } else {
            return;
        }
    }
}

// Gives false at the end of the statement.
static bool next_word(reader *in, word *found) {
    skip_blanks(in);
    const char *at = in->at;
    while (at < in->end && (unsigned char)*at > ' ' && *at != '#' &&
           !is_continuation(at, in->end)) {
        at++;
    }
    *found = (word){in->at, at};
    in->at = at;
    return found->end > found->start;
}

static bool word_starts_with(word found, const char *text) {
    size_t length = strlen(text);
    return (size_t)(found.end - found.start) >= length && memcmp(found.start, text, length) == 0;
}

static bool word_is(word found, const char *text) {
    return (size_t)(found.end - found.start) == strlen(text) && word_starts_with(found, text);
}

static int quoted_length(word found) {
    return found.end - found.start < LONGEST_QUOTE ? (int)(found.end - found.start) : LONGEST_QUOTE;
}

// Whether the reader is on a last line that nothing ends.
static bool on_unfinished_line(const reader *in) {
    reader ahead = *in;
    skip_to_line_end(&ahead);
    return ahead.at == ahead.end;
}

SKT_PRINTF(3) static void describe(const reader *in, skt_status status, const char *format, ...) {
    char cause[sizeof in->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bool may_be_cut = status == SKT_BAD_DATA && on_unfinished_line(in);
    skt_describe(in->error, status, "%s:%zu: %s%s", in->name, in->line, cause,
                 may_be_cut ? "; the file may be cut off" : "");
}

#define REFUSE(in, ...) (describe(in, SKT_BAD_DATA, __VA_ARGS__), SKT_BAD_DATA)
#define PAST_LIMIT(in, ...) (describe(in, SKT_LIMIT, __VA_ARGS__), SKT_LIMIT)

// C libraries write these in many ways: nan, -nan(ind), Infinity, 1.#QNAN, -1.#IND.
static bool spells_non_finite(const reader *in, word found) {
    if (found.end < in->end && *found.end == '#' && found.end[-1] == '.') {
        return true;
    }
    const char *at = found.start + (*found.start == '-' || *found.start == '+');
    char lower[4] = {0};
    for (int i = 0; i < 3 && at + i < found.end; i++) {
        lower[i] = (char)(at[i] | ('a' - 'A'));
    }
    return strcmp(lower, "nan") == 0 || strcmp(lower, "inf") == 0;
}

static skt_status read_coordinate(reader *in, int axis, float *coordinate) {
    word found;
    if (!next_word(in, &found)) {
        return REFUSE(in, "a vertex needs 3 coordinates, but this has %d", axis);
    }
    double value = 0;
    bool is_number = skt_parse_real(found.start, found.end, &value) == found.end;
    if ((!is_number || found.end[-1] == '.') && spells_non_finite(in, found)) {
        return REFUSE(in, "a vertex's %c is NaN or infinite", "xyz"[axis]);
    }
    if (!is_number) {
        return REFUSE(in, "\"%.*s\" is not a number", quoted_length(found), found.start);
    }
    if (fabs(value) > LARGEST_COORDINATE) {
        return REFUSE(in, "%.*s is too large for a coordinate", quoted_length(found), found.start);
    }
    *coordinate = (float)value;
    return SKT_OK;
}

// Statements that are not known are passed over, but these would change the level unseen.
static skt_status check_other_statement(reader *in, word keyword) {
    if (word_starts_with(keyword, "<<<<<<<") || word_starts_with(keyword, ">>>>>>>")) {
        return REFUSE(in, "this marks a merge conflict; resolve it, or export the level again");
    }
    if (word_is(keyword, "V") || word_is(keyword, "F")) {
        return REFUSE(in, "\"%c\" must be in lower case", *keyword.start);
    }
    word rest = {keyword.start + 1, keyword.end};
    bool is_geometry = *keyword.start == 'v' || *keyword.start == 'f';
    if (is_geometry && (word_starts_with(rest, "\xc2\xa0") || word_starts_with(rest, "\xa0"))) {
        return REFUSE(in, "a no-break space follows \"%c\"; use a plain one", *keyword.start);
    }
    return SKT_OK;
}

// Anything after the coordinates is a weight or a colour.
static skt_status read_vertices(reader *in, word keyword) {
    if (!word_is(keyword, "v")) {
        return check_other_statement(in, keyword);
    }
    if (in->model->vertex_count == MOST_VERTICES) {
        return PAST_LIMIT(in, "an OBJ file can have at most %d vertices", MOST_VERTICES);
    }
    skt_vec3 vertex;
    SKT_TRY(read_coordinate(in, 0, &vertex.x));
    SKT_TRY(read_coordinate(in, 1, &vertex.y));
    SKT_TRY(read_coordinate(in, 2, &vertex.z));
    return skt_model_add_vertex(in->model, vertex) ? SKT_OK : SKT_OUT_OF_MEMORY(in->error);
}

// A corner is v, v/vt, v//vn or v/vt/vn, of which only v matters.
static skt_status read_corner(reader *in, word found, uint32_t *vertex) {
    int64_t index;
    const char *after = skt_parse_integer(found.start, found.end, &index);
    if (!after || (after < found.end && *after != '/')) {
        return REFUSE(in, "\"%.*s\" is not a vertex index", quoted_length(found), found.start);
    }
    if (index == 0) {
        return REFUSE(in, "vertex index 0 is out of range: indices start at 1");
    }
    uint32_t available = index < 0 ? in->vertices_passed : in->model->vertex_count;
    int64_t position = index < 0 ? available + index : index - 1;
    if (position < 0 || position >= available) {
        return REFUSE(in, "vertex index %.*s is out of range: there are %zu vertices",
                      quoted_length((word){found.start, after}), found.start, (size_t)available);
    }
    *vertex = (uint32_t)position;
    in->refers_ahead = in->refers_ahead || *vertex >= in->vertices_passed;
    return SKT_OK;
}

// The number of indices in a corner such as 1/2/3.
static int count_indices(word corner) {
    int count = 1;
    for (const char *at = corner.start; at + 1 < corner.end; at++) {
        count += at[0] == '/' && at[1] != '/';
    }
    return count;
}

static skt_status read_face(reader *in) {
    uint32_t count = 0;
    word previous = {0};
    for (word found; next_word(in, &found); previous = found) {
        if (found.end == in->end && count > 0 && count_indices(found) < count_indices(previous)) {
            return REFUSE(in, "the last corner of this face is incomplete");
        }
        if (count == MOST_CORNERS) {
            return PAST_LIMIT(in, "a face can have at most %d corners", MOST_CORNERS);
        }
        if (!SKT_RESERVE(in->corners, in->corner_capacity, count + 1)) {
            return SKT_OUT_OF_MEMORY(in->error);
        }
        SKT_TRY(read_corner(in, found, &in->corners[count++].vertex));
    }
    if (count < 3) {
        return REFUSE(in, "a face needs 3 or more corners, but this has %zu", (size_t)count);
    }
    if (in->model->index_count / 3 + count - 2 > SKT_MAX_TRIANGLES) {
        return PAST_LIMIT(in, "a level file can have at most %d triangles", SKT_MAX_TRIANGLES);
    }
    skt_status status = skt_model_add_polygon(in->model, in->corners, count);
    if (status == SKT_LIMIT) {
        return PAST_LIMIT(in, "a concave face can have at most %d corners; export it as triangles",
                          SKT_MAX_CONCAVE_CORNERS);
    }
    return status == SKT_OK ? SKT_OK : SKT_OUT_OF_MEMORY(in->error);
}

// A name is the rest of its line, and may hold spaces.
static skt_status read_name(reader *in, skt_name_kind kind) {
    skip_blanks(in);
    const char *start = in->at;
    skip_to_line_end(in);
    const char *end = in->at;
    while (end > start && is_blank(end[-1])) {
        end--;
    }
    if (end - start > SKT_MAX_NAME_BYTES) {
        return PAST_LIMIT(in, "a name can be at most %d bytes long", SKT_MAX_NAME_BYTES);
    }
    bool named = skt_model_set_name(in->model, kind, start, (size_t)(end - start));
    return named ? SKT_OK : SKT_OUT_OF_MEMORY(in->error);
}

static skt_status read_faces(reader *in, word keyword) {
    if (word_is(keyword, "f")) {
        return read_face(in);
    }
    if (word_is(keyword, "o")) {
        // A group ends with its object; a material carries on.
        bool cleared = skt_model_set_name(in->model, SKT_GROUP_NAME, "", 0);
        return cleared ? read_name(in, SKT_OBJECT_NAME) : SKT_OUT_OF_MEMORY(in->error);
    }
    if (word_is(keyword, "g")) {
        in->model->groups_are_lists = true;
        return read_name(in, SKT_GROUP_NAME);
    }
    if (word_is(keyword, "usemtl")) {
        return read_name(in, SKT_MATERIAL_NAME);
    }
    if (word_is(keyword, "v") || word_is(keyword, "vt") || word_is(keyword, "vn")) {
        in->vertices_passed += word_is(keyword, "v");
        skip_to_line_end(in);
        if (in->at == in->end && !in->refers_ahead && in->model->index_count > 0) {
            return REFUSE(in, "the file ends among vertices that no face uses");
        }
    }
    return SKT_OK;
}

static skt_status read_pass(reader *in, const char *text, statement_reader *read_statement) {
    in->at = text;
    in->line = 1;
    while (in->at < in->end) {
        // Files that were joined together have marks in the middle.
        in->at += skt_byte_order_mark_size(in->at, (size_t)(in->end - in->at));
        word keyword;
        if (next_word(in, &keyword)) {
            SKT_TRY(read_statement(in, keyword));
        }
        next_line(in);
    }
    return SKT_OK;
}

static skt_status check_is_text(const reader *in, const char *text) {
    const char *nul = memchr(text, '\0', (size_t)(in->end - text));
    if (!nul) {
        return SKT_OK;
    }
    reader before = {.at = text, .end = nul + 1, .line = 1};
    while (before.at < before.end) {
        next_line(&before);
    }
    return SKT_FAIL(in->error, SKT_BAD_DATA,
                    "%s:%zu: binary data; the file is damaged, or is not an OBJ file", in->name,
                    before.line);
}

static skt_status check_has_faces(const reader *in) {
    if (in->model->index_count > 0) {
        return SKT_OK;
    }
    const char *cause =
        in->model->vertex_count > 0
            ? "vertices but no faces; it is cut off, or holds only lines and points"
            : "no faces and no vertices; it is not an OBJ file, or nothing was exported";
    return SKT_FAIL(in->error, SKT_BAD_DATA, "%s:%zu: the file has %s", in->name, in->line, cause);
}

skt_status skt_obj_read(const char *text, size_t size, const char *name, skt_model *model,
                        skt_error *error) {
    // A host may pass a C string's size with its terminator.
    if (size > 0 && text[size - 1] == '\0') {
        size--;
    }
    reader in = {.end = text + size, .name = name, .model = model, .error = error};
    SKT_TRY(check_is_text(&in, text));
    SKT_TRY(read_pass(&in, text, read_vertices));
    skt_status status = read_pass(&in, text, read_faces);
    skt_free(in.corners);
    return status == SKT_OK ? check_has_faces(&in) : status;
}
