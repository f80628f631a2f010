// For Windows Vista and later.
#include "base/system.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

#include "base/memory.h"

struct skt_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

struct skt_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

double skt_system_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static unsigned __stdcall run_thread(void *argument) {
    const skt_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

skt_thread *skt_thread_start(void (*run)(void *argument), void *argument) {
    skt_thread *thread = skt_alloc(1, sizeof *thread);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->argument = argument;
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (!thread->handle) {
        skt_free(thread);
        return NULL;
    }
    return thread;
}

void skt_thread_join(skt_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    skt_free(thread);
}

skt_monitor *skt_monitor_create(void) {
    skt_monitor *monitor = skt_alloc(1, sizeof *monitor);
    if (monitor) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
}

void skt_monitor_destroy(skt_monitor *monitor) {
    skt_free(monitor);
}

void skt_monitor_lock(skt_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void skt_monitor_unlock(skt_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void skt_monitor_wait(skt_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void skt_monitor_wake_all(skt_monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}
