// Arithmetic for the maths functions: polynomials, and numbers of twice a double's precision.
#ifndef SKT_BASE_SERIES_H
#define SKT_BASE_SERIES_H

#include <float.h>
#include <stddef.h>

#if FLT_EVAL_METHOD == 2 || defined(__FAST_MATH__)
#error "skitter needs each operation rounded as written: build with SSE2, and without -ffast-math"
#endif

// terms[0] + terms[1] x + terms[2] x^2 + ...
static inline double skt_polynomial(const double *terms, size_t count, double x) {
    double sum = terms[count - 1];
    for (size_t i = count - 1; i > 0; i--) {
        sum = sum * x + terms[i - 1];
    }
    return sum;
}

#define SKT_POLYNOMIAL(terms, x) skt_polynomial(terms, sizeof(terms) / sizeof *(terms), x)

// A double-double: the number high + low, where `low` is what rounding took from `high`.
typedef struct skt_wide {
    double high, low;
} skt_wide;

// Knuth's two-sum.
static inline skt_wide skt_exact_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return (skt_wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Halves of 26 bits, whose products are exact.
static inline skt_wide skt_split(double x) {
    double scaled = x * (0x1p27 + 1);
    double high = scaled - (scaled - x);
    return (skt_wide){high, x - high};
}

// Dekker's product.
static inline skt_wide skt_exact_product(double a, double b) {
    skt_wide left = skt_split(a);
    skt_wide right = skt_split(b);
    double product = a * b;
    double error = left.high * right.high - product;
    error += left.high * right.low;
    error += left.low * right.high;
    return (skt_wide){product, error + left.low * right.low};
}

static inline skt_wide skt_wide_add(skt_wide a, skt_wide b) {
    skt_wide sum = skt_exact_sum(a.high, b.high);
    return skt_exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline skt_wide skt_wide_multiply(skt_wide a, skt_wide b) {
    skt_wide product = skt_exact_product(a.high, b.high);
    return skt_exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

// For |x| below 2^51: the sum has no room for a fraction.
static inline double skt_nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

#endif
