// For POSIX systems.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the system asks for it
#define _POSIX_C_SOURCE 200809L

#include "base/system.h"

#include <pthread.h>
#include <time.h>

#include "base/memory.h"

struct skt_thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

struct skt_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

double skt_system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void *run_thread(void *argument) {
    const skt_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

skt_thread *skt_thread_start(void (*run)(void *argument), void *argument) {
    skt_thread *thread = skt_alloc(1, sizeof *thread);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->argument = argument;
    if (pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        skt_free(thread);
        return NULL;
    }
    return thread;
}

void skt_thread_join(skt_thread *thread) {
    pthread_join(thread->handle, NULL);
    skt_free(thread);
}

skt_monitor *skt_monitor_create(void) {
    skt_monitor *monitor = skt_alloc(1, sizeof *monitor);
    if (monitor) {
        pthread_mutex_init(&monitor->lock, NULL);
        pthread_cond_init(&monitor->condition, NULL);
    }
    return monitor;
}

void skt_monitor_destroy(skt_monitor *monitor) {
    if (monitor) {
        pthread_cond_destroy(&monitor->condition);
        pthread_mutex_destroy(&monitor->lock);
        skt_free(monitor);
    }
}

void skt_monitor_lock(skt_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void skt_monitor_unlock(skt_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void skt_monitor_wait(skt_monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void skt_monitor_wake_all(skt_monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
