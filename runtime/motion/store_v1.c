#include "motion/store_v1.h"

#include "motion/transitions.h"

enum {
    ON_FOOT,
    LEAPING,
    CROSSING,
    FALLING,
    THROWN,
};

void skt_read_v1_hold(skt_stream *stream, skt_v1_hold *hold) {
    SKT_STREAM(stream, &hold->clinging, &hold->contact.centre, &hold->contact.normal);
}

void skt_read_v1_mode(skt_stream *stream, const skt_v1_hold *hold, skt_mover *self) {
    uint8_t kind = ON_FOOT;
    skt_flight flight = {.centre = hold->contact.centre};
    uint32_t began = 0;
    float rise = 0;
    bool has_left_ground = false;
    bool is_racing = false;
    skt_stream_choice(stream, &kind, THROWN);
    SKT_STREAM(stream, &flight.sticks, &flight.normal, &flight.arc.from, &flight.arc.to,
               &flight.arc.lift);
    SKT_STREAM(stream, &began, &flight.seconds, &rise, &has_left_ground, &is_racing);
    skt_stream_expect(stream, flight.arc.lift >= 0, "an arc bends downwards");
    flight.steps = self->clock.now - began + 1;

    if (is_racing) {
        self->mode = SKT_MODE_GHOST;
        skt_ops_of(self)->stream(stream, self);
    } else if (kind == LEAPING || kind == CROSSING) {
        skt_stream_expect(stream, flight.arc.lift == 0 || flight.seconds > 0,
                          "a leap takes no time");
        self->mode = SKT_MODE_LINK;
        self->link = (skt_link_state){.flight = flight,
                                      .has_left_ground = has_left_ground,
                                      .length = glms_vec3_distance(flight.arc.from, flight.arc.to)};
    } else if (kind == FALLING) {
        self->mode = SKT_MODE_FALL;
        self->fall.rise = rise;
    } else if (kind == THROWN) {
        self->mode = SKT_MODE_BALLISTIC;
        self->ballistic = flight;
    } else if (hold->clinging) {
        self->mode = SKT_MODE_CLING;
        self->cling = hold->contact;
    }
}
