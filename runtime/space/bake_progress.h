// Tells the game how far a bake has got. Use it only on the thread that called the world.
#ifndef SKT_SPACE_BAKE_PROGRESS_H
#define SKT_SPACE_BAKE_PROGRESS_H

#include "skitter/query.h"

// While one is running it hangs from the level's geometry. Every function takes NULL for none.
typedef struct skt_bake_progress {
    skt_progress progress;
    float starts[SKT_BAKE_STAGE_COUNT + 1]; // of each stage, as shares of the whole

    skt_bake_stage stage;
    float from, to; // the shares that the present piece of work spans
    float told;     // the last share given to the game; below 0 before the first
    bool telling;   // inside the callback
    bool cancelled;
} skt_bake_progress;

skt_bake_progress skt_bake_progress_start(skt_progress progress, bool leaps, bool crawls);

// Begins a piece of work that spans a part of a stage, within 0 to 1.
void skt_bake_progress_begin(skt_bake_progress *self, skt_bake_stage stage, float from, float to);

// Reports on that piece. False once the game has cancelled: the bake must then fail, with any
// status.
bool skt_bake_progress_tell(skt_bake_progress *self, double done, double total);

// Gives the final share of 1, unless there was nothing to bake.
void skt_bake_progress_finish(skt_bake_progress *self);

// Refuses `action` inside the game's callback.
skt_status skt_bake_progress_check_idle(const skt_bake_progress *self, const char *action,
                                        skt_error *error);

#endif
