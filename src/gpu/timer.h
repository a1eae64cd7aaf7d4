/** The GPU's own time for each shader, from timer queries. Under a software rasteriser, whose
 *  queries leave out compute shaders, it is the process's CPU time.
 *
 *  With FIELDWORK_PROFILE set to a file's name, such as /dev/stderr, every context is timed, and
 * adds its table to that file as it closes. */
#ifndef FW_GPU_TIMER_H
#define FW_GPU_TIMER_H

#include "fieldwork/gpu.h"

typedef struct fw_timer fw_timer;

/** Times every pass from now on, starting again from zero. */
bool fw_timer_start(fw_gpu *gpu, fw_error *error);

/** Waits for the passes, and sums the seconds of the shaders whose names start with `prefix`. */
double fw_timer_seconds(fw_gpu *gpu, const char *prefix);

/* For the gpu module. Each does nothing in a context that is not timed. */

void fw_timer_begin_pass(fw_gpu *gpu, const char *shader);
void fw_timer_end_pass(fw_gpu *gpu);
void fw_timer_close(fw_gpu *gpu);

#endif
