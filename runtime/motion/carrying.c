#include "motion/carrying.h"

#include "motion/disturbances.h"
#include "motion/transitions.h"
#include "space/navmesh/composite.h"

// False if it is not on the piece's floor.
static bool carry_place(const skt_mover *self, const skt_carriage *carriage, skt_place *place) {
    if (skt_piece_with(self->mesh, place->poly) != carriage->piece) {
        return false;
    }
    skt_carry_point(carriage, &place->position);
    skt_nav_settle(self->mesh, place);
    return true;
}

static bool is_within(const skt_mover *self, const skt_carriage *carriage, vec3s point) {
    return skt_distance_to_box(carriage->bounds, skt_unposed(carriage->before, point)) <=
           self->body.radius;
}

static void carry_route(skt_mover *self, const skt_carriage *carriage, bool rides) {
    for (uint32_t i = 0; i < self->path.count; i++) {
        skt_path_point *point = &self->path.waypoints[i];
        bool is_carried = carry_place(self, carriage, &point->place);
        // A moving piece is joined to nothing, so no rider crawls off it.
        if (!is_carried && rides && point->place.poly == SKT_NO_POLY) {
            skt_carry_point(carriage, &point->place.position);
            skt_carry_vector(carriage, &point->leg.normal);
            is_carried = true;
        }
        if (is_carried && i == self->path.next) {
            skt_carry_point(carriage, &self->path.aim);
        }
    }
    skt_order *order = &self->order;
    bool is_bare =
        rides && order->goal_place.poly == SKT_NO_POLY && is_within(self, carriage, order->goal);
    if (is_bare) {
        skt_carry_point(carriage, &order->goal_place.position);
    }
    if (is_bare || carry_place(self, carriage, &order->goal_place)) {
        skt_carry_point(carriage, &order->goal);
        skt_carry_point(carriage, &order->planned_goal);
    }
}

static void carry_body(skt_mover *self, skt_actor *actor, const skt_carriage *carriage) {
    bool is_in_place = glms_vec3_eqv(actor->position, self->place.position);
    vec3s *const points[] = {&actor->position,
                             &actor->previous,
                             &self->turn_point,
                             &self->windup.position,
                             &self->order.measured_from,
                             &self->stuck_timer.stride_start,
                             &self->reports.earlier_position};
    vec3s *const vectors[] = {&actor->velocity, &self->drive,        &self->knock,
                              &self->desired,   &self->order.onward, &self->retreat.way};
    vec3s *const directions[] = {&actor->facing, &actor->previous_facing, &actor->gaze,
                                 &actor->up,     &actor->previous_up,     &self->order.direction};
    for (size_t i = 0; i < SKT_COUNT_OF(points); i++) {
        skt_carry_point(carriage, points[i]);
    }
    for (size_t i = 0; i < SKT_COUNT_OF(vectors); i++) {
        skt_carry_vector(carriage, vectors[i]);
    }
    for (size_t i = 0; i < SKT_COUNT_OF(directions); i++) {
        skt_carry_direction(carriage, directions[i]);
    }
    if (!carry_place(self, carriage, &self->place) && self->place.poly == SKT_NO_POLY) {
        skt_carry_point(carriage, &self->place.position);
    }
    actor->position = is_in_place ? self->place.position : actor->position;
    if (skt_is_clinging(self)) {
        skt_carry_point(carriage, &self->cling.centre);
        skt_carry_direction(carriage, &self->cling.normal);
    } else if (skt_is_on_link(self)) {
        skt_carry_point(carriage, &self->link.flight.arc.from);
        skt_carry_point(carriage, &self->link.flight.arc.to);
        skt_carry_point(carriage, &self->link.flight.centre);
    }
}

void skt_carry(skt_mover *self, skt_actor *actor, const skt_carriage *carriage) {
    bool rides = self->ride.piece == carriage->piece;
    carry_route(self, carriage, rides);
    if (rides) {
        carry_body(self, actor, carriage);
    } else if (skt_piece_with(self->mesh, self->place.poly) == carriage->piece) {
        skt_lose_place(self, actor, NULL);
    }
}

void skt_let_drop(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    if (self->body.driver == SKT_DRIVER_GAME) {
        return;
    }
    vec3s velocity = glms_vec3_add(self->drive, self->knock);
    skt_interrupt(self, actor, bvh);
    skt_mode_change fall = skt_change_to(SKT_MODE_BALLISTIC, velocity);
    skt_change_mode(self, actor, &(skt_environment){.bvh = bvh}, &fall);
    self->ballistic.is_dropped = true;
}
