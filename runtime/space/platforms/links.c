// Sweeps a few arcs from each take-off, the lowest first, and keeps the best flight to each span.
#include "space/platforms/links.h"

#include "base/memory.h"
#include "curve/arc.h"
#include "space/platforms/hulls.h"
#include "space/platforms/scan.h"
#include "space/platforms/spans.h"

enum {
    MOST_TOPS = 40,
    EVEN_TOPS = 8,    // a body that cannot steer needs more of them to choose from
    MOST_STRIDES = 8, // from span to span, in telling that one can be walked to
};

// In metres.
static const double CLEARANCE = 0.4; // of an arc that is meant to clear a ledge
static const double LEAST_CLEARANCE = 0.02;
static const double FOOTING = 0.1;        // beyond the radius
static const double PIT_CLEARANCE = 0.12; // of an arc that a game flies beneath one
static const float LINK_PRICE = 1;
static const float LAUNCH_PRICE = 5;

typedef enum way_off {
    BY_JUMP,
    OFF_THE_LEFT,
    OFF_THE_RIGHT,
    STRAIGHT_DOWN,
    BY_LAUNCH,
    BY_LADDER,
} way_off;

typedef struct skt_link_choice {
    skt_platform_link link; // of SKT_NO_RANK for a span that is better walked to
    uint8_t way;
    double top; // of its arc
} skt_link_choice;

typedef struct job {
    skt_linker *linker;
    const skt_platforms *platforms;
    const skt_span *span;
    skt_span_id id;
    skt_sweep_def def;
    way_off way;
    bool only_improves; // it takes more than the body's limits, for no span that those cannot reach
    skt_rect examined;
    bool out_of_memory;
} job;

void skt_linker_free(skt_linker *linker) {
    skt_flight_sweep_destroy(linker->sweep);
    skt_free(linker->choices);
}

static void add_choice(job *self, skt_platform_link link, way_off way) {
    skt_linker *linker = self->linker;
    self->out_of_memory |=
        !SKT_APPEND(linker->choices, linker->choice_count, linker->choice_capacity,
                    (skt_link_choice){link, (uint8_t)way, self->def.top});
}

// No flight is wanted to the spans that lie a short, plain walk or climb away.
static void rule_out_neighbours(job *self) {
    add_choice(self, (skt_platform_link){.to = self->id, .rank = SKT_NO_RANK}, BY_JUMP);
    for (int end = 0; end < 2; end++) {
        const skt_span *span = self->span;
        for (int i = 0; i < MOST_STRIDES && span->next[end] != SKT_NO_POLY; i++) {
            skt_span_id id = span->next[end];
            span = skt_span_of(self->platforms, id);
            self->examined = skt_rect_join(self->examined, skt_span_bounds(span));
            if (span->kind != self->span->kind || span->is_low || span->cost > self->span->cost) {
                break;
            }
            add_choice(self, (skt_platform_link){.to = id, .rank = SKT_NO_RANK}, BY_JUMP);
            if (skt_distance_between(span->ends[end], self->span->ends[end]) >
                2 * self->platforms->body.sprint_air_speed *
                        sqrtf(self->platforms->body.highest_arc) +
                    1) {
                break;
            }
        }
    }
    self->examined = skt_rect_grown(self->examined, self->platforms->body.climb + SKT_ON_SPAN);
}

static float price_of(const job *self, const skt_platform_link *link, double top) {
    const skt_platforms *platforms = self->platforms;
    skt_vec2 summit = {(link->take_off.x + link->landing.x) / 2.0, top};
    double up_and_down = 2 * top - link->take_off.y - link->landing.y;
    double length = skt_distance_between((skt_vec2){link->take_off.x, 0},
                                         (skt_vec2){link->landing.x, up_and_down});
    float cost = skt_cost_at(platforms, summit);
    return (float)length * (cost > 0 ? cost : 1) +
           skt_price_of_rank(link->rank, platforms->body.is_padded) +
           (self->way == BY_LAUNCH ? LAUNCH_PRICE : LINK_PRICE);
}

// The rank that a flight to a span has to beat, and the choice that it would then replace.
static uint32_t rank_to_beat(const job *self, skt_span_id span, skt_link_choice **rival) {
    uint32_t rank = self->only_improves ? 0 : SKT_NO_RANK;
    uint32_t best = SKT_NO_RANK;
    *rival = NULL;
    for (uint32_t i = 0; i < self->linker->choice_count; i++) {
        skt_link_choice *choice = &self->linker->choices[i];
        if (choice->link.to != span) {
            continue;
        }
        if (choice->link.rank == SKT_NO_RANK) {
            return 0;
        }
        best = choice->link.rank < best ? choice->link.rank : best;
        if (choice->way == self->way) {
            *rival = choice;
            rank = choice->link.rank;
        }
    }
    // Each way down has a link of its own, but a jump has to beat them all.
    rank = self->way == BY_JUMP && best < SKT_NO_RANK ? best : rank;
    return rank <= (self->platforms->body.is_padded ? 0 : SKT_PLAIN_RANK) ? 0 : rank;
}

static void consider(const skt_touchdown *touchdown, void *user) {
    job *self = user;
    const skt_platform_class *body = &self->platforms->body;
    const skt_sweep_def *def = &self->def;
    skt_link_choice *rival;
    uint32_t to_beat = rank_to_beat(self, touchdown->span, &rival);
    if (to_beat == 0 ||
        (self->way == BY_JUMP && touchdown->height - def->height > body->highest_ledge)) {
        return;
    }
    skt_window windows[SKT_MOST_WINDOWS];
    uint32_t count = skt_list_windows(self->linker->sweep, touchdown, windows);
    double onward = (self->way == OFF_THE_RIGHT) - (self->way == OFF_THE_LEFT);
    skt_flight_limits limits = {def->speed, onward * def->speed / 2, body->radius + FOOTING,
                                def->may_steer};
    skt_platform_link link = {.to = touchdown->span,
                              .take_off.y = (float)def->height,
                              .landing.y = (float)touchdown->height,
                              .move = (uint8_t)def->move,
                              .drops_through = def->drops_through};
    double speed = count > 0 ? skt_fit_flight(windows, count, &limits, to_beat, &link) : -1;
    bool turns_back = !def->may_steer && onward * (link.landing.x - link.take_off.x) < 0;
    if (speed < 0 || turns_back) {
        return;
    }
    double time = windows[count - 1].time - windows[0].time;
    double top = self->way == BY_LAUNCH ? touchdown->height : def->top;
    if (self->way == BY_LAUNCH) {
        time = sqrt(top + CLEARANCE - def->height) - sqrt(CLEARANCE);
    } else if (self->way == BY_JUMP && !self->only_improves && speed > body->air_speed * 1.001) {
        link.move = SKT_MOVE_SPRINT_JUMP;
    }
    link.lift = (float)(time * time);
    link.cost = price_of(self, &link, top);
    if (rival) {
        rival->link = link;
        rival->top = def->top;
    } else {
        add_choice(self, link, self->way);
    }
}

static void sweep(job *self, way_off way, skt_move move, double top) {
    self->way = way;
    self->def.move = move;
    self->def.top = top;
    self->def.drops_through = way == STRAIGHT_DOWN && self->span->kind != SKT_SURFACE_CEILING;
    self->out_of_memory |=
        !skt_sweep_flights(self->linker->sweep, self->platforms, &self->def, &self->examined);
}

typedef struct top_list {
    double lowest, highest, spacing;
    double tops[MOST_TOPS];
    uint32_t count;
} top_list;

// In order. One that is near another is left out, so the first to be added count most.
static void add_top(top_list *list, double top, double spacing) {
    if (!(top > list->lowest && top <= list->highest) || list->count == MOST_TOPS) {
        return;
    }
    uint32_t place = list->count;
    for (uint32_t i = 0; i < list->count; i++) {
        if (fabs(list->tops[i] - top) < spacing) {
            return;
        }
        place -= list->tops[i] > top;
    }
    for (uint32_t i = list->count++; i > place; i--) {
        list->tops[i] = list->tops[i - 1];
    }
    list->tops[place] = top;
}

// The longest flight under a ceiling just touches it, and the slowest over a ledge just clears it.
static top_list choose_tops(job *self) {
    const skt_platform_class *body = &self->platforms->body;
    const skt_sweep_def *def = &self->def;
    top_list list = {def->height + LEAST_CLEARANCE, def->height + body->highest_arc};
    double fine = body->highest_arc / (MOST_TOPS - 2);
    double reach = def->speed * sqrtf(body->highest_arc);
    skt_rect above = {{def->low - reach, list.lowest}, {def->high + reach, list.highest}};
    self->examined = skt_rect_join(self->examined, above);

    skt_band_scan scan = skt_scan_rect(self->platforms, above);
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        if (hull->kind != SKT_HULL_ONE_WAY && hull->outwards.y <= 0 && hull->outwards.x == 0) {
            bool is_risky = body->is_padded && hull->kind == SKT_HULL_PIT;
            add_top(&list, hull->bounds.min.y - (is_risky ? PIT_CLEARANCE : SKT_TOUCH), fine);
        }
    }
    add_top(&list, list.highest, SKT_TOUCH);
    bool has_slants = false;
    add_top(&list, def->height + CLEARANCE, CLEARANCE / 2 + fine);
    scan = skt_scan_rect(self->platforms, above);
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        has_slants |= skt_is_slanted(hull) && hull->outwards.y < 0;
        if (hull->outwards.y >= 0 && hull->outwards.x == 0) {
            add_top(&list, hull->bounds.max.y + CLEARANCE, CLEARANCE / 2 + fine);
        }
    }
    int even = def->may_steer && !has_slants ? 2 : EVEN_TOPS;
    for (int i = 1; i < even; i++) {
        add_top(&list, def->height + body->highest_arc * i / even, body->highest_arc / even / 2);
    }
    return list;
}

static bool has_tight_jump(const job *self, double top) {
    for (uint32_t i = 0; i < self->linker->choice_count; i++) {
        const skt_link_choice *choice = &self->linker->choices[i];
        if (choice->top == top && choice->link.rank > SKT_ROOMY_RANK &&
            choice->link.rank < SKT_NO_RANK) {
            return true;
        }
    }
    return false;
}

static void add_jumps(job *self) {
    const skt_platform_class *body = &self->platforms->body;
    top_list list = choose_tops(self);
    for (uint32_t i = 0; i < list.count; i++) {
        sweep(self, BY_JUMP, SKT_MOVE_JUMP, list.tops[i]);
    }
    if (!body->is_padded) {
        return;
    }
    self->only_improves = true;
    double speed = self->def.speed;
    self->def.speed += (2 * (body->radius + FOOTING)) / sqrtf(body->highest_arc);
    for (uint32_t i = 0; i < list.count; i++) {
        if (has_tight_jump(self, list.tops[i])) {
            sweep(self, BY_JUMP, SKT_MOVE_JUMP, list.tops[i]);
        }
    }
    if (has_tight_jump(self, list.highest)) {
        sweep(self, BY_JUMP, SKT_MOVE_JUMP, list.highest + CLEARANCE);
    }
    self->def.speed = speed;
    self->only_improves = false;
}

// A true box is clear of the ledge a hair past the end of its span.
static void add_steps_off(job *self) {
    for (int end = 0; end < 2; end++) {
        if (self->span->next[end] == SKT_NO_POLY || self->platforms->body.crawls) {
            self->def.low = self->def.high =
                self->span->ends[end].x + (end ? SKT_TOUCH : -SKT_TOUCH);
            self->def.height = self->span->ends[end].y;
            self->def.bottom = self->def.height - self->platforms->body.deepest_drop;
            sweep(self, end ? OFF_THE_RIGHT : OFF_THE_LEFT, SKT_MOVE_DROP, self->def.height);
        }
    }
}

static void take_off_from(job *self, double low, double high, double height) {
    const skt_platform_class *body = &self->platforms->body;
    skt_sweep_def *def = &self->def;
    def->low = low;
    def->high = high;
    def->height = height;
    if (self->span->kind == SKT_SURFACE_CEILING) {
        def->bottom = -INFINITY;
        def->speed = 0;
        sweep(self, STRAIGHT_DOWN, SKT_MOVE_DROP, height);
        return;
    }
    def->bottom = height - body->deepest_drop;
    if (body->deepest_drop > 0) {
        sweep(self, STRAIGHT_DOWN, SKT_MOVE_DROP, height);
    }
    if (body->highest_arc > 0) {
        add_jumps(self);
    }
    if (body->crawls && self->span->kind == SKT_SURFACE_FLOOR) {
        def->speed = 0;
        sweep(self, BY_LAUNCH, SKT_MOVE_LAUNCH, height + SKT_HIGHEST_LAUNCH);
        def->speed = body->sprint_air_speed;
    }
}

// A slope or a ladder is left from its ends.
static void add_flights(job *self) {
    const skt_span *span = self->span;
    if (span->kind == SKT_SURFACE_FLOOR && self->platforms->body.deepest_drop > 0) {
        add_steps_off(self);
    }
    if (skt_is_level_span(span)) {
        skt_rect bounds = skt_sure_footing(span);
        take_off_from(self, bounds.min.x, bounds.max.x, bounds.min.y);
        return;
    }
    for (int end = 0; end < 2; end++) {
        bool is_next_ones = end == 1 && span->next[1] != SKT_NO_POLY &&
                            skt_span_of(self->platforms, span->next[1])->kind == span->kind;
        if (!is_next_ones) {
            take_off_from(self, span->ends[end].x, span->ends[end].x, span->ends[end].y);
        }
    }
}

static void add_ladder_ends(job *self) {
    bool is_ladder = self->span->kind == SKT_SPAN_LADDER;
    skt_band_scan scan =
        skt_scan_rect(self->platforms, skt_rect_grown(skt_span_bounds(self->span), SKT_TOUCH));
    skt_span_id id;
    for (const skt_span *other; (other = skt_next_span(&scan, &id));) {
        const skt_span *ladder = is_ladder ? self->span : other;
        const skt_span *floor = is_ladder ? other : self->span;
        if (ladder->kind != SKT_SPAN_LADDER || floor->kind != SKT_SURFACE_FLOOR) {
            continue;
        }
        double share =
            (ladder->ends[0].x - floor->ends[0].x) / (floor->ends[1].x - floor->ends[0].x);
        skt_vec2 point =
            skt_nearest_on_span(floor, skt_point_between(floor->ends[0], floor->ends[1], share));
        if (skt_distance_between(point, skt_nearest_on_span(ladder, point)) <= SKT_TOUCH) {
            vec2s at = {{(float)point.x, (float)point.y}};
            add_choice(self,
                       (skt_platform_link){id, LINK_PRICE / 4, at, at, .move = SKT_MOVE_CLIMB},
                       BY_LADDER);
        }
    }
}

bool skt_link_span(skt_linker *linker, const skt_platforms *platforms, skt_span_id id) {
    const skt_platform_class *body = &platforms->body;
    skt_span *span = skt_span_of(platforms, id);
    linker->sweep = linker->sweep ? linker->sweep : skt_flight_sweep_create();
    if (!linker->sweep) {
        return false;
    }
    linker->choice_count = 0;
    job self = {linker, platforms, span, id, .examined = skt_span_bounds(span)};
    self.def = (skt_sweep_def){.speed = body->sprint_air_speed,
                               .may_steer = body->air_control,
                               .touch_down = consider,
                               .user = &self};
    rule_out_neighbours(&self);
    if (body->climbs_ladders) {
        add_ladder_ends(&self);
    }
    if (!span->is_low && span->kind != SKT_SURFACE_WALL) {
        add_flights(&self);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < linker->choice_count; i++) {
        count += linker->choices[i].link.rank != SKT_NO_RANK;
    }
    if (self.out_of_memory || (count > 0 && !SKT_RESIZE(span->links, count))) {
        return false;
    }
    span->link_count = 0;
    for (uint32_t i = 0; i < linker->choice_count; i++) {
        if (linker->choices[i].link.rank != SKT_NO_RANK) {
            span->links[span->link_count++] = linker->choices[i].link;
        }
    }
    span->examined = self.examined;
    span->is_linked = true;
    return true;
}
