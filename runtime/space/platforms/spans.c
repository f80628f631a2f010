// Spans are the sides of hulls, and the middles of ladders, less whatever lies inside another hull.
#include "space/platforms/spans.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/triangle.h"
#include "space/platforms/hulls.h"
#include "space/platforms/ladders.h"

// A search comes into each span by one point, which serves poorly for a longer one.
static const double LONGEST_SPAN = 8;
static const double ROUNDING = 1e-4; // by which a side may be inside a hull that it lies along
static const double SHORTEST_SPAN = SKT_TOUCH;

// A part of a line, in shares of its length.
typedef struct cover {
    double from, to;
    bool bars_crouching;
} cover;

typedef struct builder {
    const skt_platforms *platforms;
    const skt_band *band;
    skt_rect strip;
    skt_span *lines, *spans;
    cover *covers;
    double *cuts;
    uint32_t line_count, span_count, cover_count, cut_count;
    uint32_t line_capacity, span_capacity, cover_capacity, cut_capacity;
    bool out_of_memory;
} builder;

float skt_cost_at(const skt_platforms *platforms, skt_vec2 anchor) {
    skt_vec2 ankles = {anchor.x, anchor.y + skt_fmin(0.05, platforms->body.radius)};
    skt_flat_kind kind = skt_flat_kind_at(platforms->map, skt_flipped(ankles));
    bool is_terrain = kind > SKT_FLAT_FLOOR && kind < SKT_FLAT_VOID;
    float cost = is_terrain ? platforms->body.costs[kind - 1] : 1;
    if (kind == SKT_FLAT_VOID || kind >= SKT_FLAT_PIT || cost == INFINITY) {
        return 0;
    }
    for (uint32_t i = platforms->edits.area_count; i-- > 0;) {
        const skt_nav_area *area = &platforms->edits.areas[i];
        if (skt_rects_touch(skt_side_rect(area->box), (skt_rect){ankles, ankles})) {
            return skt_combined_cost(cost, area->cost);
        }
    }
    return cost;
}

static void add_line(builder *self, skt_vec2 from, skt_vec2 to, uint8_t kind) {
    skt_span line = {{from, to}, {SKT_NO_POLY, SKT_NO_POLY}, .kind = kind};
    if (skt_rects_touch(skt_span_bounds(&line), self->strip)) {
        self->out_of_memory |=
            !SKT_APPEND(self->lines, self->line_count, self->line_capacity, line);
    }
}

static void add_side(builder *self, skt_vec2 from, skt_vec2 to) {
    const skt_platform_class *body = &self->platforms->body;
    double run = to.x - from.x;
    double rise = fabs(to.y - from.y);
    if (fabs(run) + rise < SHORTEST_SPAN) {
        return;
    }
    if (run > 0 && rise <= body->steepest_rise * run) {
        add_line(self, from, to, SKT_SURFACE_FLOOR);
    } else if (body->crawls) {
        add_line(self, from, to,
                 rise <= -run * (1 + ROUNDING) ? SKT_SURFACE_CEILING : SKT_SURFACE_WALL);
    }
}

// Cuts one of a hull's corners off, into two points in the order of its outline.
static void bevel(const skt_hull *hull, skt_vec2 corner, bool is_level_first, skt_vec2 points[2]) {
    points[0] = points[1] = corner;
    double along = hull->normal.x * corner.x + hull->normal.y * corner.y;
    double excess = along - skt_fmin(skt_fmax(along, hull->low), hull->high);
    if (skt_is_slanted(hull) && fabs(excess) > ROUNDING / 10) {
        points[!is_level_first].x -= excess / hull->normal.x;
        points[is_level_first].y -= excess / hull->normal.y;
    }
}

// Those that face the way that its face did.
static void add_sides(builder *self, const skt_hull *hull) {
    skt_rect box = hull->bounds;
    const skt_vec2 corners[] = {{box.min.x, box.max.y}, box.max, {box.max.x, box.min.y}, box.min};
    skt_vec2 outline[8];
    for (size_t i = 0; i < 4; i++) {
        bevel(hull, corners[i], i % 2, &outline[2 * i]);
    }
    for (int i = 0; i < 8; i++) {
        skt_vec2 from = outline[i];
        skt_vec2 to = outline[(i + 1) % 8];
        bool is_outer =
            (from.y - to.y) * hull->outwards.x + (to.x - from.x) * hull->outwards.y >= 0;
        if (is_outer && (hull->kind == SKT_HULL_SOLID || to.x > from.x)) {
            add_side(self, from, to);
        }
    }
}

// A body can hold a ladder that its middle is on.
static void add_ladder(skt_vec2 from, skt_vec2 to, void *user) {
    builder *self = user;
    from.y -= self->platforms->body.height / 2;
    add_line(self, from, to, SKT_SPAN_LADDER);
}

// Lines that may run on from each other come together, in order.
static int compare_lines(const void *first, const void *second) {
    const skt_span *lines[] = {first, second};
    double keys[2][7];
    for (int i = 0; i < 2; i++) {
        const skt_vec2 *ends = lines[i]->ends;
        skt_rect box = skt_span_bounds(lines[i]);
        bool is_level = ends[0].y == ends[1].y;
        keys[i][0] = lines[i]->kind;
        keys[i][1] = (ends[1].x > ends[0].x) - (ends[1].x < ends[0].x);
        keys[i][2] = (ends[1].y > ends[0].y) - (ends[1].y < ends[0].y);
        keys[i][3] = is_level ? box.min.y : box.min.x;
        keys[i][4] = is_level ? box.min.x : box.min.y;
        keys[i][5] = box.max.x;
        keys[i][6] = box.max.y;
    }
    for (size_t k = 0; k < SKT_COUNT_OF(keys[0]); k++) {
        keys[0][k] -= keys[1][k];
    }
    return skt_first_sign(keys[0], SKT_COUNT_OF(keys[0]));
}

// Takes in a later line if the two are level or upright, and overlap.
static bool absorb(skt_span *line, const skt_span *other) {
    skt_rect own = skt_span_bounds(line);
    skt_rect both = skt_rect_join(own, skt_span_bounds(other));
    bool runs_on = line->ends[1].x > line->ends[0].x || line->ends[1].y > line->ends[0].y;
    bool other_runs_on = other->ends[1].x > other->ends[0].x || other->ends[1].y > other->ends[0].y;
    if (line->kind != other->kind || runs_on != other_runs_on ||
        (both.min.x != both.max.x && both.min.y != both.max.y) ||
        !skt_rects_touch(skt_rect_grown(own, ROUNDING), skt_span_bounds(other))) {
        return false;
    }
    line->ends[!runs_on] = both.min;
    line->ends[runs_on] = both.max;
    return true;
}

static void add_cut(builder *self, double share) {
    if (share > 0 && share < 1) {
        self->out_of_memory |= !SKT_APPEND(self->cuts, self->cut_count, self->cut_capacity, share);
    }
}

static void add_cover(builder *self, const skt_span *line, const skt_hull *hull,
                      bool bars_crouching) {
    skt_hull_crossing deep;
    skt_hull_crossing whole;
    if (skt_cross_hull(hull, line->ends[0], line->ends[1], ROUNDING, &deep) && deep.enters < 1 &&
        deep.leaves > 0 && skt_cross_hull(hull, line->ends[0], line->ends[1], 0, &whole)) {
        cover part = {whole.enters, whole.leaves, bars_crouching};
        self->out_of_memory |=
            !SKT_APPEND(self->covers, self->cover_count, self->cover_capacity, part);
        add_cut(self, part.from);
        add_cut(self, part.to);
    }
}

static void find_covers(builder *self, const skt_span *line) {
    const skt_platform_class *body = &self->platforms->body;
    skt_move move = line->kind == SKT_SURFACE_FLOOR ? SKT_MOVE_WALK : SKT_MOVE_CRAWL;
    move = line->kind == SKT_SPAN_LADDER ? SKT_MOVE_CLIMB : move;
    bool crouches = body->crouch > 0 && line->kind == SKT_SURFACE_FLOOR;
    skt_rect bounds = skt_span_bounds(line);
    const skt_band *band = self->band;
    uint32_t i = 0;
    SKT_BISECT(i, band->hull_count, band->hulls[i].right_so_far < bounds.min.x);
    for (; i < band->hull_count && band->hulls[i].bounds.min.x <= bounds.max.x; i++) {
        const skt_hull *hull = &band->hulls[i];
        if (hull->kind == SKT_HULL_ONE_WAY || !skt_rects_touch(hull->bounds, bounds)) {
            continue;
        }
        if (hull->barred >> move & 1) {
            add_cover(self, line, hull, !crouches);
        }
        if (crouches && hull->barred >> SKT_MOVE_CROUCH & hull->barred >> move & 1) {
            skt_hull raised = skt_hull_raised(*hull, body->height - body->crouch);
            add_cover(self, line, &raised, true);
        }
    }
}

static void cut_at_columns(builder *self, const skt_span *line, double origin, double width) {
    skt_rect bounds = skt_span_bounds(line);
    for (int32_t column = (int32_t)ceil((bounds.min.x - origin) / width);
         origin + column * width < bounds.max.x; column++) {
        add_cut(self,
                (origin + column * width - line->ends[0].x) / (line->ends[1].x - line->ends[0].x));
    }
}

// Wherever its cost may change.
static void cut_at_borders(builder *self, const skt_span *line) {
    const skt_platforms *platforms = self->platforms;
    const skt_lattice *lattice = &platforms->map->lattice;
    cut_at_columns(self, line, lattice->origin.x, lattice->width);
    for (uint32_t i = 0; i < platforms->edits.area_count; i++) {
        skt_hull area = {skt_rect_grown(skt_side_rect(platforms->edits.areas[i].box), SKT_TOUCH)};
        skt_hull_crossing crossing;
        if (skt_cross_hull(&area, line->ends[0], line->ends[1], 0, &crossing)) {
            add_cut(self, crossing.enters);
            add_cut(self, crossing.leaves);
        }
    }
}

static int compare_shares(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return skt_first_sign(&difference, 1);
}

// The part between two cuts. Its cost is 0 if it is covered.
static skt_span part_of(const builder *self, const skt_span *line, double from, double to) {
    skt_span part = *line;
    part.ends[0] = from > 0 ? skt_point_between(line->ends[0], line->ends[1], from) : line->ends[0];
    part.ends[1] = to < 1 ? skt_point_between(line->ends[0], line->ends[1], to) : line->ends[1];
    double middle = (from + to) / 2;
    for (uint32_t i = 0; i < self->cover_count; i++) {
        if (middle > self->covers[i].from && middle < self->covers[i].to) {
            if (self->covers[i].bars_crouching) {
                return part;
            }
            part.is_low = true;
        }
    }
    part.cost =
        skt_cost_at(self->platforms, skt_point_between(line->ends[0], line->ends[1], middle));
    return part;
}

static void keep(builder *self, skt_span span) {
    if (span.cost > 0 && skt_span_length(&span) >= SHORTEST_SPAN) {
        self->out_of_memory |=
            !SKT_APPEND(self->spans, self->span_count, self->span_capacity, span);
    }
}

static void add_free_parts(builder *self, const skt_span *line) {
    self->cover_count = self->cut_count = 0;
    find_covers(self, line);
    cut_at_borders(self, line);
    if (self->cut_count > 1) {
        qsort(self->cuts, self->cut_count, sizeof *self->cuts, compare_shares);
    }
    skt_span run = {0};
    double from = 0;
    for (uint32_t i = 0; i <= self->cut_count; i++) {
        double to = i < self->cut_count ? self->cuts[i] : 1;
        if ((to - from) * skt_span_length(line) < ROUNDING) {
            continue;
        }
        skt_span part = part_of(self, line, from, to);
        if (part.cost == run.cost && part.is_low == run.is_low) {
            run.ends[1] = part.ends[1];
        } else {
            keep(self, run);
            run = part;
        }
        from = to;
    }
    keep(self, run);
}

// Gives false if none of it lies in a rectangle. A level line belongs to the band above it.
static bool clip_line(skt_span *line, skt_rect rect) {
    skt_hull window = {rect};
    if (skt_is_level_span(line)) {
        window.bounds.min.y = line->ends[0].y >= rect.min.y ? -INFINITY : rect.min.y;
    } else if (line->ends[0].x == line->ends[1].x) {
        window.bounds.min.x = line->ends[0].x >= rect.min.x ? -INFINITY : rect.min.x;
    }
    skt_hull_crossing inside;
    if (!skt_cross_hull(&window, line->ends[0], line->ends[1], 0, &inside) || inside.enters >= 1 ||
        inside.leaves <= 0) {
        return false;
    }
    const double shares[] = {skt_fmax(inside.enters, 0), skt_fmin(inside.leaves, 1)};
    const skt_vec2 ends[] = {line->ends[0], line->ends[1]};
    bool is_straight = ends[0].x == ends[1].x || ends[0].y == ends[1].y;
    for (int i = 0; i < 2; i++) {
        // A straight line's new ends do not depend on how long it was.
        skt_vec2 end = is_straight ? ends[i] : skt_point_between(ends[0], ends[1], shares[i]);
        line->ends[i] = (skt_vec2){skt_fmin(skt_fmax(end.x, rect.min.x), rect.max.x),
                                   skt_fmin(skt_fmax(end.y, rect.min.y), rect.max.y)};
    }
    return skt_span_length(line) >= SHORTEST_SPAN;
}

static void add_in_sections(builder *self, skt_span line) {
    if (!clip_line(&line, self->strip)) {
        return;
    }
    skt_rect bounds = skt_span_bounds(&line);
    skt_rect section = self->strip;
    for (int32_t column = (int32_t)floor(bounds.min.x / LONGEST_SPAN);
         column * LONGEST_SPAN <= bounds.max.x; column++) {
        section.min.x = column * LONGEST_SPAN;
        section.max.x = section.min.x + LONGEST_SPAN;
        skt_span part = line;
        if (clip_line(&part, section)) {
            add_free_parts(self, &part);
        }
    }
}

int skt_compare_spans(const void *first, const void *second) {
    const skt_span *a = first;
    const skt_span *b = second;
    const double differences[] = {skt_span_bounds(a).min.x - skt_span_bounds(b).min.x,
                                  a->ends[0].x - b->ends[0].x,
                                  a->ends[0].y - b->ends[0].y,
                                  a->ends[1].x - b->ends[1].x,
                                  a->ends[1].y - b->ends[1].y,
                                  a->kind - b->kind,
                                  a->is_low - b->is_low,
                                  a->cost - b->cost};
    return skt_first_sign(differences, SKT_COUNT_OF(differences));
}

static void list_lines(builder *self) {
    const skt_platform_class *body = &self->platforms->body;
    for (uint32_t i = 0; i < self->band->hull_count; i++) {
        const skt_hull *hull = &self->band->hulls[i];
        bool is_avoided = body->crawls && body->avoid >> hull->layer & 1;
        if (hull->kind <= SKT_HULL_ONE_WAY && !is_avoided) {
            add_sides(self, hull);
        }
    }
    if (body->climbs_ladders) {
        skt_each_ladder(self->platforms->map, skt_rect_grown(self->strip, body->height), add_ladder,
                        self);
    }
    if (self->line_count > 0) {
        qsort(self->lines, self->line_count, sizeof *self->lines, compare_lines);
    }
}

skt_status skt_find_spans(const skt_platforms *platforms, int32_t index, skt_band *band) {
    builder self = {platforms, band, platforms->bounds};
    self.strip.min.y = skt_band_bottom(platforms, index);
    self.strip.max.y = skt_band_bottom(platforms, index + 1);
    list_lines(&self);
    for (uint32_t i = 0; i < self.line_count;) {
        skt_span line = self.lines[i++];
        while (i < self.line_count && absorb(&line, &self.lines[i])) {
            i++;
        }
        add_in_sections(&self, line);
    }
    SKT_FREE_ALL(self.lines, self.covers, self.cuts);

    if (self.span_count > 0) {
        qsort(self.spans, self.span_count, sizeof *self.spans, skt_compare_spans);
    }
    double right = -INFINITY;
    for (uint32_t i = 0; i < self.span_count; i++) {
        right = self.spans[i].right_so_far = skt_fmax(right, skt_span_bounds(&self.spans[i]).max.x);
    }
    band->spans = self.spans;
    band->span_count = self.span_count;
    if (self.out_of_memory) {
        return SKT_NO_MEMORY;
    }
    return self.span_count < (1U << SKT_SPAN_BITS) - 1 ? SKT_OK : SKT_LIMIT;
}
