#include "space/platforms/bake.h"

#include <string.h>

#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "space/platforms/hulls.h"
#include "space/platforms/links.h"
#include "space/platforms/neighbours.h"
#include "space/platforms/spans.h"

enum {
    MOST_BANDS = 16384,
    MOST_CHANGES = 64, // that are told apart
};

// In metres. A body's limits are inclusive, by this much.
static const float GRACE = 0.02F;
// The highest step that a game's physics is sure to take.
static const float SURE_STEP = 0.01F;

// The box that crosses the widest gap stands on both of its edges.
static float air_speed_for(float gap, float radius, float arc) {
    return (glm_max(gap - 2 * radius, radius) + GRACE) / (2 * sqrtf(arc));
}

skt_platform_class skt_platform_class_of(const skt_body *body, bool climbs_ladders) {
    bool crawls = body->crawl.able;
    float height = crawls ? 2 * body->radius : body->height;
    float climb = glm_min(body->climb, body->crouch > 0 ? glm_min(body->crouch, height) : height);

    // Few games' physics can take a step, so their bodies hop.
    bool is_padded = body->driver == SKT_DRIVER_GAME;
    float ledge = glm_max(body->jump.height, is_padded && !crawls ? climb : 0);
    float widest = glm_max(body->jump.distance, body->jump.sprint_distance);
    float arc = body->jump.height > 0 ? ledge : glm_max(ledge, widest / 4);
    float timing_arc = (arc > 0 ? arc : body->radius) + GRACE;
    float deepest = glm_max(glm_max(ledge, body->drop), widest > 0 ? climb : 0);
    skt_platform_class made = {
        .radius = body->radius,
        .height = height,
        .crouch = !crawls && body->crouch < height ? body->crouch : 0,
        .climb = is_padded ? glm_min(climb, SURE_STEP) : climb,
        .steepest_rise = (float)skt_tan(glm_rad(body->slope + 0.01F)),
        .highest_arc = arc > 0 ? arc + GRACE : 0,
        .highest_ledge = glm_max(ledge, climb) + GRACE,
        .deepest_drop = deepest > 0 || arc > 0 ? deepest + GRACE : 0,
        .air_speed = air_speed_for(body->jump.distance, body->radius, timing_arc),
        .sprint_air_speed = air_speed_for(widest, body->radius, timing_arc),
        .avoid = crawls ? body->crawl.avoid : 0,
        .air_control = body->jump.air_control,
        .crawls = crawls,
        .climbs_ladders = climbs_ladders,
        .is_padded = is_padded,
    };
    for (size_t i = 0; i < SKT_COUNT_OF(made.costs); i++) {
        made.costs[i] = 1;
    }
    return made;
}

static void free_band(skt_band *band) {
    for (uint32_t i = 0; i < band->span_count; i++) {
        skt_free(band->spans[i].links);
    }
    SKT_FREE_ALL(band->hulls, band->spans);
    *band = (skt_band){0};
}

static void free_edits(const skt_nav_edits *edits) {
    SKT_FREE_ALL((void *)edits->obstacles, (void *)edits->areas, (void *)edits->cells);
}

void skt_destroy_platforms(skt_platforms *platforms) {
    if (!platforms) {
        return;
    }
    for (uint32_t i = 0; i < platforms->band_count && platforms->bands; i++) {
        free_band(&platforms->bands[i]);
    }
    free_edits(&platforms->edits);
    SKT_FREE_ALL(platforms->bands, platforms);
}

// The places where anchors find something different.
typedef struct changes {
    skt_rect rects[MOST_CHANGES];
    uint32_t count;
} changes;

static double area_of(skt_rect rect) {
    return (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
}

static void add_change(changes *list, skt_rect rect) {
    if (list->count < MOST_CHANGES) {
        list->rects[list->count++] = rect;
        return;
    }
    skt_rect *nearest = list->rects;
    for (skt_rect *each = list->rects; each < list->rects + list->count; each++) {
        if (area_of(skt_rect_join(*each, rect)) - area_of(*each) <
            area_of(skt_rect_join(*nearest, rect)) - area_of(*nearest)) {
            nearest = each;
        }
    }
    *nearest = skt_rect_join(*nearest, rect);
}

static bool touches_any(const changes *list, skt_rect rect) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (skt_rects_touch(list->rects[i], rect)) {
            return true;
        }
    }
    return false;
}

static bool is_near_any(const skt_platforms *self, const changes *list, int32_t band,
                        double margin) {
    skt_rect strip = {{-INFINITY, skt_band_bottom(self, band) - margin},
                      {INFINITY, skt_band_bottom(self, band + 1) + margin}};
    return touches_any(list, strip);
}

// A span that has not changed keeps its links. Gives the new place of each old one, or NULL when
// memory runs out.
static uint32_t *hand_over(skt_band *old, skt_band *fresh, changes *altered) {
    uint32_t *places = skt_alloc(old->span_count, sizeof *places);
    for (uint32_t i = 0, k = 0; places && (i < old->span_count || k < fresh->span_count);) {
        int order = i == old->span_count ? 1 : -1;
        if (i < old->span_count && k < fresh->span_count) {
            order = skt_compare_spans(&old->spans[i], &fresh->spans[k]);
        }
        if (order < 0) {
            add_change(altered, skt_span_bounds(&old->spans[i]));
            places[i++] = 0; // all links to it are found again
        } else if (order > 0) {
            add_change(altered, skt_span_bounds(&fresh->spans[k++]));
        } else {
            old->spans[i].right_so_far = fresh->spans[k].right_so_far;
            fresh->spans[k] = old->spans[i];
            old->spans[i].links = NULL;
            places[i++] = k++;
        }
    }
    return places;
}

static skt_status remake_band(skt_platforms *self, int32_t index, changes *altered,
                              uint32_t **places) {
    skt_band fresh = {0};
    skt_status status =
        skt_find_hulls(self, index, &fresh) ? skt_find_spans(self, index, &fresh) : SKT_NO_MEMORY;
    *places = status == SKT_OK ? hand_over(&self->bands[index], &fresh, altered) : NULL;
    free_band(&self->bands[index]);
    self->bands[index] = fresh;
    return status == SKT_OK && !*places ? SKT_NO_MEMORY : status;
}

static void renumber_links(const skt_span *span, uint32_t *const *places) {
    for (skt_platform_link *link = span->links; link < span->links + span->link_count; link++) {
        int32_t band = (int32_t)(link->to >> SKT_SPAN_BITS);
        if (places[band]) {
            link->to = skt_span_id_of(band, places[band][skt_span_index(link->to)]);
        }
    }
}

static void join_spans(skt_platforms *self, const changes *altered, uint32_t *const *places) {
    self->span_count = 0;
    self->cheapest = 1;
    self->is_priced = false;
    double margin = self->body.climb + self->band_height + SKT_ON_SPAN;
    for (uint32_t i = 0; i < self->band_count; i++) {
        skt_band *band = &self->bands[i];
        bool is_near = is_near_any(self, altered, (int32_t)i, margin);
        band->first_span = self->span_count;
        self->span_count += band->span_count;
        for (skt_span *span = band->spans; span < band->spans + band->span_count; span++) {
            self->cheapest = glm_min(self->cheapest, span->cost);
            self->is_priced |= span->cost != 1;
            span->is_linked = span->is_linked && !touches_any(altered, span->examined);
            if (span->is_linked) {
                renumber_links(span, places);
            }
            for (int end = 0; end < 2 && is_near; end++) {
                span->next[end] = skt_find_neighbour(self, span, end);
            }
        }
    }
}

static bool link_spans(const skt_platforms *self) {
    skt_linker linker = {0};
    bool ok = true;
    for (uint32_t band = 0; band < self->band_count; band++) {
        for (uint32_t i = 0; i < self->bands[band].span_count && ok; i++) {
            ok = self->bands[band].spans[i].is_linked ||
                 skt_link_span(&linker, self, skt_span_id_of((int32_t)band, i));
        }
    }
    skt_linker_free(&linker);
    return ok;
}

static skt_status rebake(skt_platforms *self, const changes *changed, skt_error *error) {
    changes altered = *changed;
    uint32_t **places = skt_alloc(self->band_count, sizeof *places);
    skt_status status = places ? SKT_OK : SKT_NO_MEMORY;
    for (uint32_t i = 0; i < self->band_count && status == SKT_OK; i++) {
        if (is_near_any(self, changed, (int32_t)i, 0)) {
            status = remake_band(self, (int32_t)i, &altered, &places[i]);
        }
    }
    if (status == SKT_OK) {
        join_spans(self, &altered, places);
        status = link_spans(self) ? SKT_OK : SKT_NO_MEMORY;
    }
    for (uint32_t i = 0; i < self->band_count && places; i++) {
        skt_free(places[i]);
    }
    skt_free((void *)places);
    self->revision = skt_digest_integer(self->revision, self->span_count);
    if (status == SKT_OK) {
        return SKT_OK;
    }
    for (uint32_t i = 0; i < self->band_count; i++) {
        free_band(&self->bands[i]);
    }
    self->span_count = 0;
    if (status == SKT_LIMIT) {
        return SKT_FAIL(error, status, "one row of the map has over %d separate places to stand",
                        (1 << SKT_SPAN_BITS) - 2);
    }
    return SKT_OUT_OF_MEMORY(error);
}

static const changes EVERYWHERE = {{{{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}}, 1};

skt_status skt_bake_platforms(const skt_flat_map *map, const skt_platform_class *body,
                              skt_platforms **platforms, skt_error *error) {
    // Whole rows of tiles, where those are about a metre high.
    double band_height = map->lattice.height;
    while (band_height > 1.5) {
        band_height /= 2;
    }
    while (band_height < 0.75) {
        band_height *= 2;
    }
    skt_rect bounds = skt_flipped_rect(map->floor_bounds);
    double bands = ceil((bounds.max.y - bounds.min.y) / band_height) + 1;
    if (bands > MOST_BANDS || bounds.max.x - bounds.min.x > MOST_BANDS) {
        return SKT_FAIL(
            error, SKT_LIMIT,
            "the map spans %.0f by %.0f m, too much for a side view; check units_per_metre",
            bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    }
    bounds.min.x += body->radius - SKT_TOUCH;
    bounds.max.x -= body->radius - SKT_TOUCH;
    skt_platforms made = {*body, map, bounds, band_height, .band_count = (uint32_t)bands};
    *platforms = skt_duplicate(&made, 1, sizeof made);
    if (*platforms) {
        (*platforms)->bands = skt_alloc(made.band_count, sizeof *made.bands);
    }
    skt_status status = *platforms && (*platforms)->bands ? rebake(*platforms, &EVERYWHERE, error)
                                                          : SKT_OUT_OF_MEMORY(error);
    if (status != SKT_OK) {
        skt_destroy_platforms(*platforms);
        *platforms = NULL;
    }
    return status;
}

static bool copy_band(const skt_band *original, skt_band *band) {
    *band = *original;
    band->hulls = skt_duplicate(original->hulls, band->hull_count, sizeof *band->hulls);
    band->spans = skt_duplicate(original->spans, band->span_count, sizeof *band->spans);
    band->span_count = band->spans ? band->span_count : 0;
    bool ok = band->hulls && band->spans;
    for (skt_span *span = band->spans; span && span < band->spans + band->span_count; span++) {
        span->links = skt_duplicate(span->links, span->link_count, sizeof *span->links);
        ok &= span->links != NULL;
    }
    return ok;
}

skt_platforms *skt_copy_platforms(const skt_platforms *original) {
    skt_platforms *copy = skt_duplicate(original, 1, sizeof *copy);
    if (!copy) {
        return NULL;
    }
    copy->edits = (skt_nav_edits){0};
    copy->bands = skt_alloc(copy->band_count, sizeof *copy->bands);
    bool ok = copy->bands != NULL;
    for (uint32_t i = 0; i < copy->band_count && ok; i++) {
        ok = copy_band(&original->bands[i], &copy->bands[i]);
    }
    if (!ok) {
        skt_destroy_platforms(copy);
    }
    return ok ? copy : NULL;
}

static void add_changed_rect(const skt_platforms *self, changes *list, skt_rect rect) {
    const double spare = 0.06; // costs are sampled a little above an anchor
    add_change(list, skt_rect_grown(skt_grown_by_body(&self->body, rect), spare));
}

// A tile decides whether a ladder under it has a top, and where the shapes in its block are cut.
static void add_changed_cell(const skt_platforms *self, changes *list, uint32_t index) {
    const skt_flat_map *map = self->map;
    skt_rect rect = skt_cell_bounds(&map->lattice, skt_cell_of_index(&map->lattice, index));
    skt_rect blocks = skt_range_bounds(&map->block_lattice,
                                       skt_blocks_near(map, skt_rect_grown(rect, SKT_ON_SPAN)));
    add_changed_rect(self, list, skt_flipped_rect(skt_has_no_shapes(map, blocks) ? rect : blocks));
}

static void compare_cells(const skt_platforms *self, const skt_nav_edits *edits, changes *list) {
    const skt_nav_edits *old = &self->edits;
    for (uint32_t i = 0, k = 0; i < old->cell_count || k < edits->cell_count;) {
        uint32_t before = i < old->cell_count ? old->cells[i].index : UINT32_MAX;
        uint32_t after = k < edits->cell_count ? edits->cells[k].index : UINT32_MAX;
        if (before != after || old->cells[i].byte != edits->cells[k].byte) {
            add_changed_cell(self, list, before < after ? before : after);
        }
        i += before <= after;
        k += after <= before;
    }
}

// Each item starts with its box. Between two updates they are moved, removed, or added at the end.
static void compare_boxes(const skt_platforms *self, const void *const items[2],
                          const uint32_t counts[2], size_t size, changes *list) {
    const char *old = items[0];
    const char *fresh = items[1];
    for (uint32_t i = 0, k = 0; i < counts[0] || k < counts[1];) {
        bool has_both = i < counts[0] && k < counts[1];
        if (has_both && memcmp(old + i * size, fresh + k * size, size) == 0) {
            i++;
            k++;
            continue;
        }
        bool is_removed = counts[0] - i > counts[1] - k;
        if (i < counts[0]) {
            add_changed_rect(self, list, skt_side_rect(*(const skt_box *)(old + i++ * size)));
        }
        if (!is_removed) {
            add_changed_rect(self, list, skt_side_rect(*(const skt_box *)(fresh + k++ * size)));
        }
    }
}

skt_status skt_update_platforms(skt_platforms *platforms, const skt_flat_map *map,
                                const skt_nav_edits *edits, skt_error *error) {
    skt_nav_edits own = {
        .obstacles =
            skt_duplicate(edits->obstacles, edits->obstacle_count, sizeof *edits->obstacles),
        .areas = skt_duplicate(edits->areas, edits->area_count, sizeof *edits->areas),
        .cells = skt_duplicate(edits->cells, edits->cell_count, sizeof *edits->cells),
        .obstacle_count = edits->obstacle_count,
        .area_count = edits->area_count,
        .cell_count = edits->cell_count,
    };
    platforms->map = map;
    if (!own.obstacles || !own.areas || !own.cells) {
        free_edits(&own);
        return SKT_OUT_OF_MEMORY(error);
    }
    const skt_nav_edits *old = &platforms->edits;
    changes list = {.count = 0};
    compare_cells(platforms, &own, &list);
    compare_boxes(platforms, (const void *[]){old->obstacles, own.obstacles},
                  (uint32_t[]){old->obstacle_count, own.obstacle_count}, sizeof *own.obstacles,
                  &list);
    compare_boxes(platforms, (const void *[]){old->areas, own.areas},
                  (uint32_t[]){old->area_count, own.area_count}, sizeof *own.areas, &list);
    free_edits(old);
    platforms->edits = own;
    if (platforms->span_count == 0) {
        return rebake(platforms, &EVERYWHERE, error);
    }
    return list.count > 0 ? rebake(platforms, &list, error) : SKT_OK;
}
