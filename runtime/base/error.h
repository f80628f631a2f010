#ifndef SKT_BASE_ERROR_H
#define SKT_BASE_ERROR_H

#include "base/linkage.h"
#include "skitter/base.h"

#ifdef __GNUC__
#define SKT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SKT_PRINTF(format_index)
#endif

SKT_C_LINKAGE void skt_describe(skt_error *error, skt_status status, const char *format, ...)
    SKT_PRINTF(3);

// Fills in `error`, which may be NULL, and gives `status`. A macro, so that analysers see the
// value.
#define SKT_FAIL(error, status, ...) (skt_describe(error, status, __VA_ARGS__), (status))

#define SKT_OUT_OF_MEMORY(error) SKT_FAIL(error, SKT_NO_MEMORY, "out of memory")

// Returns from the calling function if `call` fails.
#define SKT_TRY(call)                                                                              \
    do {                                                                                           \
        skt_status try_status = (call);                                                            \
        if (try_status != SKT_OK) {                                                                \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

// Returns SKT_INVALID from a public call unless `given`, which joins its pointers with &&, holds.
#define SKT_REQUIRE(given, error)                                                                  \
    do {                                                                                           \
        if (!(given)) {                                                                            \
            return SKT_FAIL(error, SKT_INVALID, "%s was given NULL; it needs %s", __func__,        \
                            #given);                                                               \
        }                                                                                          \
    } while (0)

// These refuse NaN, infinities and values out of range, with a message that names the argument.
skt_status skt_check_range(const char *name, double value, double low, double high,
                           skt_error *error);
skt_status skt_check_positive(const char *name, double value, skt_error *error);
skt_status skt_check_not_negative(const char *name, double value, skt_error *error);
skt_status skt_check_vector(const char *name, skt_vec3 value, skt_error *error);

#endif
