#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

// Squares and sums of numbers this large still fit in a float.
static const double LARGEST = 1e9;

const char *skt_status_name(skt_status status) {
    static const char *const names[] = {
        [SKT_OK] = "ok",
        [SKT_INVALID] = "invalid",
        [SKT_UNKNOWN_ID] = "unknown_id",
        [SKT_BUSY] = "busy",
        [SKT_LIMIT] = "limit",
        [SKT_NO_MEMORY] = "no_memory",
        [SKT_BAD_DATA] = "bad_data",
        [SKT_OFF_MESH] = "off_mesh",
        [SKT_UNREACHABLE] = "unreachable",
        [SKT_CANCELLED] = "cancelled",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}

void skt_describe(skt_error *error, skt_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

skt_status skt_check_range(const char *name, double value, double low, double high,
                           skt_error *error) {
    if (value >= low && value <= high) {
        return SKT_OK;
    }
    return SKT_FAIL(error, SKT_INVALID, "%s must be from %g to %g, got %g", name, low, high, value);
}

skt_status skt_check_positive(const char *name, double value, skt_error *error) {
    if (!(value > 0)) {
        return SKT_FAIL(error, SKT_INVALID, "%s must be above 0, got %g", name, value);
    }
    return skt_check_range(name, value, 0, LARGEST, error);
}

skt_status skt_check_not_negative(const char *name, double value, skt_error *error) {
    if (!(value >= 0)) {
        return SKT_FAIL(error, SKT_INVALID, "%s must be 0 or more, got %g", name, value);
    }
    return skt_check_range(name, value, 0, LARGEST, error);
}

skt_status skt_check_vector(const char *name, skt_vec3 value, skt_error *error) {
    if (fabsf(value.x) <= LARGEST && fabsf(value.y) <= LARGEST && fabsf(value.z) <= LARGEST) {
        return SKT_OK;
    }
    return SKT_FAIL(error, SKT_INVALID, "%s must be finite and within %g, got (%g, %g, %g)", name,
                    LARGEST, value.x, value.y, value.z);
}
