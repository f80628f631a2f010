#include "curve/intercept.h"

enum {
    DEGREE = 4,
    HALVINGS = 64
};

static const double LONGEST_SECONDS = 3600;

// The terms come from the constant up.
static double value_at(const double terms[DEGREE + 1], double time) {
    double value = 0;
    for (int i = DEGREE; i >= 0; i--) {
        value = value * time + terms[i];
    }
    return value;
}

// Between two of its turning points a polynomial has one root at most. Puts its roots in their
// place.
static int roots_from_turns(const double terms[DEGREE + 1], double times[DEGREE], int count) {
    int found = 0;
    double start = 0;
    for (int i = 0; i <= count; i++) {
        double low = start;
        double high = start = i < count ? times[i] : LONGEST_SECONDS;
        bool is_positive = value_at(terms, low) > 0;
        if (is_positive == (value_at(terms, high) > 0)) {
            continue;
        }
        for (int k = 0; k < HALVINGS; k++) {
            double middle = (low + high) / 2;
            *((value_at(terms, middle) > 0) == is_positive ? &low : &high) = middle;
        }
        times[found++] = high;
    }
    return found;
}

static double dot(vec3s a, vec3s b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

// They meet when |offset + velocity t + lift t^2| = speed t.
bool skt_intercept(vec3s offset, vec3s velocity, float speed, float gravity, vec3s *take_off) {
    vec3s lift = skt_xyz(0, gravity / 2, 0);
    double derivatives[DEGREE][DEGREE + 1] = {
        {dot(offset, offset), 2 * dot(offset, velocity),
         dot(velocity, velocity) + 2 * dot(offset, lift) - (double)speed * speed,
         2 * dot(velocity, lift), dot(lift, lift)}};
    for (int order = 1; order < DEGREE; order++) {
        for (int i = 0; i < DEGREE; i++) {
            derivatives[order][i] = (i + 1) * derivatives[order - 1][i + 1];
        }
    }
    double times[DEGREE] = {0};
    int count = 0;
    for (int order = DEGREE - 1; order >= 0; order--) {
        count = roots_from_turns(derivatives[order], times, count);
    }
    float time = (float)times[0];
    if (count == 0 || !(time > 0)) {
        return false;
    }
    *take_off = skt_along(glms_vec3_add(glms_vec3_divs(offset, time), velocity), lift, time);
    return true;
}
