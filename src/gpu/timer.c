#include "gpu/timer.h"

#include "gpu/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SHADERS = 128, /**< Any more are counted with the last. */
    /** Reading a query waits for its pass, so they are read only when all are in use. */
    QUERIES = 1024,
};

typedef struct shader_time {
    char name[64];
    size_t passes;
    double seconds;
} shader_time;

struct fw_timer {
    shader_time shaders[MAX_SHADERS];
    size_t shader_count;
    GLuint queries[QUERIES];
    shader_time *timed[QUERIES];
    size_t unread;
};

static void read_queries(fw_gpu *gpu) {
    fw_timer *timer = gpu->timer;
    const GladGLContext *gl = fw_gpu_enter(gpu);
    for (size_t i = 0; i < timer->unread; i++) {
        GLuint64 nanoseconds = 0;
        gl->GetQueryObjectui64v(timer->queries[i], GL_QUERY_RESULT, &nanoseconds);
        timer->timed[i]->seconds += 1e-9 * (double)nanoseconds;
    }
    timer->unread = 0;
}

bool fw_timer_start(fw_gpu *gpu, fw_error *error) {
    if (!gpu->timer) {
        gpu->timer = fw_alloc(1, sizeof *gpu->timer, error);
        if (!gpu->timer) {
            return false;
        }
        fw_gpu_enter(gpu)->GenQueries(QUERIES, gpu->timer->queries);
    }
    gpu->timer->shader_count = gpu->timer->unread = 0;
    return true;
}

double fw_timer_seconds(fw_gpu *gpu, const char *prefix) {
    read_queries(gpu);
    double seconds = 0;
    for (size_t i = 0; i < gpu->timer->shader_count; i++) {
        const shader_time *each = &gpu->timer->shaders[i];
        seconds += strncmp(each->name, prefix, strlen(prefix)) == 0 ? each->seconds : 0;
    }
    return seconds;
}

static shader_time *entry_for(fw_timer *timer, const char *shader) {
    for (size_t i = 0; i < timer->shader_count; i++) {
        shader_time *each = &timer->shaders[i];
        if (i == MAX_SHADERS - 1 || strncmp(each->name, shader, sizeof each->name - 1) == 0) {
            return each;
        }
    }
    shader_time *added = &timer->shaders[timer->shader_count++];
    *added = (shader_time){0};
    snprintf(added->name, sizeof added->name, "%s", shader);
    return added;
}

static double cpu_seconds_when_idle(fw_gpu *gpu) {
    gpu->gl.Finish();
    return fw_seconds_now().cpu;
}

void fw_timer_begin_pass(fw_gpu *gpu, const char *shader) {
    fw_timer *timer = gpu->timer;
    if (!timer) {
        return;
    }
    if (timer->unread == QUERIES) {
        read_queries(gpu);
    }
    shader_time *entry = timer->timed[timer->unread] = entry_for(timer, shader);
    entry->passes++;
    if (gpu->info.software) {
        entry->seconds -= cpu_seconds_when_idle(gpu);
    } else {
        gpu->gl.BeginQuery(GL_TIME_ELAPSED, timer->queries[timer->unread++]);
    }
}

void fw_timer_end_pass(fw_gpu *gpu) {
    if (gpu->timer && gpu->info.software) {
        gpu->timer->timed[0]->seconds += cpu_seconds_when_idle(gpu);
    } else if (gpu->timer) {
        gpu->gl.EndQuery(GL_TIME_ELAPSED);
    }
}

void fw_timer_close(fw_gpu *gpu) {
    fw_timer *timer = gpu->timer;
    if (!timer) {
        return;
    }
    read_queries(gpu);
    const char *path = getenv("FIELDWORK_PROFILE");
    FILE *file = path && *path ? fopen(path, "a") : NULL;
    for (size_t i = 0; file && i < timer->shader_count; i++) {
        const shader_time *each = &timer->shaders[i];
        fprintf(file, "%12.3f ms %8zu passes  %s\n", 1e3 * each->seconds, each->passes, each->name);
    }
    if (file) {
        fclose(file);
    }
    gpu->gl.DeleteQueries(QUERIES, timer->queries);
    free(timer);
    gpu->timer = NULL;
}
