#include "space/volume/volume.h"

static const float SPARE_ROOM = 1.01F; // in radii, so that rounding leaves a body clear
static const float SEAM = 0.02F;       // in radii: bodies of water that are this near are joined
static const float DEEPEST_GROUND = 1e4F;

enum {
    MOST_PUSHES = 6,
    PROBE_RINGS = 4,
};

skt_volume skt_volume_of(const skt_geometry *level, const skt_bvh *bvh, const skt_nav_edits *edits,
                         const skt_body *body) {
    float radius = body->radius;
    skt_volume self = {
        .bvh = bvh,
        .areas = edits->areas,
        .waters = edits->waters,
        .area_count = edits->area_count,
        .water_count = edits->water_count,
        .medium = body->swim == SKT_SWIM_NEVER ? SKT_IN_AIR : SKT_IN_EITHER,
        .radius = radius,
        .lift = radius,
        .fixed_axis = SKT_NO_FIXED_AXIS,
    };
    self.medium = body->fly.able ? self.medium : SKT_IN_WATER;
    if (!level) {
        return self;
    }
    self.bounds = level->bounds;
    if (skt_is_side_view(&level->frame)) {
        self.fixed_axis = 2;
    } else if (skt_is_2d(&level->frame)) {
        // Half way up the walls, the floor and its pits are out of the way.
        self.fixed_axis = 1;
        self.lift = glm_max(SPARE_ROOM * radius, level->frame.wall_height / 2);
        self.medium = self.medium == SKT_IN_AIR ? SKT_IN_EITHER : self.medium;
    }
    for (uint32_t i = 0; i < self.water_count && !skt_is_planar(&self); i++) {
        self.bounds.max.y = glm_max(self.bounds.max.y, self.waters[i].max.y);
    }
    return self;
}

static bool is_barred(const skt_volume *self, const skt_nav_area *area) {
    return !(area->moves >> skt_move_in(self) & 1U);
}

// An area is grown by the radius, so that the body is a point. Inside it the gap is negative.
static float gap_to_area(const skt_volume *self, skt_box box, vec3s centre, vec3s *normal) {
    box = skt_box_grown(box, self->radius);
    vec3s offset = skt_free_part(self, glms_vec3_sub(centre, skt_box_clamp(box, centre)));
    if (!glms_vec3_eq(offset, 0)) {
        *normal = skt_direction_or(offset, SKT_ZERO);
        return glms_vec3_norm(offset);
    }
    float least = INFINITY;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        float depth =
            side % 2 ? box.max.raw[axis] - centre.raw[axis] : centre.raw[axis] - box.min.raw[axis];
        if (axis != self->fixed_axis && depth < least) {
            least = depth;
            *normal = SKT_ZERO;
            normal->raw[axis] = side % 2 ? 1 : -1;
        }
    }
    return -least;
}

// In a 2D level a box holds all that is in line with it.
static skt_box seen_flat(const skt_volume *self, skt_box box, vec3s centre) {
    if (skt_is_planar(self)) {
        box.min.raw[self->fixed_axis] = centre.raw[self->fixed_axis] - 1;
        box.max.raw[self->fixed_axis] = centre.raw[self->fixed_axis] + 1;
    }
    return box;
}

static bool is_wet(const skt_volume *self, vec3s point) {
    for (uint32_t i = 0; i < self->water_count; i++) {
        if (skt_box_holds(seen_flat(self, self->waters[i], point), point)) {
            return true;
        }
    }
    return false;
}

// A side that has more water beyond it is no edge.
static float depth_in_box(const skt_volume *self, skt_box box, vec3s centre, vec3s *inward) {
    float least = INFINITY;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        float outward = side % 2 ? 1 : -1;
        float edge = (side % 2 ? box.max : box.min).raw[axis];
        float depth = outward * (edge - centre.raw[axis]);
        vec3s beyond = centre;
        beyond.raw[axis] = edge + outward * SEAM * self->radius;
        if (axis != self->fixed_axis && depth < least && !is_wet(self, beyond)) {
            least = depth;
            *inward = SKT_ZERO;
            inward->raw[axis] = -outward;
        }
    }
    return least;
}

float skt_depth_in_water(const skt_volume *self, vec3s centre, vec3s *inward) {
    float deepest = -INFINITY;
    *inward = SKT_ZERO;
    for (uint32_t i = 0; i < self->water_count; i++) {
        skt_box box = seen_flat(self, self->waters[i], centre);
        vec3s way = glms_vec3_sub(skt_box_clamp(box, centre), centre);
        float depth =
            glms_vec3_eq(way, 0) ? depth_in_box(self, box, centre, &way) : -glms_vec3_norm(way);
        if (depth > deepest) {
            deepest = depth;
            *inward = skt_direction_or(way, SKT_ZERO);
        }
    }
    return deepest;
}

// Goes along a way from one body of water to the next.
static bool stays_in_water(const skt_volume *self, vec3s from, vec3s to, float slack) {
    vec3s way = glms_vec3_sub(to, from);
    float reached = 0;
    for (float before = -1; before < reached && reached < 1;) {
        before = reached;
        vec3s point = skt_along(from, way, before);
        for (uint32_t i = 0; i < self->water_count; i++) {
            skt_box box = skt_box_grown(seen_flat(self, self->waters[i], from), slack);
            float leaves = skt_box_holds(box, point) ? 1 : 0;
            for (int axis = 0; axis < 3; axis++) {
                float edge = (way.raw[axis] > 0 ? box.max : box.min).raw[axis];
                if (way.raw[axis] != 0) {
                    leaves = glm_min(leaves, (edge - from.raw[axis]) / way.raw[axis]);
                }
            }
            reached = glm_max(reached, leaves);
        }
    }
    return reached >= 1;
}

static bool keeps_to_medium(const skt_volume *self, vec3s from, vec3s to, float radii) {
    float slack = glm_max(1 - radii, SEAM) * self->radius;
    if (self->medium == SKT_IN_WATER) {
        return stays_in_water(self, from, to, slack);
    }
    for (uint32_t i = 0; self->medium == SKT_IN_AIR && i < self->water_count; i++) {
        if (skt_segment_meets_box(from, to, seen_flat(self, self->waters[i], from), -slack)) {
            return false;
        }
    }
    return true;
}

skt_bvh_hit skt_nearest_solid(const skt_volume *self, vec3s centre, float reach) {
    skt_bvh_hit nearest;
    if (!self->bvh || !skt_bvh_closest(self->bvh, centre, reach, SKT_ALL_LAYERS, &nearest)) {
        nearest = (skt_bvh_hit){.distance = reach};
    }
    for (uint32_t i = 0; i < self->area_count; i++) {
        if (is_barred(self, &self->areas[i])) {
            vec3s normal = SKT_ZERO;
            float distance = gap_to_area(self, self->areas[i].box, centre, &normal) + self->radius;
            if (distance < nearest.distance) {
                nearest = (skt_bvh_hit){.normal = normal, .distance = distance};
            }
        }
    }
    if (self->medium == SKT_IN_WATER || (self->medium == SKT_IN_AIR && self->water_count > 0)) {
        vec3s inward;
        float sign = self->medium == SKT_IN_WATER ? 1 : -1;
        float distance = sign * skt_depth_in_water(self, centre, &inward) + self->radius;
        if (distance < nearest.distance) {
            nearest = (skt_bvh_hit){.normal = glms_vec3_scale(inward, sign), .distance = distance};
        }
    }
    nearest.normal = skt_free_part(self, nearest.normal);
    return nearest;
}

bool skt_is_clear_flight(const skt_volume *self, vec3s from, vec3s to, float radii) {
    float radius = radii * self->radius;
    for (uint32_t i = 0; i < self->area_count; i++) {
        skt_box box = seen_flat(self, self->areas[i].box, from);
        if (is_barred(self, &self->areas[i]) && skt_segment_meets_box(from, to, box, radius)) {
            return false;
        }
    }
    if (!keeps_to_medium(self, from, to, radii)) {
        return false;
    }
    return !self->bvh || !skt_bvh_touches(self->bvh, from, to, radius);
}

float skt_push_clear(const skt_volume *self, vec3s *centre, float radii) {
    float wanted = radii * self->radius;
    skt_bvh_hit nearest = skt_nearest_solid(self, *centre, wanted);
    float share = 1;
    for (int i = 0; i < MOST_PUSHES && nearest.distance < wanted / SPARE_ROOM; i++) {
        // A short push cannot take it through a surface opposite.
        float push = share * glm_min(wanted - nearest.distance, self->radius);
        vec3s moved = skt_along(*centre, nearest.normal, push);
        skt_bvh_hit next = skt_nearest_solid(self, moved, wanted);
        // In a corner, a push from one wall leaves it as near to the other.
        bool is_opposed = glms_vec3_dot(next.normal, nearest.normal) < -0.5F;
        if (is_opposed && next.distance <= nearest.distance) {
            share /= 2;
        } else {
            *centre = moved;
            nearest = next;
        }
    }
    return nearest.distance / self->radius;
}

static bool fits_after_push(const skt_volume *self, vec3s *centre) {
    return skt_push_clear(self, centre, SPARE_ROOM) > SKT_ROUTE_CLEARANCE;
}

// Looks along the axes and the diagonals, ring by ring.
static bool probe_for_room(const skt_volume *self, vec3s *centre, float reach) {
    for (int ring = 1; ring <= PROBE_RINGS; ring++) {
        float share = glm_pow2((float)ring / PROBE_RINGS);
        for (int i = 0; i < 27; i++) {
            const int steps[] = {i % 3 - 1, 1 - i / 9, i / 3 % 3 - 1};
            vec3s way = skt_xyz((float)steps[0], (float)steps[1], (float)steps[2]);
            way = skt_direction_or(skt_free_part(self, way), SKT_ZERO);
            vec3s probe = skt_along(*centre, way, share * reach);
            if (fits_after_push(self, &probe) && !skt_nearest_solid(self, probe, reach).back_face) {
                *centre = probe;
                return true;
            }
        }
    }
    return false;
}

bool skt_find_room(const skt_volume *self, vec3s *centre, float reach) {
    vec3s found = *centre;
    if (skt_is_planar(self)) {
        found = skt_box_clamp(self->bounds, found);
        found.raw[self->fixed_axis] = centre->raw[self->fixed_axis];
    }
    vec3s inward;
    float depth = self->medium == SKT_IN_WATER ? skt_depth_in_water(self, found, &inward) : 0;
    if (depth == -INFINITY) {
        return false;
    }
    found = depth < 0 ? skt_along(found, inward, -depth) : found;
    vec3s start = found;
    skt_bvh_hit nearest = skt_nearest_solid(self, found, self->radius);
    // A body may fly behind a sheet, and is then not to be put through it.
    if (nearest.back_face && nearest.distance < SKT_FLIGHT_CLEARANCE * self->radius / SPARE_ROOM) {
        found = skt_along(found, nearest.normal, -nearest.distance - self->radius / 2);
    }
    if (!fits_after_push(self, &found)) {
        found = start;
        if (!probe_for_room(self, &found, glm_min(reach, 2 + 4 * self->radius))) {
            return false;
        }
    }
    if (glms_vec3_distance(found, *centre) > reach) {
        return false;
    }
    *centre = found;
    return true;
}

// A solid's top and bottom often lie in the face of another, which a ray then meets instead.
bool skt_is_in_solid(const skt_volume *self, vec3s centre) {
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        vec3s way = SKT_ZERO;
        way.raw[axis] = side % 2 ? 1 : -1;
        skt_bvh_hit hit;
        if (axis != self->fixed_axis &&
            !(self->bvh && skt_bvh_ray(self->bvh, centre, way, INFINITY, SKT_ALL_LAYERS, &hit) &&
              (hit.back_face || axis == 1))) {
            return false;
        }
    }
    return true;
}

bool skt_leave_solid(const skt_volume *self, vec3s *centre, float reach) {
    float least = reach;
    vec3s from = *centre;
    for (int side = 0; side < 6; side++) {
        vec3s way = SKT_ZERO;
        way.raw[side / 2] = side % 2 ? 1 : -1;
        skt_bvh_hit hit;
        if (side / 2 == self->fixed_axis ||
            !skt_bvh_ray(self->bvh, from, way, least, SKT_ALL_LAYERS, &hit) || !hit.back_face) {
            continue;
        }
        vec3s beyond = skt_along(hit.position, way, self->radius / 2);
        if (fits_after_push(self, &beyond) && !skt_is_in_solid(self, beyond)) {
            least = hit.distance;
            *centre = beyond;
        }
    }
    return least < reach;
}

vec3s skt_within_heights(const skt_volume *self, const skt_flier *flier, vec3s centre) {
    bool is_free = flier->min_height == 0 && flier->max_height == INFINITY;
    skt_bvh_hit hit;
    if (is_free || self->fixed_axis == 1 || !self->bvh ||
        !skt_bvh_ray_down(self->bvh, centre, DEEPEST_GROUND, &hit)) {
        return centre;
    }
    float height = hit.distance - self->lift;
    float rise = glm_clamp(height, flier->min_height, flier->max_height) - height;
    vec3s way = skt_xyz(0, rise < 0 ? -1.0F : 1.0F, 0);
    float distance = fabsf(rise);
    if (distance > 0 && skt_bvh_sweep(self->bvh, centre, SKT_ROUTE_CLEARANCE * self->radius, way,
                                      distance, SKT_ALL_LAYERS, &hit)) {
        distance = glm_max(hit.distance - self->radius / 4, 0);
    }
    vec3s moved = skt_along(centre, way, distance);
    return skt_is_clear_flight(self, centre, moved, SKT_ROUTE_CLEARANCE) ? moved : centre;
}
