// A task is a long function that is run a slice at a time. It has a thread of its own, but only for
// a stack: whoever runs it waits meanwhile, so the two never run at once.
//
// Slices go by the clock, so no result may depend on where they end.
#ifndef SKT_BASE_TASK_H
#define SKT_BASE_TASK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

typedef struct skt_task skt_task;

// It does not begin yet. NULL when memory or threads have run out.
skt_task *skt_task_create(void (*run)(void *argument), void *argument);

// Until it ends, or pauses after some moment of skt_system_seconds. Gives whether it has ended.
bool skt_task_run(skt_task *task, double until);

// Runs it to its end, and frees it. `task` may be NULL.
void skt_task_finish(skt_task *task);

// For long work to call often. In a task whose slice is over, it waits for the next.
SKT_C_LINKAGE void skt_task_pause(void);

// The same, for each turn of a long loop of little work.
static inline void skt_task_pause_at(uint32_t turn) {
    if (turn % 2048 == 0) {
        skt_task_pause();
    }
}

#endif
