// Exponentials, logarithms and powers. Each takes out a power of two, and sums a series for the
// rest.
#include <string.h>

#include "base/maths.h"
#include "base/series.h"

// The first part is short, so that its product with any exponent is exact.
static const double LN2_PARTS[] = {0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43};
static const double ONE_OVER_LN2 = 0x1.71547652b82fep+0;
static const skt_wide ONE_THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
static const double ROOT_HALF = 0.70710678118654752;

// Beyond this, either way, e^x is infinite or zero as a double.
static const double LARGEST_EXPONENT = 750;

// (e^x - 1 - x) / x^2
static const double EXP_TERMS[] = {
    1.0 / 2,         1.0 / 6,          1.0 / 24,          1.0 / 120,     1.0 / 720,
    1.0 / 5040,      1.0 / 40320,      1.0 / 362880,      1.0 / 3628800, 1.0 / 39916800,
    1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200,
};

// (atanh x - x - x^3 / 3) / x^5, in powers of x^2.
static const double ATANH_TERMS[] = {
    1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13, 1.0 / 15,
    1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25,
};

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static double wide_exp(skt_wide x) {
    if (fabs(x.high) > LARGEST_EXPONENT) {
        return x.high > 0 ? INFINITY : 0;
    }
    double twos = skt_nearest_whole(x.high * ONE_OVER_LN2);
    skt_wide rest = skt_exact_sum(x.high - twos * LN2_PARTS[0], x.low - twos * LN2_PARTS[1]);
    double higher_terms = rest.high * rest.high * SKT_POLYNOMIAL(EXP_TERMS, rest.high);
    skt_wide start = skt_exact_sum(1, rest.high);
    double value = start.high + (higher_terms + (start.low + rest.low * start.high));

    // In two halves, since the whole power may not be a double.
    int half = (int)twos / 2;
    return value * power_of_two(half) * power_of_two((int)twos - half);
}

double skt_exp(double x) {
    return isnan(x) ? NAN : wide_exp((skt_wide){x, 0});
}

// For a finite x above 0. Near 1, log x is 2 atanh((x - 1) / (x + 1)).
static skt_wide wide_log(double x) {
    int twos;
    double mantissa = frexp(x, &twos);
    if (mantissa < ROOT_HALF) {
        mantissa *= 2;
        twos--;
    }
    skt_wide divisor = skt_exact_sum(mantissa, 1);
    skt_wide ratio = {(mantissa - 1) / divisor.high, 0};
    skt_wide undone = skt_wide_multiply(ratio, divisor);
    ratio.low = ((mantissa - 1) - undone.high - undone.low) / divisor.high;

    skt_wide square = skt_wide_multiply(ratio, ratio);
    skt_wide higher_terms = {square.high * SKT_POLYNOMIAL(ATANH_TERMS, square.high), 0};
    skt_wide cube = skt_wide_multiply(square, ratio);
    skt_wide tail = skt_wide_multiply(cube, skt_wide_add(ONE_THIRD, higher_terms));
    skt_wide half = skt_wide_add(ratio, tail);
    skt_wide of_twos = skt_exact_sum(twos * LN2_PARTS[0], twos * LN2_PARTS[1]);
    return skt_wide_add(of_twos, (skt_wide){2 * half.high, 2 * half.low});
}

double skt_log(double x) {
    if (isnan(x) || x < 0) {
        return NAN;
    }
    if (x == 0) {
        return -INFINITY;
    }
    return isinf(x) ? x : wide_log(x).high;
}

// For a base that is not negative, and an exponent that is not 0.
static double unsigned_pow(double base, double exponent) {
    if (base == 1) {
        return 1;
    }
    // Even the base nearest to 1 overflows under this, and so would the wide product.
    bool is_vast = fabs(exponent) > 0x1p64;
    if (base == 0 || isinf(base) || is_vast) {
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    }
    return wide_exp(skt_wide_multiply(wide_log(base), (skt_wide){exponent, 0}));
}

double skt_pow(double base, double exponent) {
    if (base == 1 || exponent == 0) {
        return 1;
    }
    bool is_whole = exponent == floor(exponent);
    if (isnan(base) || isnan(exponent) || (base < 0 && isfinite(base) && !is_whole)) {
        return NAN;
    }
    bool is_odd = is_whole && exponent / 2 != floor(exponent / 2);
    double size = unsigned_pow(fabs(base), exponent);
    return is_odd ? copysign(size, base) : size;
}
