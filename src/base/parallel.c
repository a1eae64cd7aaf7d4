#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_THREADS = 64
};

typedef struct job {
    atomic_size_t next;
    size_t count;
    void (*work)(void *user, size_t index);
    void *user;
} job;

static void *take_work(void *shared) {
    job *todo = shared;
    for (size_t index = todo->next++; index < todo->count; index = todo->next++) {
        todo->work(todo->user, index);
    }
    return NULL;
}

size_t fw_thread_count(void) {
    const char *asked = getenv("FIELDWORK_THREADS");
    long count = asked ? strtol(asked, NULL, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)FW_MIN(FW_MAX(count, 1), MAX_THREADS);
}

void fw_parallel_for(size_t count, void (*work)(void *user, size_t index), void *user) {
    job todo = {.count = count, .work = work, .user = user};
    size_t wanted = fw_thread_count();
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    // A thread that cannot start leaves its share to the others.
    while (started + 1 < FW_MIN(wanted, count) &&
           pthread_create(&threads[started], NULL, take_work, &todo) == 0) {
        started++;
    }
    take_work(&todo);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}
