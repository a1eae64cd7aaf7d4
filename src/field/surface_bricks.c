/** An octree, pruned by the field's bound on distance, gives the bricks that may hold surface. From
 *  those the surface is followed wherever it leads, so the mesh closes even where the sign changes
 *  with no zero, as it does under a terrain's rim and across a hole in a mesh. */
#include "field/surface_bricks.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BRICKS = 1 << 22,
    /** With this many blocks of an octree's level, the next has at least three times as many. */
    FORECAST_BLOCKS = 1 << 16,
    FORECAST_GROWTH = 3,
};

/** Makes up for the rounding of a value that rules a block out. */
#define PRUNING_SLACK 1.01

typedef struct block_list {
    int (*corners)[3];
    size_t count, capacity;
} block_list;

typedef struct finder {
    fw_bricks *bricks;
    fw_sampler *sampler;
    const fw_surface_grid *grid;
    block_list blocks, next_blocks;
    uint32_t *queue; /**< The visited bricks, in order. */
    size_t queued, queue_capacity;
} finder;

static bool fail_too_fine(fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT,
                   "over %d million cells lie near the surface; use a smaller size, or smaller "
                   "bounds with cells as fine",
                   MAX_BRICKS / 1000 * FW_SURFACE_BRICK_POINTS / 1000);
}

static bool add_block(block_list *list, const int corner[3], fw_error *error) {
    void *grown =
        fw_grow(list->corners, &list->capacity, list->count + 1, sizeof *list->corners, error);
    if (!grown) {
        return false;
    }
    list->corners = grown;
    memcpy(list->corners[list->count++], corner, sizeof *list->corners);
    return list->count <= MAX_BRICKS || fail_too_fine(error);
}

/** Sets the centre of the block's part of the grid, and returns its radius. */
static double measure_block(const fw_surface_grid *grid, const int corner[3], int side,
                            double centre[3], bool *walled) {
    double squared = 0;
    *walled = false;
    for (int axis = 0; axis < 3; axis++) {
        int end = FW_MIN(corner[axis] + side, grid->last[axis] + 1);
        centre[axis] = (corner[axis] + end) / 2.0;
        squared += (end - centre[axis]) * (end - centre[axis]);
        *walled = *walled || corner[axis] == 0 || end > grid->last[axis];
    }
    return sqrt(squared);
}

/** Drops the blocks that hold no surface. */
static bool prune_blocks(finder *f, int side, fw_error *error) {
    block_list *list = &f->blocks;
    size_t kept = 0;
    for (size_t first = 0; first < list->count; first += FW_SAMPLER_BATCH) {
        size_t count = FW_MIN(list->count - first, (size_t)FW_SAMPLER_BATCH);
        bool walled = false;
        for (size_t i = 0; i < count; i++) {
            measure_block(f->grid, list->corners[first + i], side, f->sampler->points[i], &walled);
        }
        if (!fw_sampler_search(f->sampler, count, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const int *corner = list->corners[first + i];
            double centre[3];
            double radius = PRUNING_SLACK * measure_block(f->grid, corner, side, centre, &walled);
            float value = f->sampler->values[i];
            if (value <= radius && (value >= -radius || (walled && !f->grid->open))) {
                memmove(list->corners[kept++], corner, sizeof *list->corners);
            }
        }
    }
    list->count = kept;
    return true;
}

static bool split_blocks(finder *f, int side, fw_error *error) {
    double forecast = (double)f->blocks.count * pow(FORECAST_GROWTH, log2(side) - 2);
    if (f->blocks.count > FORECAST_BLOCKS && forecast > MAX_BRICKS) {
        return fail_too_fine(error);
    }
    block_list *children = &f->next_blocks;
    children->count = 0;
    for (size_t i = 0; i < f->blocks.count; i++) {
        for (int child = 0; child < 8; child++) {
            int corner[3];
            bool within = true;
            for (int axis = 0; axis < 3; axis++) {
                corner[axis] = f->blocks.corners[i][axis] + (child >> axis & 1) * side / 2;
                within = within && corner[axis] <= f->grid->last[axis];
            }
            if (within && !add_block(children, corner, error)) {
                return false;
            }
        }
    }
    block_list parents = f->blocks;
    f->blocks = *children;
    *children = parents;
    return true;
}

/** Leaves blocks the size of a brick. */
static bool descend(finder *f, fw_error *error) {
    int side = 2 * FW_SURFACE_BRICK_SIDE;
    while (side <= FW_MAX(FW_MAX(f->grid->last[0], f->grid->last[1]), f->grid->last[2])) {
        side *= 2;
    }
    bool going = add_block(&f->blocks, (int[3]){0}, error);
    for (; going && side > FW_SURFACE_BRICK_SIDE; side /= 2) {
        going = split_blocks(f, side, error) && prune_blocks(f, side / 2, error);
    }
    return going;
}

static uint32_t *slot_of(const fw_bricks *bricks, const int corner[3]) {
    uint64_t key = (uint64_t)corner[0] | (uint64_t)corner[1] << 20 | (uint64_t)corner[2] << 40;
    key *= UINT64_C(0x9e3779b97f4a7c15);
    key = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t slot = key >> 32;; slot++) {
        uint32_t *entry = &bricks->slots[slot & (bricks->slot_count - 1)];
        if (!*entry || memcmp(bricks->items[*entry - 1].corner, corner, sizeof(int[3])) == 0) {
            return entry;
        }
    }
}

static bool make_room(fw_bricks *bricks, fw_error *error) {
    if (bricks->count == MAX_BRICKS) {
        return fail_too_fine(error);
    }
    void *grown = fw_grow(bricks->items, &bricks->capacity, bricks->count + 1,
                          sizeof(fw_surface_brick), error);
    if (!grown) {
        return false;
    }
    bricks->items = grown;
    if (2 * bricks->count >= bricks->slot_count) {
        free(bricks->slots);
        bricks->slot_count = FW_MAX(4 * bricks->slot_count, 1024);
        bricks->slots = fw_alloc(bricks->slot_count, sizeof *bricks->slots, error);
        for (size_t i = 0; bricks->slots && i < bricks->count; i++) {
            *slot_of(bricks, bricks->items[i].corner) = (uint32_t)i + 1;
        }
    }
    return bricks->slots != NULL;
}

/** Finds or adds a brick. */
static bool need_brick(fw_bricks *bricks, const int corner[3], uint32_t *index, fw_error *error) {
    if (!make_room(bricks, error)) {
        return false;
    }
    uint32_t *entry = slot_of(bricks, corner);
    if (!*entry) {
        bricks->items[bricks->count] =
            (fw_surface_brick){.corner = {corner[0], corner[1], corner[2]}};
        *entry = (uint32_t)++bricks->count;
    }
    *index = *entry - 1;
    return true;
}

/** Has the cells of a brick looked at, once its values are in. */
static bool visit(finder *f, const int corner[3], fw_error *error) {
    uint32_t ahead[8];
    for (int i = 0; i < 8; i++) {
        int place[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = corner[axis] + (i >> axis & 1) * FW_SURFACE_BRICK_SIDE;
        }
        if (!need_brick(f->bricks, place, &ahead[i], error)) {
            return false;
        }
        if (i == 0 && f->bricks->items[ahead[0]].visited) {
            return true;
        }
    }
    void *grown = fw_grow(f->queue, &f->queue_capacity, f->queued + 1, sizeof *f->queue, error);
    if (!grown) {
        return false;
    }
    f->queue = grown;
    f->queue[f->queued++] = ahead[0];
    fw_surface_brick *brick = &f->bricks->items[ahead[0]];
    brick->visited = true;
    memcpy(brick->ahead, ahead, sizeof ahead);
    return true;
}

/** For each axis, the points of a brick that come first along it. */
static const uint64_t first_layer[3] = {UINT64_C(0x1111111111111111), UINT64_C(0x000f000f000f000f),
                                        UINT64_C(0x000000000000ffff)};

static uint64_t layer(int axis, int index) {
    return first_layer[axis] << (index << 2 * axis);
}

/** The points of a brick that are in the box, once moved to a corner of their cells. */
static uint64_t points_in_box(const fw_surface_grid *grid, const fw_surface_brick *brick,
                              int corner) {
    uint64_t mask = UINT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < FW_SURFACE_BRICK_SIDE; i++) {
            int place = brick->corner[axis] + i + (corner >> axis & 1);
            mask &= place >= 1 && place <= grid->last[axis] ? UINT64_MAX : ~layer(axis, i);
        }
    }
    return mask;
}

static bool evaluate_bricks(finder *f, fw_surface_brick *bricks, size_t count, fw_error *error) {
    size_t asked = 0;
    for (fw_surface_brick *brick = bricks; brick < bricks + count; brick++) {
        brick->inside = points_in_box(f->grid, brick, 0);
        for (uint64_t left = brick->inside; left; left &= left - 1, asked++) {
            int point[3];
            fw_brick_point(brick, __builtin_ctzll(left), point);
            for (int axis = 0; axis < 3; axis++) {
                f->sampler->points[asked][axis] = point[axis];
            }
        }
    }
    if (!fw_sampler_evaluate(f->sampler, asked, error)) {
        return false;
    }
    const float *answer = f->sampler->values;
    for (fw_surface_brick *brick = bricks; brick < bricks + count; brick++) {
        uint64_t in_box = brick->inside;
        brick->inside = 0;
        for (int bit = 0; bit < FW_SURFACE_BRICK_POINTS; bit++) {
            brick->values[bit] = in_box >> bit & 1 ? *answer++ : 1;
            brick->inside |= (uint64_t)(brick->values[bit] < 0) << bit;
        }
    }
    return true;
}

/** For each corner of a cell, the brick's cells that have that corner inside. */
static void gather_signs(const fw_bricks *bricks, const fw_surface_brick *brick,
                         uint64_t inside[8]) {
    for (int corner = 0; corner < 8; corner++) {
        uint64_t masks[8];
        for (int i = 0; i < 8; i++) {
            masks[i] = bricks->items[brick->ahead[i]].inside;
        }
        for (int axis = 0; axis < 3; axis++) {
            int stride = 1 << 2 * axis;
            for (int i = 0; i < 8 && corner >> axis & 1; i += 2 << axis) {
                masks[i] = (masks[i] & ~layer(axis, 0)) >> stride |
                           (masks[i + (1 << axis)] & layer(axis, 0)) << 3 * stride;
            }
        }
        inside[corner] = masks[0];
    }
}

/** Finds a brick's crossed edges and cells, and visits the neighbours that share one. */
static bool follow(finder *f, uint32_t index, fw_error *error) {
    fw_surface_brick *brick = &f->bricks->items[index];
    uint64_t inside[8];
    uint64_t counted[8];
    uint64_t whole = UINT64_MAX;
    gather_signs(f->bricks, brick, inside);
    for (int corner = 0; corner < 8; corner++) {
        counted[corner] = f->grid->open ? points_in_box(f->grid, brick, corner) : UINT64_MAX;
        whole &= counted[corner];
    }
    uint64_t faces[3][2] = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        for (int edge = 0; edge < 4; edge++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            int from = (edge & 1) << u | (edge >> 1) << v;
            int to = from | 1 << axis;
            uint64_t crossed = (inside[from] ^ inside[to]) & counted[from] & counted[to];
            brick->crossed[axis] |= edge == 0 ? crossed : 0;
            brick->cells |= crossed & whole;
            faces[u][edge & 1] |= crossed;
            faces[v][edge >> 1] |= crossed;
        }
    }
    const int corner[3] = {brick->corner[0], brick->corner[1], brick->corner[2]};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        int side = face % 2;
        int beyond[3] = {corner[0], corner[1], corner[2]};
        beyond[axis] += side ? FW_SURFACE_BRICK_SIDE : -FW_SURFACE_BRICK_SIDE;
        if (faces[axis][side] & layer(axis, 3 * side) && !visit(f, beyond, error)) {
            return false;
        }
    }
    return true;
}

static bool flood(finder *f, fw_error *error) {
    const size_t batch = FW_SAMPLER_BATCH / FW_SURFACE_BRICK_POINTS;
    bool going = true;
    for (size_t i = 0; going && i < f->blocks.count; i++) {
        going = visit(f, f->blocks.corners[i], error);
    }
    for (size_t evaluated = 0, followed = 0; going && followed < f->queued;) {
        while (going && evaluated < f->bricks->count) {
            size_t count = FW_MIN(f->bricks->count - evaluated, batch);
            going = fw_sampler_report(f->sampler, FW_STAGE_BRICKS, evaluated, f->bricks->count,
                                      error) &&
                    evaluate_bricks(f, f->bricks->items + evaluated, count, error);
            evaluated += count;
        }
        for (size_t ready = f->queued; going && followed < ready; followed++) {
            going = follow(f, f->queue[followed], error);
        }
    }
    return going;
}

bool fw_bricks_find(fw_bricks *bricks, fw_sampler *sampler, fw_error *error) {
    finder f = {.bricks = bricks, .sampler = sampler, .grid = sampler->grid};
    bool found = descend(&f, error) && flood(&f, error);
    free(f.blocks.corners);
    free(f.next_blocks.corners);
    free(f.queue);
    for (size_t i = 0; i < bricks->count; i++) {
        fw_surface_brick *brick = &bricks->items[i];
        brick->first_edge = (uint32_t)bricks->edge_count;
        for (int axis = 0; axis < 3; axis++) {
            bricks->edge_count += (size_t)__builtin_popcountll(brick->crossed[axis]);
        }
    }
    return found && (2 * bricks->edge_count <= FW_MAX_MESH_TRIANGLES || fail_too_fine(error));
}

void fw_bricks_clear(fw_bricks *bricks) {
    free(bricks->items);
    free(bricks->slots);
    *bricks = (fw_bricks){0};
}
