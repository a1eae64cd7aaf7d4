/** The clock of every benchmark: CPU seconds on a software rasteriser, and wall seconds on a card,
 *  whose work the CPU's clock does not see. */
#ifndef FW_BENCH_CLOCK_H
#define FW_BENCH_CLOCK_H

#include "fieldwork/gpu.h"

static inline double on_clock(const fw_gpu *gpu, fw_seconds seconds) {
    return fw_gpu_describe(gpu)->software ? seconds.cpu : seconds.wall;
}

static inline double now(const fw_gpu *gpu) {
    return on_clock(gpu, fw_seconds_now());
}

#endif
