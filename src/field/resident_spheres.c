#include "field/resident_spheres.h"

#include "gpu/loan.h"

#include <stdlib.h>

/** Contexts share nothing, so only here do the bytes pass through the host. */
static fw_buffer *in_context(const fw_resident_spheres *resident, fw_buffer *buffer, fw_gpu *gpu,
                             fw_arena *arena, fw_error *error) {
    if (gpu == resident->gpu) {
        return buffer;
    }
    size_t size = fw_buffer_size(buffer);
    void *bytes = fw_alloc(size, 1, error);
    fw_buffer *copy = bytes && fw_buffer_read(buffer, 0, size, bytes, error)
                          ? fw_buffer_borrow_for(gpu, arena, size, bytes, error)
                          : NULL;
    free(bytes);
    return copy;
}

bool fw_resident_spheres_place(const fw_resident_spheres *resident, const fw_gpu_field *target,
                               fw_arena *arena, fw_buffer **spheres, fw_buffer **colours,
                               fw_error *error) {
    fw_gpu *gpu = target->gpu;
    fw_buffer *in_metres = in_context(resident, resident->spheres, gpu, arena, error);
    *spheres = fw_buffer_borrow(gpu, arena, fw_buffer_size(resident->spheres), error);
    *colours =
        resident->colours ? in_context(resident, resident->colours, gpu, arena, error) : NULL;
    const double *origin = target->origin;
    const fw_binding bindings[] = {
        {"in_metres", .buffer = in_metres, .texel = FW_TEXEL_RGBA32F},
        {"placed", .buffer = *spheres, .texel = FW_TEXEL_RGBA32F},
        {"count", .value = {(double)resident->count}},
        {"space", .value = {origin[0], origin[1], origin[2], target->unit}},
        {0},
    };
    fw_gpu_pass pass = {"field/sphere_tree/place.comp", .bindings = bindings,
                        .invocations = {resident->count}};
    return in_metres && *spheres && (*colours || !resident->colours) &&
           fw_gpu_run(gpu, &pass, error);
}
