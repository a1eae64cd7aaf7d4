#include "compute/scan.h"

#include "gpu/pass.h"

/** Elements that one invocation adds up. */
#define RUN ((size_t)64)

fw_buffer *fw_scan(fw_gpu *gpu, fw_arena *arena, fw_buffer *values, size_t count, fw_error *error) {
    size_t runs = count / RUN + 1;
    fw_buffer *sums =
        fw_buffer_create(gpu, arena, (count + 1) * FW_SCAN_ELEMENT_BYTES, NULL, error);
    fw_buffer *totals =
        sums ? fw_buffer_create(gpu, arena, runs * FW_SCAN_ELEMENT_BYTES, NULL, error) : NULL;
    if (!totals) {
        return NULL;
    }
    const fw_binding inputs[] = {
        {"values", .buffer = values, .texel = FW_TEXEL_RGBA32UI},
        {"count", .value = {(double)count}},
        {"run", .value = {RUN}},
        {0},
    };
    fw_gpu_pass pass = {.more_bindings = inputs, .invocations = {runs}};

    // A single run starts at zero, which `totals` holds until it is written.
    fw_buffer *starts = totals;
    if (runs > 1) {
        pass.shader = "compute/scan_totals.comp";
        pass.bindings =
            (const fw_binding[]){{"totals", .buffer = totals, .texel = FW_TEXEL_RGBA32UI}, {0}};
        starts = fw_gpu_run(gpu, &pass, error) ? fw_scan(gpu, arena, totals, runs, error) : NULL;
    }
    pass.shader = "compute/scan_runs.comp";
    pass.bindings = (const fw_binding[]){{"starts", .buffer = starts, .texel = FW_TEXEL_RGBA32UI},
                                         {"sums", .buffer = sums, .texel = FW_TEXEL_RGBA32UI},
                                         {0}};
    return starts && fw_gpu_run(gpu, &pass, error) ? sums : NULL;
}
