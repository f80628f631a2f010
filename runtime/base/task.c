#include "base/task.h"

#include <math.h>

#include "base/system.h"

struct skt_task {
    void (*run)(void *argument);
    void *argument;
    skt_thread *thread;
    skt_monitor *monitor;
    double until;
    bool has_turn, has_ended;
};

static _Thread_local skt_task *own_task;

static void wait_for_turn(skt_task *task, bool is_task) {
    skt_monitor_lock(task->monitor);
    while (task->has_turn != is_task) {
        skt_monitor_wait(task->monitor);
    }
    skt_monitor_unlock(task->monitor);
}

static void give_turn(skt_task *task, bool to_task) {
    skt_monitor_lock(task->monitor);
    task->has_turn = to_task;
    skt_monitor_wake_all(task->monitor);
    skt_monitor_unlock(task->monitor);
}

static void run_on_thread(void *argument) {
    own_task = argument;
    wait_for_turn(own_task, true);
    own_task->run(own_task->argument);
    own_task->has_ended = true;
    give_turn(own_task, false);
}

skt_task *skt_task_create(void (*run)(void *argument), void *argument) {
    skt_task *task = skt_alloc(1, sizeof *task);
    if (!task) {
        return NULL;
    }
    *task = (skt_task){run, argument, .monitor = skt_monitor_create()};
    task->thread = task->monitor ? skt_thread_start(run_on_thread, task) : NULL;
    if (task->thread) {
        return task;
    }
    if (task->monitor) {
        skt_monitor_destroy(task->monitor);
    }
    skt_free(task);
    return NULL;
}

bool skt_task_run(skt_task *task, double until) {
    if (!task->has_ended) {
        task->until = until;
        give_turn(task, true);
        wait_for_turn(task, false);
    }
    return task->has_ended;
}

void skt_task_finish(skt_task *task) {
    if (task) {
        skt_task_run(task, INFINITY);
        skt_thread_join(task->thread);
        skt_monitor_destroy(task->monitor);
        skt_free(task);
    }
}

void skt_task_pause(void) {
    if (own_task && skt_system_seconds() >= own_task->until) {
        give_turn(own_task, false);
        wait_for_turn(own_task, true);
    }
}
