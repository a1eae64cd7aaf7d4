#include "compute/scan.h"

#include "gpu/loan.h"
#include "gpu/pass.h"

/** Elements that one invocation adds up. A card waits for each in turn, and has lanes to spare. */
enum {
    SOFTWARE_RUN = 64,
    CARD_RUN = 16,
};

fw_buffer *fw_scan(fw_gpu *gpu, fw_arena *arena, fw_buffer *values, size_t count, fw_error *error) {
    size_t run = fw_gpu_describe(gpu)->software ? SOFTWARE_RUN : CARD_RUN;
    size_t runs = count / run + 1;
    fw_buffer *sums = fw_buffer_borrow(gpu, arena, (count + 1) * FW_SCAN_ELEMENT_BYTES, error);
    fw_buffer *totals =
        sums ? fw_buffer_borrow(gpu, arena, runs * FW_SCAN_ELEMENT_BYTES, error) : NULL;
    if (!totals) {
        return NULL;
    }
    const fw_binding inputs[] = {
        {"values", .buffer = values, .texel = FW_TEXEL_RGBA32UI},
        {"count", .value = {(double)count}},
        {"run", .value = {(double)run}},
        {0},
    };
    fw_gpu_pass pass = {.more_bindings = inputs, .invocations = {runs}};

    // The first run starts at zero, and reads no start.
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
