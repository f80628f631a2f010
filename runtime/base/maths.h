// What the core uses in place of the C library's maths, whose last bits differ between platforms.
//
// Functions that IEEE 754 defines exactly, such as sqrt, floor and fmod, still come from <math.h>.
#ifndef SKT_BASE_MATHS_H
#define SKT_BASE_MATHS_H

#include <math.h>

#include "skitter/maths.h"

// Quicker than rounding the double versions.
SKT_API float skt_sinf(float angle);
SKT_API float skt_cosf(float angle);

// As fmin and fmax, which may give either of two zeros. These give `b`.
static inline double skt_fmin(double a, double b) {
    return a < b || isnan(b) ? a : b;
}

static inline double skt_fmax(double a, double b) {
    return a > b || isnan(b) ? a : b;
}

#endif
