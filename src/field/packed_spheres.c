#include "field/packed_spheres.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "field/hull.h"
#include "gpu/loan.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SLICES = 8, // Memory is the limit, and more threads would only cost their starts.
    LEAST_SLICE_ROWS = 1 << 16,
};

typedef struct packing {
    const fw_spheres *from;
    double radius;
    double (*to)[4];
    fw_box bounds[MOST_SLICES];
    double least_radius[MOST_SLICES];
} packing;

typedef struct reaching {
    const double *packed, *from;
    size_t count;
    double widening;
    double furthest[MOST_SLICES];
} reaching;

typedef struct placing {
    const double *from;
    size_t count;
    const fw_gpu_field *target;
    float *to;
} placing;

static size_t slices_for(size_t count) {
    return FW_MIN(count / LEAST_SLICE_ROWS + 1, MOST_SLICES);
}

static size_t slice_start(size_t count, size_t slice) {
    return count * slice / slices_for(count);
}

/** Not zeroed, which would take one thread longer than all take to fill it. */
static void *allocate(size_t count, size_t item_size, fw_arena *arena, fw_error *error) {
    size_t capacity = 0;
    void *items = fw_grow(NULL, &capacity, count, item_size, error);
    return fw_arena_own(arena, fw_will_fill(items, count * item_size), free, error);
}

static void pack_slice(void *user, size_t slice) {
    packing *work = user;
    const fw_spheres from = *work->from;
    fw_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    double least = INFINITY;
    size_t end = slice_start(from.count, slice + 1);
    for (size_t i = slice_start(from.count, slice); i < end; i++) {
        double radius = from.radius ? from.radius[i] : work->radius;
        for (int axis = 0; axis < 3; axis++) {
            double centre = work->to[i][axis] = from.centre[axis][i];
            box.min[axis] = FW_MIN(box.min[axis], centre - radius);
            box.max[axis] = FW_MAX(box.max[axis], centre + radius);
        }
        work->to[i][3] = radius;
        least = FW_MIN(least, radius);
    }
    work->bounds[slice] = box;
    work->least_radius[slice] = least;
}

void *fw_spheres_pack(const fw_spheres *spheres, double radius, fw_arena *arena, fw_box *bounds,
                      double *least_radius, fw_error *error) {
    packing work = {.from = spheres,
                    .radius = radius,
                    .to = allocate(spheres->count, sizeof *work.to, arena, error)};
    if (!work.to) {
        return NULL;
    }
    fw_parallel_for(slices_for(spheres->count), pack_slice, &work);
    *bounds = work.bounds[0];
    *least_radius = work.least_radius[0];
    for (size_t slice = 1; slice < slices_for(spheres->count); slice++) {
        *bounds = fw_box_join(bounds, &work.bounds[slice]);
        *least_radius = fmin(*least_radius, work.least_radius[slice]);
    }
    return work.to;
}

static void reach_slice(void *user, size_t slice) {
    reaching *work = user;
    double furthest = 0;
    size_t end = slice_start(work->count, slice + 1);
    for (size_t i = slice_start(work->count, slice); i < end; i++) {
        const double *sphere = work->packed + 4 * i;
        const double apart[3] = {sphere[0] - work->from[0], sphere[1] - work->from[1],
                                 sphere[2] - work->from[2]};
        double reach = sqrt(fw_dot(apart, apart)) + work->widening * sphere[3];
        furthest = FW_MAX(furthest, reach);
    }
    work->furthest[slice] = furthest;
}

double fw_spheres_furthest(const double *packed, size_t count, const double from[3],
                           double widening) {
    reaching work = {packed, from, count, widening, {0}};
    fw_parallel_for(slices_for(count), reach_slice, &work);
    double furthest = 0;
    for (size_t slice = 0; slice < MOST_SLICES; slice++) {
        furthest = fmax(furthest, work.furthest[slice]);
    }
    return furthest;
}

static void place_slice(void *user, size_t slice) {
    const placing *work = user;
    const double *at = work->target->origin;
    const double origin[4] = {at[0], at[1], at[2], 0};
    double scale = 1 / work->target->unit; // Exact, since that is a power of two.
    size_t end = slice_start(work->count, slice + 1);
    for (size_t i = slice_start(work->count, slice); i < end; i++) {
        for (size_t part = 0; part < 4; part++) {
            work->to[4 * i + part] = (float)((work->from[4 * i + part] - origin[part]) * scale);
        }
    }
}

fw_buffer *fw_spheres_upload(const double *packed, size_t count, const fw_gpu_field *target,
                             fw_arena *arena, fw_error *error) {
    fw_arena scratch = {0};
    placing work = {packed, count, target, allocate(count, sizeof(float[4]), &scratch, error)};
    fw_buffer *buffer = NULL;
    if (work.to) {
        fw_parallel_for(slices_for(count), place_slice, &work);
        buffer = fw_buffer_borrow_for(target->gpu, arena, count * sizeof(float[4]), work.to, error);
    }
    fw_arena_clear(&scratch);
    return buffer;
}
