#include "space/platforms/flight_sweep.h"

#include <string.h>

#include "base/memory.h"
#include "space/platforms/hulls.h"
#include "space/platforms/scan.h"

enum {
    MOST_BEAMS = 48
};

#define NO_WINDOW UINT32_MAX
static const double TOLERANCE = 1e-7;

// Between two times a flight is taken as straight. Past a slanted hull those are this close, and
// the hull is lowered by as much as the true arc can then bulge.
static const double LONGEST_SLANTED_STEP = 0.2;
static const double BULGE = LONGEST_SLANTED_STEP * LONGEST_SLANTED_STEP / 4;

// To either side of a ladder's middle, a body can catch hold of it.
static const double LADDER_REACH = 0.1;

typedef struct beam {
    double low, high;
    double slowest, fastest; // across; without steering, what its windows leave of them
    uint32_t last_window;
} beam;

typedef struct window_node {
    skt_window window;
    uint32_t parent;
} window_node;

// Between two hulls, or across one, at the start of a step and at its end.
typedef struct x_range {
    double low[2], high[2];
} x_range;

typedef struct landing_place {
    skt_span_id span;
    double height, low, high;
} landing_place;

struct skt_flight_sweep {
    const skt_platforms *platforms;
    const skt_sweep_def *def;
    double height, time;
    bool is_rising, out_of_memory;
    beam beams[MOST_BEAMS];
    uint32_t beam_count;

    window_node *windows;
    skt_hull *hulls; // these three are of the band that is being crossed
    landing_place *places;
    double *stops;
    x_range *ranges; // these two are of one step
    x_range *gaps;
    uint32_t window_count, hull_count, place_count, stop_count;
    uint32_t window_capacity, hull_capacity, place_capacity, stop_capacity, range_capacity,
        gap_capacity;
};

skt_flight_sweep *skt_flight_sweep_create(void) {
    return skt_alloc(1, sizeof(skt_flight_sweep));
}

void skt_flight_sweep_destroy(skt_flight_sweep *sweep) {
    if (sweep) {
        SKT_FREE_ALL(sweep->windows, sweep->hulls, sweep->places, sweep->stops, sweep->ranges,
                     sweep->gaps, sweep);
    }
}

static double least(double a, double b) {
    return a < b ? a : b;
}

static double greatest(double a, double b) {
    return a > b ? a : b;
}

static double time_at(const skt_flight_sweep *self, double height) {
    double time = sqrt(greatest(self->def->top - height, 0));
    return self->is_rising ? -time : time;
}

static bool is_alike(const window_node *node, skt_window window) {
    return node->window.low == window.low && node->window.high == window.high;
}

// Of several windows in a row along one wall, only the first and the last matter.
static void note_window(skt_flight_sweep *self, beam *own, skt_window window) {
    uint32_t parent = own->last_window;
    const window_node *last = &self->windows[parent];
    if (last->window.time == window.time) {
        window.low = greatest(window.low, last->window.low);
        window.high = least(window.high, last->window.high);
        if (is_alike(last, window)) {
            return;
        }
        parent = last->parent;
    } else if (last->parent != NO_WINDOW && is_alike(last, window) &&
               is_alike(&self->windows[last->parent], window)) {
        parent = last->parent;
    }
    own->last_window = self->window_count;
    self->windows[self->window_count++] = (window_node){window, parent};
}

static bool limit_speeds(const skt_flight_sweep *self, beam *own, skt_window window) {
    for (uint32_t i = own->last_window; i != NO_WINDOW; i = self->windows[i].parent) {
        skt_window earlier = self->windows[i].window;
        double time = window.time - earlier.time;
        if (time > 0) {
            own->slowest = greatest(own->slowest, (window.low - earlier.high) / time);
            own->fastest = least(own->fastest, (window.high - earlier.low) / time);
        }
    }
    return own->slowest <= own->fastest + TOLERANCE;
}

// False if none of the beam gets through. A side that is too far to matter is left out.
static bool pass(skt_flight_sweep *self, beam *own, skt_window window) {
    if (window.low > own->high + TOLERANCE || window.high < own->low - TOLERANCE) {
        return false;
    }
    bool cuts = window.low > own->low || window.high < own->high;
    if (cuts && !self->def->may_steer && !limit_speeds(self, own, window)) {
        return false;
    }
    window.low = window.low < own->low - SKT_WIDEST_BERTH ? -INFINITY : window.low;
    window.high = window.high > own->high + SKT_WIDEST_BERTH ? INFINITY : window.high;
    own->low = greatest(own->low, window.low);
    own->high = least(own->high, window.high);
    if (window.low > -INFINITY || window.high < INFINITY) {
        note_window(self, own, window);
    }
    return true;
}

static x_range range_of(const skt_hull *hull, const double heights[2]) {
    x_range range = {{hull->bounds.min.x, hull->bounds.min.x},
                     {hull->bounds.max.x, hull->bounds.max.x}};
    for (int i = 0; i < 2 && skt_is_slanted(hull); i++) {
        double a = (hull->low - hull->normal.y * heights[i]) / hull->normal.x;
        double b = (hull->high - hull->normal.y * heights[i]) / hull->normal.x;
        range.low[i] = greatest(range.low[i], least(a, b));
        range.high[i] = least(range.high[i], greatest(a, b));
    }
    return range;
}

static double middle_of(const x_range *range) {
    return range->low[0] + range->low[1] + range->high[0] + range->high[1];
}

// Of the hulls that lie beside a step, from left to right. Gives their number.
static uint32_t list_ranges(skt_flight_sweep *self, double height) {
    const double heights[] = {self->height, height};
    double middle = (self->height + height) / 2;
    bool passes_one_ways =
        self->def->drops_through && middle > self->def->height - 2 * SKT_ONE_WAY_DEPTH;
    uint32_t count = 0;
    for (const skt_hull *hull = self->hulls; hull < self->hulls + self->hull_count; hull++) {
        if (middle <= hull->bounds.min.y || middle >= hull->bounds.max.y ||
            (passes_one_ways && hull->kind == SKT_HULL_ONE_WAY)) {
            continue;
        }
        x_range range = range_of(hull, heights);
        uint32_t place = count++;
        for (; place > 0 && middle_of(&self->ranges[place - 1]) > middle_of(&range); place--) {
            self->ranges[place] = self->ranges[place - 1];
        }
        self->ranges[place] = range;
    }
    return count;
}

// Each gap has all of the earlier ranges on its left, and the rest on its right.
static uint32_t list_gaps(skt_flight_sweep *self, uint32_t range_count) {
    skt_rect bounds = self->platforms->bounds;
    x_range *gaps = self->gaps;
    double right[] = {bounds.max.x, bounds.max.x};
    for (uint32_t i = range_count + 1; i-- > 0;) {
        for (int k = 0; k < 2; k++) {
            gaps[i].high[k] = right[k];
            right[k] = i > 0 ? least(right[k], self->ranges[i - 1].low[k]) : 0;
        }
    }
    double left[] = {bounds.min.x, bounds.min.x};
    uint32_t count = 0;
    for (uint32_t i = 0; i <= range_count; i++) {
        if (left[0] <= gaps[i].high[0] + TOLERANCE && left[1] <= gaps[i].high[1] + TOLERANCE) {
            gaps[count++] = (x_range){{left[0], left[1]}, {gaps[i].high[0], gaps[i].high[1]}};
        }
        for (int k = 0; k < 2 && i < range_count; k++) {
            left[k] = greatest(left[k], self->ranges[i].high[k]);
        }
    }
    return count;
}

// A beam that can steer is of no use inside another.
static void add_beam(skt_flight_sweep *self, beam added) {
    for (uint32_t i = 0; i < self->beam_count && self->def->may_steer; i++) {
        beam *other = &self->beams[i];
        if (other->low <= added.low && other->high >= added.high) {
            return;
        }
        if (added.low <= other->low && added.high >= other->high) {
            *other = added;
            return;
        }
    }
    if (self->beam_count < MOST_BEAMS) {
        self->beams[self->beam_count++] = added;
    }
}

static void advance(skt_flight_sweep *self, double height) {
    uint32_t gap_count = list_gaps(self, list_ranges(self, height));
    uint32_t count = self->beam_count;
    if (!SKT_RESERVE(self->windows, self->window_capacity,
                     self->window_count + 2 * (size_t)count * gap_count)) {
        self->out_of_memory = true;
        gap_count = 0;
    }
    beam before[MOST_BEAMS];
    memcpy(before, self->beams, count * sizeof *before);
    self->beam_count = 0;
    double time = time_at(self, height);
    for (uint32_t i = 0; i < count; i++) {
        for (const x_range *gap = self->gaps; gap < self->gaps + gap_count; gap++) {
            beam next = before[i];
            if (!pass(self, &next, (skt_window){self->time, gap->low[0], gap->high[0]})) {
                continue;
            }
            next.low += next.slowest * (time - self->time);
            next.high += next.fastest * (time - self->time);
            if (pass(self, &next, (skt_window){time, gap->low[1], gap->high[1]})) {
                add_beam(self, next);
            }
        }
    }
    self->height = height;
    self->time = time;
}

static void touch_down(const skt_flight_sweep *self, const landing_place *place) {
    for (const beam *each = self->beams; each < self->beams + self->beam_count; each++) {
        if (place->low <= each->high && place->high >= each->low) {
            skt_touchdown touchdown = {place->span,
                                       place->height,
                                       {self->time, place->low, place->high},
                                       each->last_window};
            self->def->touch_down(&touchdown, self->def->user);
        }
    }
}

// Stops are kept in the order in which they are reached.
static void add_stop(skt_flight_sweep *self, double height, double end) {
    double sign = self->is_rising ? 1 : -1;
    if (!(sign * height > sign * self->height && sign * height <= sign * end)) {
        return;
    }
    uint32_t place = self->stop_count;
    while (place > 0 && sign * self->stops[place - 1] > sign * height) {
        place--;
    }
    if (place > 0 && self->stops[place - 1] == height) {
        return;
    }
    if (!SKT_RESERVE(self->stops, self->stop_capacity, self->stop_count + 1)) {
        self->out_of_memory = true;
        return;
    }
    for (uint32_t i = self->stop_count++; i > place; i--) {
        self->stops[i] = self->stops[i - 1];
    }
    self->stops[place] = height;
}

static void add_slanted_stops(skt_flight_sweep *self, const skt_hull *hull, double end) {
    const double sides[] = {hull->bounds.min.x, hull->bounds.max.x};
    for (int i = 0; i < 2; i++) {
        add_stop(self, (hull->low - hull->normal.x * sides[i]) / hull->normal.y, end);
        add_stop(self, (hull->high - hull->normal.x * sides[i]) / hull->normal.y, end);
    }
    if (hull->outwards.y > 0) {
        return; // an arc bulges away from a floor
    }
    double last = time_at(self, end);
    for (int i = 1; self->time + i * LONGEST_SLANTED_STEP < last; i++) {
        double time = self->time + i * LONGEST_SLANTED_STEP;
        add_stop(self, self->def->top - time * time, end);
    }
}

static void gather_hulls(skt_flight_sweep *self, skt_band_scan scan, double end) {
    self->hull_count = 0;
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        bool is_beside =
            hull->bounds.min.y < scan.rect.max.y && hull->bounds.max.y > scan.rect.min.y;
        if (!is_beside || !(hull->barred >> self->def->move & 1) ||
            (self->is_rising && hull->kind == SKT_HULL_ONE_WAY)) {
            continue;
        }
        skt_hull own = *hull;
        add_stop(self, own.bounds.min.y, end);
        add_stop(self, own.bounds.max.y, end);
        if (skt_is_slanted(&own)) {
            own.low -= own.outwards.y < 0 && self->def->speed > 0 ? BULGE * own.normal.y : 0;
            add_slanted_stops(self, &own, end);
        }
        self->out_of_memory |= !SKT_APPEND(self->hulls, self->hull_count, self->hull_capacity, own);
    }
    self->out_of_memory |= !SKT_RESERVE(self->ranges, self->range_capacity, self->hull_count + 1) ||
                           !SKT_RESERVE(self->gaps, self->gap_capacity, self->hull_count + 1);
}

static void add_place(skt_flight_sweep *self, landing_place place, double end) {
    add_stop(self, place.height, end);
    self->out_of_memory |=
        !SKT_APPEND(self->places, self->place_count, self->place_capacity, place);
}

// A slope or a ladder is landed on at its ends, which are never more than a band apart.
static void gather_places(skt_flight_sweep *self, skt_band_scan scan, double end) {
    skt_surface_kinds kinds =
        self->is_rising ? 1U << SKT_SURFACE_CEILING : SKT_FLOORS | SKT_LADDERS;
    skt_span_id id;
    for (const skt_span *span; (span = skt_next_span(&scan, &id));) {
        if (!(kinds >> span->kind & 1) || span->is_low) {
            continue;
        }
        if (skt_is_level_span(span)) {
            skt_rect bounds = skt_sure_footing(span);
            add_place(self, (landing_place){id, bounds.min.y, bounds.min.x, bounds.max.x}, end);
            continue;
        }
        double reach = span->kind == SKT_SPAN_LADDER ? LADDER_REACH : SKT_TOUCH;
        for (int i = 0; i < 2; i++) {
            add_place(self,
                      (landing_place){id, span->ends[i].y, span->ends[i].x - reach,
                                      span->ends[i].x + reach},
                      end);
        }
    }
}

static void land_here(const skt_flight_sweep *self) {
    for (uint32_t i = 0; i < self->place_count && self->height != self->def->top; i++) {
        if (self->places[i].height == self->height) {
            touch_down(self, &self->places[i]);
        }
    }
}

static void cross_band(skt_flight_sweep *self, int32_t band, double end, skt_rect *examined) {
    double time = time_at(self, end) - self->time;
    skt_rect reach = {{INFINITY, least(self->height, end)},
                      {-INFINITY, greatest(self->height, end)}};
    for (const beam *each = self->beams; each < self->beams + self->beam_count; each++) {
        reach.min.x =
            least(reach.min.x, each->low + least(each->slowest, 0) * time - SKT_WIDEST_BERTH);
        reach.max.x = greatest(reach.max.x,
                               each->high + greatest(each->fastest, 0) * time + SKT_WIDEST_BERTH);
    }
    *examined = skt_rect_join(*examined, reach);

    skt_band_scan scan = skt_scan_band(self->platforms, band, reach);
    self->stop_count = self->place_count = 0;
    add_stop(self, end, end);
    if (self->def->drops_through) {
        add_stop(self, self->def->height - 2 * SKT_ONE_WAY_DEPTH, end);
    }
    gather_hulls(self, scan, end);
    if (!self->is_rising || self->def->move == SKT_MOVE_LAUNCH) {
        gather_places(self, scan, end);
    }
    land_here(self);
    for (uint32_t i = 0; i < self->stop_count && self->beam_count > 0 && !self->out_of_memory;
         i++) {
        advance(self, self->stops[i]);
        land_here(self);
    }
}

static bool goes_on(const skt_flight_sweep *self) {
    return self->beam_count > 0 && !self->out_of_memory;
}

bool skt_sweep_flights(skt_flight_sweep *sweep, const skt_platforms *platforms,
                       const skt_sweep_def *def, skt_rect *examined) {
    sweep->platforms = platforms;
    sweep->def = def;
    sweep->is_rising = true;
    sweep->height = def->height;
    sweep->time = time_at(sweep, def->height);
    sweep->beams[0] = (beam){def->low, def->high, -def->speed, def->speed, 0};
    sweep->beam_count = 1;
    sweep->window_count = 0;
    window_node first = {{sweep->time, def->low, def->high}, NO_WINDOW};
    sweep->out_of_memory =
        !SKT_APPEND(sweep->windows, sweep->window_count, sweep->window_capacity, first);

    for (int32_t band = skt_band_at(platforms, def->height);
         sweep->height < def->top && goes_on(sweep); band++) {
        bool is_in_the_sky = band >= (int32_t)platforms->band_count;
        cross_band(sweep, band,
                   is_in_the_sky ? def->top : least(skt_band_bottom(platforms, band + 1), def->top),
                   examined);
    }
    sweep->is_rising = false;
    double bottom =
        def->move == SKT_MOVE_LAUNCH ? def->top : greatest(def->bottom, platforms->bounds.min.y);
    int32_t band = skt_band_at(platforms, def->top);
    band = band > (int32_t)platforms->band_count ? (int32_t)platforms->band_count : band;
    for (; sweep->height > bottom && goes_on(sweep); band--) {
        cross_band(sweep, band, greatest(skt_band_bottom(platforms, band), bottom), examined);
    }
    return !sweep->out_of_memory;
}

uint32_t skt_list_windows(const skt_flight_sweep *sweep, const skt_touchdown *touchdown,
                          skt_window windows[SKT_MOST_WINDOWS]) {
    skt_window landing = touchdown->window;
    uint32_t last = touchdown->last_window;
    if (sweep->windows[last].window.time == landing.time) {
        landing.low = greatest(landing.low, sweep->windows[last].window.low);
        landing.high = least(landing.high, sweep->windows[last].window.high);
        last = sweep->windows[last].parent;
    }
    uint32_t count = 1;
    for (uint32_t i = last; i != NO_WINDOW; i = sweep->windows[i].parent) {
        count++;
    }
    if (count < 2 || count > SKT_MOST_WINDOWS) {
        return 0;
    }
    uint32_t place = count;
    windows[--place] = landing;
    for (uint32_t i = last; i != NO_WINDOW; i = sweep->windows[i].parent) {
        windows[--place] = sweep->windows[i].window;
    }
    return count;
}
