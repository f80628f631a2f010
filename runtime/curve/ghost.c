// Plays a ghost.
#include "curve/ghost.h"

#include "base/maths.h"
#include "base/memory.h"

// A looping ghost makes up what its ends differ by over this long, or over a quarter of its time.
static const double SEAM_SECONDS = 0.5;

// Its ends meet if they differ by no more than this share of what it travels meanwhile, and by no
// more than 30 degrees.
static const double WIDEST_SEAM = 0.2;
static const double WIDEST_SEAM_TURN = 0.261;

void skt_ghost_retain(skt_ghost *ghost) {
    if (ghost) {
        ghost->references++;
    }
}

void skt_ghost_release(skt_ghost *ghost) {
    if (!ghost || --ghost->references > 0) {
        return;
    }
    SKT_FREE_ALL(ghost->position.keys, ghost->position.index, ghost->rotation.keys,
                 ghost->rotation.index);
    skt_bytes_free(&ghost->bytes);
    skt_free(ghost);
}

double skt_ghost_duration(const skt_ghost *ghost) {
    return ghost ? ghost->duration : 0;
}

bool skt_ghost_closed(const skt_ghost *ghost) {
    return ghost && ghost->closed;
}

static double seam_seconds(const skt_ghost *ghost) {
    return skt_fmin(SEAM_SECONDS, ghost->duration / 4);
}

// Gives the greater of the two ends' speeds.
static double compare_ends(const skt_channel *channel, skt_reading *seam) {
    skt_reading start = skt_read_channel(channel, 0, NULL);
    skt_reading end = skt_read_channel(channel, channel->keys[channel->count - 1].tick, NULL);
    double side = channel->form.is_rotation && skt_value_dot(start.value, end.value) < 0 ? -1 : 1;
    seam->value = skt_value_along(skt_value_scale(start.value, side), end.value, -1);
    seam->slope = skt_value_along(skt_value_scale(start.slope, side), end.slope, -1);

    // A sharp corner or a standing start is the run's own, and rounding it would leave the line.
    double speed = skt_fmax(skt_value_norm(start.slope), skt_value_norm(end.slope));
    if (channel->form.is_linear || skt_value_norm(seam->slope) > speed / 2) {
        seam->slope = (skt_value){0};
    }
    return speed;
}

void skt_measure_seam(skt_ghost *ghost) {
    double speed = compare_ends(&ghost->position, &ghost->position_seam);
    compare_ends(&ghost->rotation, &ghost->rotation_seam);
    double widest = ghost->tolerance + WIDEST_SEAM * speed * seam_seconds(ghost);
    ghost->closed = ghost->position.count > 1 &&
                    skt_value_norm(ghost->position_seam.value) <= widest &&
                    skt_value_norm(ghost->rotation_seam.value) <= WIDEST_SEAM_TURN;
}

// Adds a cubic that grows from nothing, at a `share` of 0, to the seam's value and slope at 1.
static void mend(skt_reading *reading, const skt_reading *seam, double share, double seconds) {
    double square = share * share;
    skt_value value = skt_value_along(reading->value, seam->value, square * (3 - 2 * share));
    skt_value slope = skt_value_along(reading->slope, seam->value, 6 * (share - square) / seconds);
    reading->value = skt_value_along(value, seam->slope, square * (share - 1) * seconds);
    reading->slope = skt_value_along(slope, seam->slope, 3 * square - 2 * share);
}

static skt_vec3 vector_of(skt_value value) {
    return (skt_vec3){(float)value.part[0], (float)value.part[1], (float)value.part[2]};
}

skt_ghost_pose skt_ghost_sample(const skt_ghost *ghost, double time, bool loop) {
    if (!ghost) {
        return (skt_ghost_pose){.rotation.w = 1};
    }
    uint32_t earlier_runs = 0;
    loop = loop && ghost->duration > 0 && isfinite(time / ghost->duration);
    if (loop) {
        double laps = floor(time / ghost->duration);
        uint32_t runs = ghost->position.keys[ghost->position.count - 1].run + !ghost->closed;
        earlier_runs = fabs(laps) < 0x1p62 ? (uint32_t)(int64_t)laps * runs : 0;
        time -= laps * ghost->duration;
    }
    bool is_at_rest = !loop && !(time >= 0 && time <= ghost->duration);
    time = time > 0 ? time : 0;
    time = time < ghost->duration ? time : ghost->duration;

    uint32_t run;
    skt_reading position = skt_read_channel(&ghost->position, time * SKT_TICKS_PER_SECOND, &run);
    skt_reading rotation = skt_read_channel(&ghost->rotation, time * SKT_TICKS_PER_SECOND, NULL);
    if (loop && ghost->closed && ghost->duration - time < seam_seconds(ghost)) {
        double seconds = seam_seconds(ghost);
        double share = 1 - (ghost->duration - time) / seconds;
        mend(&position, &ghost->position_seam, share, seconds);
        mend(&rotation, &ghost->rotation_seam, share, seconds);
    }

    skt_value turn = skt_unit_rotation(rotation.value);
    return (skt_ghost_pose){
        .position = vector_of(position.value),
        .velocity = is_at_rest ? (skt_vec3){0} : vector_of(position.slope),
        .rotation = {(float)turn.part[0], (float)turn.part[1], (float)turn.part[2],
                     (float)turn.part[3]},
        .run = earlier_runs + run,
    };
}
