// Each function reduces its argument to a short range, and sums a Taylor series there.
#include "base/maths.h"
#include "base/series.h"

static const skt_wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double TWO_OVER_PI = 0x1.45f306dc9c883p-1;

// Pi / 2 again. The first two parts are short, so that their multiples are exact for angles up to
// LARGE_ANGLE.
static const double HALF_PI_PARTS[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double LARGE_ANGLE = 1e6;

// The binary digits of 2 / pi, enough for the largest double. The point is after the second word.
static const uint32_t TWO_OVER_PI_WORDS[] = {
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
};

enum {
    WORD_BITS = 32,
    BITS_BEFORE_POINT = 2 * WORD_BITS,
    PRODUCT_WORDS = 6,
    FLOAT_TERMS = 5,
    ATAN_STEPS = 8,
};

// In powers of x^2: (sin x - x) / x^3, (cos x - 1 + x^2 / 2) / x^4, and (atan x - x) / x^3.
static const double SINE_TERMS[] = {
    -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
};
static const double COSINE_TERMS[] = {
    1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
    1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
};
static const double ATAN_TERMS[] = {
    -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17,
};

// atan(i / ATAN_STEPS)
static const double ATAN_OF_STEP[ATAN_STEPS + 1] = {
    0,
    0x1.fd5ba9aac2f6ep-4,
    0x1.f5b75f92c80ddp-3,
    0x1.6f61941e4def1p-2,
    0x1.dac670561bb4fp-2,
    0x1.1e00babdefeb4p-1,
    0x1.4978fa3269ee1p-1,
    0x1.700a7c5784634p-1,
    0x1.921fb54442d18p-1,
};

// An angle as whole quarter turns, and a rest of at most about pi / 4 either way.
typedef struct reduced_angle {
    unsigned quarters;
    skt_wide rest;
} reduced_angle;

// The word of 2 / pi that starts with the digit worth 2^-place.
static uint64_t two_over_pi_word(int place) {
    int bit = place - 1 + BITS_BEFORE_POINT;
    const uint32_t *words = &TWO_OVER_PI_WORDS[bit / WORD_BITS];
    uint64_t both = (uint64_t)words[0] << WORD_BITS | words[1];
    return (both >> (WORD_BITS - bit % WORD_BITS)) & UINT32_MAX;
}

// Payne and Hanek's reduction, for a positive angle: multiplies it, in integers, by only those
// digits of 2 / pi that give neither whole turns nor less than the precision needed.
static reduced_angle reduce_large(double angle) {
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(angle, &exponent), DBL_MANT_DIG);
    int first_place = exponent - DBL_MANT_DIG - 1;

    // Most significant first, in quarter turns, with the point after the top two bits.
    uint32_t product[PRODUCT_WORDS];
    uint64_t carry = 0;
    for (int i = PRODUCT_WORDS - 1; i >= 0; i--) {
        uint64_t word = two_over_pi_word(first_place + i * WORD_BITS);
        uint64_t low = word * (mantissa & UINT32_MAX) + (carry & UINT32_MAX);
        product[i] = (uint32_t)low;
        carry = word * (mantissa >> WORD_BITS) + (low >> WORD_BITS) + (carry >> WORD_BITS);
    }

    double weight = 0x1p-30;
    double quarters = skt_nearest_whole(product[0] * weight);
    skt_wide fraction = {product[0] * weight - quarters, 0};
    for (int i = 1; i < PRODUCT_WORDS; i++) {
        weight *= 0x1p-32;
        fraction = skt_wide_add(fraction, (skt_wide){product[i] * weight, 0});
    }
    return (reduced_angle){(unsigned)quarters, skt_wide_multiply(fraction, HALF_PI)};
}

// For a finite angle that is not negative.
static reduced_angle reduce(double angle) {
    if (angle > LARGE_ANGLE) {
        return reduce_large(angle);
    }
    double quarters = skt_nearest_whole(angle * TWO_OVER_PI);
    skt_wide rest =
        skt_exact_sum(angle - quarters * HALF_PI_PARTS[0], -quarters * HALF_PI_PARTS[1]);
    rest = skt_exact_sum(rest.high, rest.low - quarters * HALF_PI_PARTS[2]);
    return (reduced_angle){(unsigned)quarters, rest};
}

static double sine_near_zero(skt_wide x) {
    double square = x.high * x.high;
    double higher_terms = x.high * square * SKT_POLYNOMIAL(SINE_TERMS, square);
    return x.high + (higher_terms + x.low * (1 - square / 2));
}

static double cosine_near_zero(skt_wide x) {
    double square = x.high * x.high;
    double higher_terms = square * square * SKT_POLYNOMIAL(COSINE_TERMS, square);
    skt_wide start = skt_exact_sum(1, -square / 2);
    return start.high + (start.low + (higher_terms - x.high * x.low));
}

// With one more quarter turn, this is the cosine.
static double sine_of(reduced_angle angle, unsigned more_quarters) {
    unsigned quarters = angle.quarters + more_quarters;
    double value = quarters & 1 ? cosine_near_zero(angle.rest) : sine_near_zero(angle.rest);
    return quarters & 2 ? -value : value;
}

double skt_sin(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    return copysign(1, angle) * sine_of(reduce(fabs(angle)), 0);
}

double skt_cos(double angle) {
    return isfinite(angle) ? sine_of(reduce(fabs(angle)), 1) : NAN;
}

double skt_tan(double angle) {
    if (!isfinite(angle)) {
        return NAN;
    }
    reduced_angle reduced = reduce(fabs(angle));
    return copysign(1, angle) * sine_of(reduced, 0) / sine_of(reduced, 1);
}

// As `reduce` and `sine_of`, with only the precision that a float needs.
static inline float float_sine_of(double angle, unsigned more_quarters) {
    double whole = skt_nearest_whole(angle * TWO_OVER_PI);
    double x = (angle - whole * HALF_PI_PARTS[0]) - whole * (HALF_PI_PARTS[1] + HALF_PI_PARTS[2]);
    double square = x * x;
    unsigned quarters = (unsigned)(int)whole + more_quarters;
    double value;
    if (quarters & 1) {
        value = 1 + square * (square * skt_polynomial(COSINE_TERMS, FLOAT_TERMS - 1, square) - 0.5);
    } else {
        value = x * (1 + square * skt_polynomial(SINE_TERMS, FLOAT_TERMS, square));
    }
    return (float)(quarters & 2 ? -value : value);
}

float skt_sinf(float angle) {
    return fabsf(angle) <= LARGE_ANGLE ? float_sine_of(angle, 0) : (float)skt_sin(angle);
}

float skt_cosf(float angle) {
    return fabsf(angle) <= LARGE_ANGLE ? float_sine_of(angle, 1) : (float)skt_cos(angle);
}

// For a slope from 0 to 1: the angle of the step below it, plus the small angle between the two.
static double gentle_atan(double slope) {
    int step = (int)(slope * ATAN_STEPS);
    double below = (double)step / ATAN_STEPS;
    double x = (slope - below) / (1 + slope * below);
    double square = x * x;
    return ATAN_OF_STEP[step] + (x + x * square * SKT_POLYNOMIAL(ATAN_TERMS, square));
}

// For 0 <= rise <= run. Two zeros are level, and two infinities a diagonal.
static double slope_of(double rise, double run) {
    if (rise == run) {
        return rise == 0 ? 0 : 1;
    }
    return rise / run;
}

double skt_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double angle;
    if (fabs(y) > fabs(x)) {
        double from_y_axis = copysign(gentle_atan(slope_of(fabs(x), fabs(y))), x);
        angle = HALF_PI.high - (from_y_axis - HALF_PI.low);
    } else {
        double from_x_axis = gentle_atan(slope_of(fabs(y), fabs(x)));
        angle = signbit(x) ? 2 * HALF_PI.high - (from_x_axis - 2 * HALF_PI.low) : from_x_axis;
    }
    return copysign(angle, y);
}

// sqrt(1 - x^2), in a form that stays accurate near 1.
static double other_side(double x) {
    return fabs(x) <= 1 ? sqrt((1 - x) * (1 + x)) : NAN;
}

double skt_asin(double sine) {
    return skt_atan2(sine, other_side(sine));
}

double skt_acos(double cosine) {
    return skt_atan2(other_side(cosine), cosine);
}
