#include "space/platforms/flight_fit.h"

static const double TOLERANCE = 1e-7;

static const struct {
    double berth;
    bool steers;
    float price, padded_price;
} RANKS[SKT_NO_RANK] = {
    {SKT_WIDEST_BERTH, false, 0, 0},
    {0.12, false, 0, 1},
    {SKT_WIDEST_BERTH, true, 0.5F, 1},
    {0.05, false, 0.5F, 8},
    {0.12, true, 1, 3},
    {0.05, true, 1, 12},
    {2 * SKT_TOUCH, false, 1, 60},
    {2 * SKT_TOUCH, true, 2, 60},
    {0, false, 3, 100},
    {0, true, 3, 100},
};

float skt_price_of_rank(uint32_t rank, bool is_padded) {
    return is_padded ? RANKS[rank].padded_price : RANKS[rank].price;
}

static double clamped(double value, double low, double high) {
    return value < low ? low : (value > high ? high : value);
}

// A flight that starts or ends against a wall takes time to get clear of it.
static void narrow(const skt_window *windows, uint32_t count, const skt_flight_limits *limits,
                   double berth, skt_window *narrowed) {
    const double clearing_speed = 0.3 * limits->speed;
    const skt_window *ends[] = {&windows[0], &windows[count - 1]};
    for (uint32_t i = 0; i < count; i++) {
        skt_window window = windows[i];
        bool is_end = i == 0 || i + 1 == count;
        double margin = is_end ? berth * limits->footing / SKT_WIDEST_BERTH : berth;
        margin = clamped(margin, 0, 0.4 * (window.high - window.low));
        for (int k = 0; k < 2 && !is_end; k++) {
            if (ends[k]->high - ends[k]->low < SKT_ON_SPAN) {
                margin = clamped(margin, 0, clearing_speed * fabs(window.time - ends[k]->time));
            }
        }
        narrowed[i] = (skt_window){window.time, window.low + margin, window.high - margin};
    }
}

// Notes how far a flight that passes a window at `x` could be shifted.
static void limit_slide(skt_window window, double x, double slide[2]) {
    slide[0] = window.low - x > slide[0] ? window.low - x : slide[0];
    slide[1] = window.high - x < slide[1] ? window.high - x : slide[1];
}

static void set_ends(skt_platform_link *link, double take_off, double landing,
                     const double slide[2]) {
    link->take_off.x = (float)take_off;
    link->landing.x = (float)landing;
    link->slide[0] = (float)clamped(slide[0], -INFINITY, 0);
    link->slide[1] = (float)clamped(slide[1], 0, INFINITY);
}

// A steady speed passes them all if it passes each two.
static double fit_straight(const skt_window *windows, uint32_t count,
                           const skt_flight_limits *limits, skt_platform_link *link) {
    double slowest = -limits->speed;
    double fastest = limits->speed;
    for (uint32_t i = count; i-- > 1;) {
        for (uint32_t k = 0; k < i; k++) {
            double time = windows[i].time - windows[k].time;
            if (windows[i].low - windows[k].high > slowest * time) {
                slowest = (windows[i].low - windows[k].high) / time;
            }
            if (windows[i].high - windows[k].low < fastest * time) {
                fastest = (windows[i].high - windows[k].low) / time;
            }
        }
        if (slowest > fastest + TOLERANCE) {
            return -1;
        }
    }
    double speed = clamped(limits->liked_speed, slowest, fastest);
    double starts[] = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        limit_slide(windows[i], speed * (windows[i].time - windows[0].time), starts);
    }
    double start = (starts[0] + starts[1]) / 2;
    const double slide[] = {starts[0] - start, starts[1] - start};
    set_ends(link, start, start + speed * (windows[count - 1].time - windows[0].time), slide);
    link->steering.count = 0;
    return fabs(speed);
}

// Where a body that starts in `from` can be at the far end; `step` is 1 or -1. False if nowhere.
static bool carry(const skt_window *windows, uint32_t count, int step, double speed,
                  skt_window *from) {
    for (uint32_t i = 1; i < count; i++) {
        skt_window next = windows[step > 0 ? i : count - 1 - i];
        double reach = speed * fabs(next.time - from->time);
        next.low = from->low - reach > next.low ? from->low - reach : next.low;
        next.high = from->high + reach < next.high ? from->high + reach : next.high;
        if (next.low > next.high + TOLERANCE) {
            return false;
        }
        *from = next;
    }
    return true;
}

// Gives the window at which a string from `x` at window `first` next turns, and the speed to there.
// The last window is a point.
static uint32_t next_turn(const skt_window *windows, uint32_t count, uint32_t first, double x,
                          double *speed) {
    double bounds[] = {-INFINITY, INFINITY};
    uint32_t holders[] = {first, first};
    for (uint32_t i = first + 1; i < count; i++) {
        double time = windows[i].time - windows[first].time;
        double slowest = (windows[i].low - x) / time;
        double fastest = (windows[i].high - x) / time;
        if (slowest > bounds[1] + TOLERANCE || fastest < bounds[0] - TOLERANCE) {
            bool side = slowest > bounds[1] + TOLERANCE;
            *speed = bounds[side];
            return holders[side];
        }
        holders[0] = slowest >= bounds[0] ? i : holders[0];
        holders[1] = fastest <= bounds[1] ? i : holders[1];
        bounds[0] = skt_fmax(bounds[0], slowest);
        bounds[1] = skt_fmin(bounds[1], fastest);
    }
    *speed = (windows[count - 1].low - x) / (windows[count - 1].time - windows[first].time);
    return count - 1;
}

// A string pulled tight through the windows is never faster than any other way.
static double fit_steered(skt_window *windows, uint32_t count, const skt_flight_limits *limits,
                          skt_platform_link *link) {
    const skt_window last = windows[count - 1];
    skt_window starts = last;
    if (!carry(windows, count, -1, limits->speed, &starts)) {
        return -1;
    }
    double start = clamped(clamped((starts.low + starts.high) / 2, last.low, last.high), starts.low,
                           starts.high);
    skt_window ends = {windows[0].time, start, start};
    if (!carry(windows, count, 1, limits->speed + TOLERANCE, &ends)) {
        return -1;
    }
    double end = clamped(start, ends.low, ends.high);
    double slide[] = {-INFINITY, INFINITY};
    limit_slide(windows[0], start, slide);
    limit_slide(last, end, slide);
    windows[count - 1] = (skt_window){last.time, end, end};

    skt_air_steering steering = {0};
    double top_speed = 0;
    double x = start;
    for (uint32_t at = 0; at + 1 < count;) {
        double speed;
        uint32_t turn = next_turn(windows, count, at, x, &speed);
        for (uint32_t i = at + 1; i <= turn && i + 1 < count; i++) {
            limit_slide(windows[i], x + speed * (windows[i].time - windows[at].time), slide);
        }
        x += speed * (windows[turn].time - windows[at].time);
        top_speed = skt_fmax(top_speed, fabs(speed));
        at = turn;
        if (at + 1 < count) {
            if (steering.count == SKT_MOST_AIR_TURNS) {
                return -1;
            }
            steering.turns[steering.count].share =
                (float)((windows[at].time - windows[0].time) / (last.time - windows[0].time));
            steering.turns[steering.count++].shift = (float)(x - start);
        }
    }
    set_ends(link, start, end, slide);
    link->steering = steering;
    return top_speed;
}

double skt_fit_flight(const skt_window *windows, uint32_t count, const skt_flight_limits *limits,
                      uint32_t to_beat, skt_platform_link *link) {
    for (uint32_t rank = 0; rank < to_beat && count >= 2; rank++) {
        if (RANKS[rank].steers && !limits->may_steer) {
            continue;
        }
        skt_window narrowed[SKT_MOST_WINDOWS];
        narrow(windows, count, limits, RANKS[rank].berth, narrowed);
        double speed = RANKS[rank].steers ? fit_steered(narrowed, count, limits, link)
                                          : fit_straight(narrowed, count, limits, link);
        if (speed >= 0) {
            link->rank = (uint8_t)rank;
            return speed;
        }
    }
    return -1;
}
