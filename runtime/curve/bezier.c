#include "curve/bezier.h"

#include <math.h>

enum {
    // The rate at which the squared distance to a point changes is a polynomial of degree 5.
    SLOPE_TERMS = 6,
    MAX_SPLITS = 24,
    ROOT_HALVINGS = 28,
};

skt_vec3 skt_bezier_position(const skt_vec3 controls[4], float t) {
    // Offsets from the first control stay precise far from the origin.
    float u = 1 - t;
    vec3s offset = glms_vec3_scale(skt_vec_between(controls[0], controls[1]), 3 * u * u * t);
    offset = skt_along(offset, skt_vec_between(controls[0], controls[2]), 3 * u * t * t);
    offset = skt_along(offset, skt_vec_between(controls[0], controls[3]), t * t * t);
    return skt_vec_store(glms_vec3_add(skt_vec_load(controls[0]), offset));
}

// A third of the derivative.
static vec3s heading(const skt_vec3 controls[4], float t) {
    float u = 1 - t;
    vec3s sum = glms_vec3_scale(skt_vec_between(controls[0], controls[1]), u * u);
    sum = skt_along(sum, skt_vec_between(controls[1], controls[2]), 2 * u * t);
    return skt_along(sum, skt_vec_between(controls[2], controls[3]), t * t);
}

skt_vec3 skt_bezier_tangent(const skt_vec3 controls[4], float t) {
    const float nudge = 1e-3F;
    vec3s direction = heading(controls, t);
    if (glms_vec3_norm2(direction) < FLT_MIN) {
        direction = heading(controls, t < 0.5F ? t + nudge : t - nudge);
    }
    float squared_length = glms_vec3_norm2(direction);
    if (squared_length < FLT_MIN) {
        return (skt_vec3){1, 0, 0};
    }
    return skt_vec_store(glms_vec3_divs(direction, sqrtf(squared_length)));
}

static double derivative(double a, double b, double c, double d, double t) {
    double u = 1 - t;
    return 3 * ((b - a) * u * u + 2 * (c - b) * u * t + (d - c) * t * t);
}

double skt_bezier_speed(const skt_vec3 controls[4], double t) {
    double x = derivative(controls[0].x, controls[1].x, controls[2].x, controls[3].x, t);
    double y = derivative(controls[0].y, controls[1].y, controls[2].y, controls[3].y, t);
    double z = derivative(controls[0].z, controls[1].z, controls[2].z, controls[3].z, t);
    return sqrt(x * x + y * y + z * z);
}

// Four-point Gauss-Legendre quadrature.
double skt_bezier_length(const skt_vec3 controls[4], double from, double to) {
    static const double nodes[] = {0.3399810435848563, 0.8611363115940526};
    static const double weights[] = {0.6521451548625461, 0.3478548451374538};
    double middle = (from + to) / 2;
    double half = (to - from) / 2;
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        sum += weights[i] * skt_bezier_speed(controls, middle - half * nodes[i]);
        sum += weights[i] * skt_bezier_speed(controls, middle + half * nodes[i]);
    }
    return sum * half;
}

typedef struct approach {
    double offsets[3][4]; // of each control from the point, axis by axis
    skt_bezier_nearest *nearest;
} approach;

// In Bernstein form, which has no more roots than its terms have changes of sign.
typedef struct slope {
    double terms[SLOPE_TERMS];
} slope;

static double squared_distance_to_bounds(const approach *search) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double *p = search->offsets[axis];
        double low = p[0];
        double high = p[0];
        for (int i = 1; i < 4; i++) {
            low = p[i] < low ? p[i] : low;
            high = p[i] > high ? p[i] : high;
        }
        sum += (low > 0 ? low * low : 0) + (high < 0 ? high * high : 0);
    }
    return sum;
}

static double cubic(const double p[4], double t) {
    double u = 1 - t;
    return u * u * (p[0] * u + 3 * p[1] * t) + t * t * (3 * p[2] * u + p[3] * t);
}

static void consider(const approach *search, double t) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = cubic(search->offsets[axis], t);
        sum += offset * offset;
    }
    if (sum < search->nearest->squared_distance) {
        *search->nearest = (skt_bezier_nearest){sum, t};
    }
}

// The dot product of the offset from the point, a cubic, and its derivative, a quadratic.
static slope slope_of(const approach *search) {
    static const double cubic_binomials[] = {1, 3, 3, 1};
    static const double quadratic_binomials[] = {1, 2, 1};
    static const double quintic_binomials[] = {1, 5, 10, 10, 5, 1};
    slope result = {{0}};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++) {
            double weight = cubic_binomials[i] * quadratic_binomials[j] / quintic_binomials[i + j];
            for (int axis = 0; axis < 3; axis++) {
                const double *p = search->offsets[axis];
                result.terms[i + j] += weight * p[i] * (p[j + 1] - p[j]);
            }
        }
    }
    return result;
}

// De Casteljau's split: `whole` becomes its second half, and the first is returned.
static slope split(slope *whole) {
    slope first;
    for (int round = 0; round < SLOPE_TERMS; round++) {
        first.terms[round] = whole->terms[0];
        for (int i = 0; i + 1 < SLOPE_TERMS - round; i++) {
            whole->terms[i] = (whole->terms[i] + whole->terms[i + 1]) / 2;
        }
    }
    return first;
}

static int count_sign_changes(const slope *part) {
    int changes = 0;
    for (int i = 1; i < SLOPE_TERMS; i++) {
        changes += (part->terms[i] < 0) != (part->terms[i - 1] < 0);
    }
    return changes;
}

// Where a slope that rises through zero once does so, from 0 to 1.
static double find_root(slope part) {
    double low = 0;
    double width = 1;
    for (int i = 0; i < ROOT_HALVINGS; i++) {
        slope first = split(&part);
        width /= 2;
        if (part.terms[0] < 0) {
            low += width;
        } else {
            part = first;
        }
    }
    return low + width / 2;
}

static void find_minima(const approach *search, slope part, double from, double to, int splits) {
    int changes = count_sign_changes(&part);
    if (changes > 1 && splits < MAX_SPLITS) {
        double middle = (from + to) / 2;
        slope first = split(&part);
        find_minima(search, first, from, middle, splits + 1);
        find_minima(search, part, middle, to, splits + 1);
    } else if (changes > 1 || (changes == 1 && part.terms[0] < 0)) {
        consider(search, from + (to - from) * find_root(part));
    }
}

bool skt_bezier_approach(const skt_vec3 controls[4], skt_vec3 point, skt_bezier_nearest *nearest) {
    approach search = {.nearest = nearest};
    for (int i = 0; i < 4; i++) {
        search.offsets[0][i] = (double)controls[i].x - point.x;
        search.offsets[1][i] = (double)controls[i].y - point.y;
        search.offsets[2][i] = (double)controls[i].z - point.z;
    }
    double before = nearest->squared_distance;
    if (squared_distance_to_bounds(&search) < before) {
        find_minima(&search, slope_of(&search), 0, 1, 0);
    }
    return nearest->squared_distance < before;
}
