// Ghosts: a run recorded once, fitted with curves, and replayed at any time. They belong to no
// world, and are in the game's space.
#ifndef SKITTER_GHOST_H
#define SKITTER_GHOST_H

#include "skitter/spline.h"

// Immutable, and counts references.
typedef struct skt_ghost skt_ghost;

// Gathers samples, from which it makes ghosts.
typedef struct skt_recorder skt_recorder;

typedef struct skt_recorder_def {
    float rate; // samples kept to a second, above 0; default 60

    // Scales the defaults that are lengths. Default 0: that of the entity recorded, or else 1.
    float units_per_metre;
} skt_recorder_def;

SKT_API skt_recorder_def skt_recorder_defaults(void);
SKT_API skt_status skt_recorder_create(const skt_recorder_def *def, skt_recorder **recorder,
                                       skt_error *error);

// Destroying NULL does nothing.
SKT_API void skt_recorder_destroy(skt_recorder *recorder);

// Call it every frame. Time may start anywhere; a pose at the same time as the last replaces it.
// The rotation need not be of unit length.
SKT_API skt_status skt_recorder_add(skt_recorder *recorder, double time, skt_vec3 position,
                                    skt_quat rotation, skt_error *error);

// The next pose is reached by a teleport. Sudden jumps of over 1 m are found without this.
SKT_API void skt_recorder_teleport(skt_recorder *recorder);

// While it is paused, poses are ignored and the time that passes is left out.
SKT_API void skt_recorder_set_paused(skt_recorder *recorder, bool paused);

SKT_API void skt_recorder_clear(skt_recorder *recorder);

// How many samples it holds. The latest pose is always one of them.
SKT_API size_t skt_recorder_count(const skt_recorder *recorder);

typedef struct skt_fit_def {
    float tolerance;       // how far the ghost may be from a sample; default 1 cm
    float angle_tolerance; // in degrees, 0.001 to 45; default 0.5
    bool linear;           // straight lines and slerp in place of cubics; default false
} skt_fit_def;

SKT_API skt_fit_def skt_fit_defaults(const skt_recorder *recorder);

// Makes a ghost of the samples so far, which the recorder keeps.
SKT_API skt_status skt_recorder_finish(const skt_recorder *recorder, const skt_fit_def *def,
                                       skt_ghost **ghost, skt_error *error);

// Releasing NULL does nothing.
SKT_API void skt_ghost_retain(skt_ghost *ghost);
SKT_API void skt_ghost_release(skt_ghost *ghost);

// Its time runs from 0 to this.
SKT_API double skt_ghost_duration(const skt_ghost *ghost);

// Whether its ends meet, so that it loops with no seam.
SKT_API bool skt_ghost_closed(const skt_ghost *ghost);

typedef struct skt_ghost_pose {
    skt_vec3 position, velocity;
    skt_quat rotation; // unit
    uint32_t run; // counts the teleports before this time; a loop whose ends do not meet adds one
} skt_ghost_pose;

// Time is clamped to the ghost, or wraps round it if `loop`. Takes constant time, and may be called
// on many threads at once.
SKT_API skt_ghost_pose skt_ghost_sample(const skt_ghost *ghost, double time, bool loop);

// Its line as a curve, which is closed if the ghost is. Fails for a ghost that stays in one place.
SKT_API skt_status skt_ghost_spline(const skt_ghost *ghost, skt_spline **spline, skt_error *error);

// Its stored form, which lasts as long as the ghost. A ghost decoded from that gives the same
// samples to the last bit.
SKT_API const void *skt_ghost_encode(const skt_ghost *ghost, size_t *size);
SKT_API skt_status skt_ghost_decode(const void *bytes, size_t size, skt_ghost **ghost,
                                    skt_error *error);

#endif
