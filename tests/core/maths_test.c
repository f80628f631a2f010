// skitter's own maths, against the C library's long doubles, and against its bits on other
// machines.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cglm/struct.h>
#include <cmocka.h>
#include <float.h>

#include "base/digest.h"
#include "base/maths.h"
#include "base/quaternion.h"

enum {
    SAMPLES = 30000
};

static double between(skt_random *random, double low, double high) {
    return low + (high - low) * skt_random_unit(random);
}

// Of either sign, with its exponent spread evenly between two.
static double any_size(skt_random *random, int least, int most) {
    double mantissa = between(random, 1, 2);
    int exponent = least + (int)(skt_random_bits(random) % (uint64_t)(most - least + 1));
    return ldexp(skt_random_bits(random) & 1 ? mantissa : -mantissa, exponent);
}

static double any_number(skt_random *random) {
    return any_size(random, -1022, 1023);
}

static double any_angle(skt_random *random) {
    switch (skt_random_bits(random) % 4) {
    case 0:
        return between(random, -7, 7);
    case 1:
        return any_size(random, -30, 30);
    case 2:
        return floor(fabs(any_size(random, 0, 24))) * GLM_PI_2; // where reduction cancels most
    default:
        return any_number(random);
    }
}

static double any_float_angle(skt_random *random) {
    double angle = any_angle(random);
    return (float)(fabs(angle) < FLT_MAX ? angle : any_size(random, 0, 126));
}

static double any_sine(skt_random *random) {
    double small = any_size(random, -55, -1);
    switch (skt_random_bits(random) % 3) {
    case 0:
        return small;
    case 1:
        return copysign(1, small) - small;
    default:
        return between(random, -1, 1);
    }
}

static double any_coordinate(skt_random *random) {
    return skt_random_bits(random) % 4 ? between(random, -9, 9) : any_size(random, -500, 500);
}

static double any_exponent(skt_random *random) {
    return skt_random_bits(random) & 1 ? between(random, -745, 709) : any_size(random, -60, 4);
}

static double any_positive(skt_random *random) {
    return skt_random_bits(random) & 1 ? fabs(any_number(random)) : 1 + any_sine(random) / 2;
}

static double any_base(skt_random *random) {
    return between(random, 0.4, 2.5);
}

static double sine_of_float(double angle) {
    return skt_sinf((float)angle);
}

static double cosine_of_float(double angle) {
    return skt_cosf((float)angle);
}

// A function of one argument has `unary` and `exact_unary`; one of two has the others.
typedef struct function {
    const char *name;
    double most_error; // in units of the last place
    int digits;
    double (*first)(skt_random *);
    double (*unary)(double);
    long double (*exact_unary)(long double);
    double (*second)(skt_random *);
    double (*binary)(double, double);
    long double (*exact_binary)(long double, long double);
} function;

static const function FUNCTIONS[] = {
    {"sin", 1, DBL_MANT_DIG, any_angle, skt_sin, sinl},
    {"cos", 1, DBL_MANT_DIG, any_angle, skt_cos, cosl},
    {"tan", 3, DBL_MANT_DIG, any_angle, skt_tan, tanl},
    {"sinf", 0.51, FLT_MANT_DIG, any_float_angle, sine_of_float, sinl},
    {"cosf", 0.51, FLT_MANT_DIG, any_float_angle, cosine_of_float, cosl},
    {"asin", 3, DBL_MANT_DIG, any_sine, skt_asin, asinl},
    {"acos", 3, DBL_MANT_DIG, any_sine, skt_acos, acosl},
    {"exp", 1, DBL_MANT_DIG, any_exponent, skt_exp, expl},
    {"log", 1, DBL_MANT_DIG, any_positive, skt_log, logl},
    {"atan2", 3, DBL_MANT_DIG, any_coordinate, NULL, NULL, any_coordinate, skt_atan2, atan2l},
    {"pow", 1, DBL_MANT_DIG, any_base, NULL, NULL, any_exponent, skt_pow, powl},
};
static const function *const FUNCTIONS_END = FUNCTIONS + sizeof FUNCTIONS / sizeof *FUNCTIONS;

static double evaluate(const function *f, double a, double b) {
    return f->unary ? f->unary(a) : f->binary(a, b);
}

// Other C libraries are not accurate enough to judge by. There, the digest shows the same results.
#ifdef __GLIBC__
static void check_accuracy(const function *f, double a, double b) {
    long double exact = f->unary ? f->exact_unary(a) : f->exact_binary(a, b);
    double rounded = f->digits == FLT_MANT_DIG ? (float)exact : (double)exact;
    double found = evaluate(f, a, b);
    bool is_right;
    if (isnan(rounded)) {
        is_right = isnan(found);
    } else if (isinf(rounded) || rounded == 0) {
        is_right = found == rounded && !signbit(found) == !signbit(rounded);
    } else {
        double last_place = fmax(ldexp(1, ilogb(rounded) + 1 - f->digits), DBL_TRUE_MIN);
        is_right = fabsl(found - exact) <= (long double)f->most_error * last_place;
    }
    if (!is_right) {
        fail_msg("%s(%a, %a) is %a, not %a", f->name, a, b, found, rounded);
    }
}

static void results_are_as_accurate_as_stated(void **state) {
    (void)state;
    for (const function *f = FUNCTIONS; f < FUNCTIONS_END; f++) {
        skt_random random = skt_random_stream(1, 0);
        for (int i = 0; i < SAMPLES; i++) {
            double a = f->first(&random);
            double b = f->second ? f->second(&random) : 0;
            check_accuracy(f, a, b);
        }
    }
}

static void special_values_are_treated_as_by_the_c_library(void **state) {
    (void)state;
    const double nearest_to_a_quarter_turn = 0x1.6ac5b262ca1ffp+849;
    const double sizes[] = {
        0,       DBL_TRUE_MIN,    DBL_MIN, 0.5,    1 - DBL_EPSILON / 2,
        1,       1 + DBL_EPSILON, 2,       2.5,    3,
        GLM_PI,  709.78,          709.79,  746,    1e6,
        1e6 + 1, 0x1p53 - 1,      0x1p60,  0x1p65, nearest_to_a_quarter_turn,
        DBL_MAX, INFINITY,        NAN,
    };
    const size_t count = 2 * (sizeof sizes / sizeof *sizes);
    for (const function *f = FUNCTIONS; f < FUNCTIONS_END; f++) {
        for (size_t i = 0; i < count; i++) {
            double a = i % 2 ? -sizes[i / 2] : sizes[i / 2];
            for (size_t k = 0; k < count; k++) {
                double b = k % 2 ? -sizes[k / 2] : sizes[k / 2];
                check_accuracy(f, f->digits == FLT_MANT_DIG ? (float)a : a, b);
            }
        }
    }
}
#endif

static void whole_powers_are_exact(void **state) {
    (void)state;
    for (int base = -100; base <= 100; base++) {
        double power = 1;
        for (int exponent = 0; exponent < 60 && fabs(power) < 0x1p53; exponent++) {
            assert_true(skt_pow(base, exponent) == power);
            power *= base;
        }
        assert_true(skt_pow(base * base, 0.5) == fabs((double)base));
    }
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        assert_true(skt_pow(2, exponent) == ldexp(1, exponent));
    }
}

// A new digest means that replays and lockstep games no longer match those of the last release.
static void every_platform_gives_the_same_bits(void **state) {
    (void)state;
    uint64_t digest = SKT_EMPTY_DIGEST;
    for (const function *f = FUNCTIONS; f < FUNCTIONS_END; f++) {
        skt_random random = skt_random_stream(1, 0);
        for (int i = 0; i < SAMPLES; i++) {
            double a = f->first(&random);
            double b = f->second ? f->second(&random) : 0;
            double result = evaluate(f, a, b);
            uint64_t bits;
            memcpy(&bits, &result, sizeof bits);
            digest = skt_digest_integer(digest, bits);
        }
    }
    assert_int_equal(digest, 0x24ce8faf820f2c76U);
}

static void the_least_and_greatest_settle_zeros_and_pass_over_nan(void **state) {
    (void)state;
    assert_true(skt_fmin(1, 2) == 1 && skt_fmin(2, 1) == 1);
    assert_true(skt_fmax(1, 2) == 2 && skt_fmax(2, 1) == 2);
    assert_true(skt_fmin(NAN, 1) == 1 && skt_fmin(1, NAN) == 1);
    assert_true(skt_fmax(NAN, 1) == 1 && skt_fmax(1, NAN) == 1);
    assert_false(signbit(skt_fmin(-0.0, 0)) || signbit(skt_fmax(-0.0, 0)));
}

static vec3s any_direction(skt_random *random) {
    vec3s direction;
    for (int axis = 0; axis < 3; axis++) {
        direction.raw[axis] = skt_random_between(random, -1, 1);
    }
    return glms_vec3_normalize(direction);
}

static skt_quat from_cglm(versors turn) {
    return (skt_quat){turn.raw[0], turn.raw[1], turn.raw[2], turn.raw[3]};
}

static void rotations_agree_with_cglm(void **state) {
    (void)state;
    skt_random random = skt_random_stream(2, 0);
    versors last = glms_quat_identity();
    for (int i = 0; i < 1000; i++) {
        vec3s vector = any_direction(&random);
        vec3s axis = any_direction(&random);
        float angle = skt_random_between(&random, -6, 6);
        versors turn = glms_quatv(angle, axis);
        vec3s turned = glms_vec3_rotate(vector, angle, axis);
        assert_true(glms_vec3_distance(skt_rotate(vector, angle, axis), turned) < 1e-5F);
        assert_true(glms_vec3_distance(skt_quat_rotate(from_cglm(turn), vector), turned) < 1e-5F);
        assert_true(fabsf(skt_angle_between(vector, axis) - glms_vec3_angle(vector, axis)) < 1e-4F);

        skt_quat blend = skt_quat_nlerp(from_cglm(last), from_cglm(turn), 0.3F);
        float likeness = skt_quat_dot(blend, from_cglm(glms_quat_nlerp(last, turn, 0.3F)));
        assert_true(fabsf(likeness - 1) < 1e-6F);
        last = turn;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
#ifdef __GLIBC__
        cmocka_unit_test(results_are_as_accurate_as_stated),
        cmocka_unit_test(special_values_are_treated_as_by_the_c_library),
#endif
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(every_platform_gives_the_same_bits),
        cmocka_unit_test(the_least_and_greatest_settle_zeros_and_pass_over_nan),
        cmocka_unit_test(rotations_agree_with_cglm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
