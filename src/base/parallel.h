/** Work on several threads. */
#ifndef FW_BASE_PARALLEL_H
#define FW_BASE_PARALLEL_H

#include <stddef.h>

/** Calls `work(user, i)` once for each i below `count`, in any order, on as many threads as there
 *  are processors, or as FIELDWORK_THREADS says. Make each call worth tens of microseconds. */
void fw_parallel_for(size_t count, void (*work)(void *user, size_t index), void *user);

/** The most threads that it uses. */
size_t fw_thread_count(void);

#endif
