// What the benchmarks share: levels, timing and tables.
#ifndef SKT_BENCH_HARNESS_H
#define SKT_BENCH_HARNESS_H

#include "base/error.h"
#include "base/linkage.h"
#include "skitter/level.h"

// These print the cause and end the program.
SKT_C_LINKAGE void bench_fail(const char *format, ...) SKT_PRINTF(1) __attribute__((noreturn));
SKT_C_LINKAGE void bench_require(skt_status status, const skt_error *error);

// Calls `visit` with halls and then each real level, in metres with y up. A real level that is
// absent is skipped, with a line that says so. A level is released when `visit` returns.
SKT_C_LINKAGE void bench_each_level(void (*visit)(const char *name, skt_level *level, void *user),
                                    void *user);

// The caller releases these. The great halls have ten times the area.
SKT_C_LINKAGE skt_level *bench_load_level(const char *path);
SKT_C_LINKAGE skt_level *bench_load_halls(void);
SKT_C_LINKAGE skt_level *bench_load_great_halls(void);

// The processor time that the program has used.
SKT_C_LINKAGE double bench_seconds(void);

typedef struct bench_entry {
    void (*run)(void *user);
    void *user;
    double seconds; // the result: its best round
} bench_entry;

// Runs the entries in turn, round after round, so that a busy machine slows them all alike.
SKT_C_LINKAGE void bench_race(bench_entry *entries, size_t count, int rounds);

// In headings and rows, tabs part the cells. Printing aligns them, and frees the table.
typedef struct bench_table bench_table;
SKT_C_LINKAGE bench_table *bench_table_create(const char *title, const char *headings);
SKT_C_LINKAGE void bench_table_row(bench_table *table, const char *format, ...) SKT_PRINTF(2);
SKT_C_LINKAGE void bench_table_print(bench_table *table);

#endif
