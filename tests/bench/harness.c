#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"

enum {
    MAX_ROWS = 64,
    MAX_COLUMNS = 16,
    ROW_SIZE = 256,
};

typedef struct level_file {
    const char *name;
    const char *path;
    const char *skipped_materials; // a prefix, or NULL
    float scale;
    bool optional;
} level_file;

static const level_file LEVELS[] = {
    {"halls", BENCH_HALLS, NULL, 1, false},
    {"dungeon", BENCH_LEVELS "/recast/dungeon.obj", NULL, 1, true},
    {"nav_test", BENCH_LEVELS "/recast/nav_test.obj", NULL, 1, true},
    {"pandora", BENCH_LEVELS "/pandora/pandora.obj", NULL, 1.0F / 8, true},
    {"trenchfold", BENCH_LEVELS "/trenchfold/level.obj", "flags/", 1.0F / 32, true},
};

void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void bench_require(skt_status status, const skt_error *error) {
    if (status != SKT_OK) {
        bench_fail("%s", error->message);
    }
}

// NULL when the file cannot be opened.
static skt_model *read_model(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = size >= 0 ? skt_alloc((size_t)size, 1) : NULL;
    if (!bytes || fseek(file, 0, SEEK_SET) != 0 || fread(bytes, (size_t)size, 1, file) != 1) {
        bench_fail("cannot read %s", path);
    }
    fclose(file);

    skt_model *model = NULL;
    skt_error error;
    bench_require(skt_model_read(bytes, (size_t)size, path, &model, &error), &error);
    skt_free(bytes);
    return model;
}

static skt_level *make_level(const skt_model *model, const level_file *file) {
    skt_level_def def = skt_level_defaults();
    skt_level *level = NULL;
    skt_error error;
    bench_require(skt_level_create(&def, &level, &error), &error);
    const char *skipped = file->skipped_materials;
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        if (!skipped || strncmp(part.material, skipped, strlen(skipped)) != 0) {
            bench_require(skt_level_add_part(level, model, i, file->scale, NULL, &error), &error);
        }
    }
    return level;
}

skt_level *bench_load_level(const char *path) {
    skt_model *model = read_model(path);
    if (!model) {
        bench_fail("cannot open %s", path);
    }
    skt_level *level = make_level(model, &LEVELS[0]);
    skt_model_destroy(model);
    return level;
}

skt_level *bench_load_halls(void) {
    return bench_load_level(BENCH_HALLS);
}

skt_level *bench_load_great_halls(void) {
    return bench_load_level(BENCH_GREAT_HALLS);
}

void bench_each_level(void (*visit)(const char *name, skt_level *level, void *user), void *user) {
    for (size_t i = 0; i < SKT_COUNT_OF(LEVELS); i++) {
        const level_file *file = &LEVELS[i];
        skt_model *model = read_model(file->path);
        if (!model && !file->optional) {
            bench_fail("cannot open %s", file->path);
        }
        if (!model) {
            printf("skipped %s: there is no %s\n", file->name, file->path);
            continue;
        }
        skt_level *level = make_level(model, file);
        skt_model_destroy(model);
        visit(file->name, level, user);
        skt_level_release(level);
    }
}

double bench_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void bench_race(bench_entry *entries, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (bench_entry *entry = entries; entry < entries + count; entry++) {
            double start = bench_seconds();
            entry->run(entry->user);
            double seconds = bench_seconds() - start;
            entry->seconds = round == 0 ? seconds : fmin(entry->seconds, seconds);
        }
    }
}

struct bench_table {
    const char *title;
    char rows[MAX_ROWS][ROW_SIZE];
    size_t row_count;
    int widths[MAX_COLUMNS];
};

bench_table *bench_table_create(const char *title, const char *headings) {
    bench_table *table = skt_alloc(1, sizeof *table);
    if (!table) {
        bench_fail("out of memory");
    }
    table->title = title;
    bench_table_row(table, "%s", headings);
    return table;
}

// NULL after the last cell.
static const char *next_cell(const char *cell) {
    const char *tab = strchr(cell, '\t');
    return tab ? tab + 1 : NULL;
}

// Counts characters rather than bytes, for units such as µs.
static int cell_width(const char *cell) {
    int width = 0;
    for (; *cell && *cell != '\t'; cell++) {
        bool continues_character = (*cell & 0xC0) == 0x80;
        width += !continues_character;
    }
    return width;
}

void bench_table_row(bench_table *table, const char *format, ...) {
    if (table->row_count == MAX_ROWS) {
        bench_fail("a table can have at most %d rows", MAX_ROWS);
    }
    char *row = table->rows[table->row_count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row, ROW_SIZE, format, arguments);
    va_end(arguments);

    size_t column = 0;
    for (const char *cell = row; cell; cell = next_cell(cell), column++) {
        if (column == MAX_COLUMNS) {
            bench_fail("a table can have at most %d columns", MAX_COLUMNS);
        }
        if (cell_width(cell) > table->widths[column]) {
            table->widths[column] = cell_width(cell);
        }
    }
}

// The first column is set left, and the others, which hold numbers, right.
static void print_row(const bench_table *table, const char *row) {
    size_t column = 0;
    for (const char *cell = row; cell; cell = next_cell(cell), column++) {
        int padding = table->widths[column] - cell_width(cell);
        int before = column == 0 ? 0 : padding;
        printf("  %*s%.*s%*s", before, "", (int)strcspn(cell, "\t"), cell, padding - before, "");
    }
    putchar('\n');
}

void bench_table_print(bench_table *table) {
    printf("%s\n", table->title);
    for (size_t i = 0; i < table->row_count; i++) {
        print_row(table, table->rows[i]);
    }
    putchar('\n');
    skt_free(table);
}
