// All that the core asks of the operating system. A port is one more system_NAME.c.
#ifndef SKT_BASE_SYSTEM_H
#define SKT_BASE_SYSTEM_H

#include "skitter/base.h"

// Wall time since some fixed moment. No result may depend on it.
double skt_system_seconds(void);

typedef struct skt_thread skt_thread;

// NULL when memory or threads have run out.
skt_thread *skt_thread_start(void (*run)(void *argument), void *argument);

// Waits for the thread to end, and frees it.
void skt_thread_join(skt_thread *thread);

// A lock, with one condition to wait on.
typedef struct skt_monitor skt_monitor;

// NULL when memory has run out.
skt_monitor *skt_monitor_create(void);
void skt_monitor_destroy(skt_monitor *monitor);

void skt_monitor_lock(skt_monitor *monitor);
void skt_monitor_unlock(skt_monitor *monitor);

// Lets go of the lock while it sleeps. It may wake for no reason.
void skt_monitor_wait(skt_monitor *monitor);
void skt_monitor_wake_all(skt_monitor *monitor);

#endif
