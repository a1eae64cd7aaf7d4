/** Carries distances across a volume. Each voxel keeps the source that its size comes from, and
 *  offers it to its neighbours in the order of Danielsson's vector transform. */
#include "data/volume.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/** A link is a place among the sources, from one. This bit marks a voxel that takes no offers. */
#define FIXED 0x80000000U
/** Where the slope is this near one, it is taken to lead to the surface. */
#define SLOPE_TOLERANCE 0.02f
#define JUMP_VOXELS 1.25
/** In voxels: how far from the surface a step down the slope may land, and be put right. */
#define MAX_MISS 0.3f

/** A point, and how far the surface is from there. Both are in voxels. */
typedef struct source {
    float at[3], size;
} source;

typedef struct sweep {
    fw_volume *volume;
    float voxel;
    uint32_t *links;
    source *sources;
    size_t source_count, capacity;
} sweep;

/** The value `steps` along an axis from a voxel, or infinity beyond the grid. */
static float value_near(const fw_volume *volume, const int at[3], int axis, int steps) {
    int moved[] = {at[0], at[1], at[2]};
    moved[axis] += steps;
    return moved[axis] < 0 || moved[axis] >= volume->grid.size[axis]
               ? INFINITY
               : volume->values[fw_grid_index(&volume->grid, moved[0], moved[1], moved[2])];
}

/** `next`, with its sign turned if that jumps on the way from `last`, as at a terrain's edge. */
static float continued(const fw_volume *volume, float last, float next) {
    return last * next < 0 && fabsf(next - last) > JUMP_VOXELS * volume->grid.voxel ? -next : next;
}

/** The rise in one step, to second order where the neighbours allow. With none it is not finite. */
static float rise_at(const fw_volume *volume, const int at[3], int axis) {
    float here = value_near(volume, at, axis, 0);
    float before = continued(volume, here, value_near(volume, at, axis, -1));
    float after = continued(volume, here, value_near(volume, at, axis, 1));
    if (isfinite(before) && isfinite(after)) {
        return (after - before) / 2;
    }
    int way = isfinite(after) ? 1 : -1;
    float next = way > 0 ? after : before;
    float far = continued(volume, next, value_near(volume, at, axis, 2 * way));
    return (float)way * (isfinite(far) ? (4 * next - 3 * here - far) / 2 : next - here);
}

static bool borders_unknown(const fw_volume *volume, const int at[3], size_t index) {
    const int *size = volume->grid.size;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)size[axis++]) {
        if ((at[axis] > 0 && isinf(volume->values[index - stride])) ||
            (at[axis] + 1 < size[axis] && isinf(volume->values[index + stride]))) {
            return true;
        }
    }
    return false;
}

/** The trilinear value in voxels. It is not finite beyond the grid or the band. */
static float interpolate(const sweep *work, const float place[3]) {
    const fw_grid *grid = &work->volume->grid;
    int cell[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!(place[axis] >= 0 && place[axis] < (float)(grid->size[axis] - 1))) {
            return INFINITY;
        }
        cell[axis] = (int)place[axis];
    }
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = cell[axis] + (corner >> axis & 1);
            weight *= 1 - fabsf(place[axis] - (float)at[axis]);
        }
        sum += weight * value_near(work->volume, at, 0, 0);
    }
    return sum / work->voxel;
}

/** Moves a source from its voxel down the slope, if that leads to the surface. Where it lands can
 *  be checked unless that is beyond the grid, and then the slope has to be that of a distance. */
static void descend(const sweep *work, const int at[3], source *point) {
    float rise[3];
    for (int axis = 0; axis < 3; axis++) {
        rise[axis] = rise_at(work->volume, at, axis) / work->voxel;
    }
    float slope = sqrtf(rise[0] * rise[0] + rise[1] * rise[1] + rise[2] * rise[2]);
    float way = copysignf(point->size, value_near(work->volume, at, 0, 0));
    float foot[3];
    for (int axis = 0; axis < 3; axis++) {
        foot[axis] = point->at[axis] - way * rise[axis] / slope;
    }
    float miss = interpolate(work, foot);
    if (isfinite(miss) ? fabsf(miss) < MAX_MISS : fabsf(slope - 1) < SLOPE_TOLERANCE) {
        for (int axis = 0; axis < 3; axis++) {
            point->at[axis] = foot[axis] - (isfinite(miss) ? miss * rise[axis] / slope : 0);
        }
        point->size = 0;
    }
}

static bool link_voxel(sweep *work, const int at[3], bool lower_all, fw_error *error) {
    size_t index = fw_grid_index(&work->volume->grid, at[0], at[1], at[2]);
    float value = work->volume->values[index];
    work->links[index] = isinf(value) || lower_all ? 0 : FIXED;
    if (isinf(value) || !(lower_all || borders_unknown(work->volume, at, index))) {
        return true;
    }
    source *sources =
        fw_grow(work->sources, &work->capacity, work->source_count + 1, sizeof *sources, error);
    if (!sources) {
        return false;
    }
    work->sources = sources;
    source *point = sources + work->source_count++;
    *point = (source){{(float)at[0], (float)at[1], (float)at[2]}, fabsf(value) / work->voxel};
    if (!lower_all) {
        descend(work, at, point);
    }
    work->links[index] |= (uint32_t)work->source_count;
    return true;
}

static inline void consider(const sweep *work, const int at[3], size_t index, uint32_t link) {
    const source *from = work->sources + link - 1;
    float dx = (float)at[0] - from->at[0];
    float dy = (float)at[1] - from->at[1];
    float dz = (float)at[2] - from->at[2];
    float size = work->voxel * (from->size + sqrtf(dx * dx + dy * dy + dz * dz));
    float *value = work->volume->values + index;
    if (size < fabsf(*value)) {
        *value = copysignf(size, *value);
        work->links[index] = link;
    }
}

/** A sweep passes sources only through faces, and next to the band the best is often diagonal. */
static void offer_all_round(const sweep *work, size_t index) {
    const fw_grid *grid = &work->volume->grid;
    size_t row = index / (size_t)grid->size[0];
    const int from[] = {(int)(index % (size_t)grid->size[0]), (int)(row % (size_t)grid->size[1]),
                        (int)(row / (size_t)grid->size[1])};
    for (int i = 0; i < 27; i++) {
        int at[] = {from[0] + i % 3 - 1, from[1] + i / 3 % 3 - 1, from[2] + i / 9 - 1};
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = FW_MIN(FW_MAX(at[axis], 0), grid->size[axis] - 1);
        }
        size_t neighbour = fw_grid_index(grid, at[0], at[1], at[2]);
        if (!(work->links[neighbour] & FIXED)) {
            consider(work, at, neighbour, work->links[index] & ~FIXED);
        }
    }
}

/** Offers each of a row's voxels, from `x` on in steps of `way`, the source of the voxel that is
 *  `neighbour` items from it. */
static void offer(const sweep *work, int x, int way, int y, int z, ptrdiff_t neighbour) {
    size_t start = fw_grid_index(&work->volume->grid, 0, y, z);
    const uint32_t *links = work->links + start;
    for (int end = way > 0 ? work->volume->grid.size[0] : -1; x != end; x += way) {
        uint32_t link = links[x + neighbour] & ~FIXED;
        if (links[x] & FIXED || link == 0 || link == links[x]) {
            continue;
        }
        consider(work, (int[]){x, y, z}, start + (size_t)x, link);
    }
}

static void offer_along_row(const sweep *work, int y, int z) {
    offer(work, 1, 1, y, z, -1);
    offer(work, work->volume->grid.size[0] - 2, -1, y, z, 1);
}

/** `last_layer` is the step to the layer that was swept before this one, or zero. */
static void sweep_layer(const sweep *work, int z, ptrdiff_t last_layer) {
    const int *size = work->volume->grid.size;
    for (int y = 0; y < size[1]; y++) {
        if (last_layer != 0) {
            offer(work, 0, 1, y, z, last_layer);
        }
        if (y > 0) {
            offer(work, 0, 1, y, z, -size[0]);
        }
        offer_along_row(work, y, z);
    }
    for (int y = size[1] - 2; y >= 0; y--) {
        offer(work, 0, 1, y, z, size[0]);
        offer_along_row(work, y, z);
    }
}

bool fw_volume_spread(fw_volume *volume, bool lower_all, fw_error *error) {
    const fw_grid *grid = &volume->grid;
    sweep work = {.volume = volume,
                  .voxel = (float)grid->voxel,
                  .links = fw_alloc(fw_grid_voxel_count(grid), sizeof(uint32_t), error)};
    bool linked = work.links != NULL;
    int at[3];
    for (at[2] = 0; linked && at[2] < grid->size[2]; at[2]++) {
        for (at[1] = 0; linked && at[1] < grid->size[1]; at[1]++) {
            for (at[0] = 0; linked && at[0] < grid->size[0]; at[0]++) {
                linked = link_voxel(&work, at, lower_all, error);
            }
        }
    }
    for (size_t i = 0; linked && work.sources && i < fw_grid_voxel_count(grid); i++) {
        if (work.links[i] > FIXED) {
            offer_all_round(&work, i);
        }
    }
    ptrdiff_t layer = (ptrdiff_t)fw_grid_layer_size(grid);
    for (int z = 0; linked && work.sources && z < grid->size[2]; z++) {
        sweep_layer(&work, z, z > 0 ? -layer : 0);
    }
    for (int z = grid->size[2] - 2; linked && work.sources && z >= 0; z--) {
        sweep_layer(&work, z, layer);
    }
    free(work.links);
    free(work.sources);
    return linked;
}
