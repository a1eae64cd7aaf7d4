/** The sums here are those of shaders/field/sphere_tree/level.glsl, with a child in each lane. */
#include "field/sphere_tree_part.h"

#include "base/wide.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 32,           // Spheres whose fates for one child are the bits of a word.
    LONGEST_ALONE = 8192, // A subtree of this many spheres stays in a core's cache.
};

typedef float floats __attribute__((vector_size(32)));
typedef float four __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t unsigned_words __attribute__((vector_size(32)));
typedef int32_t words __attribute__((vector_size(32), aligned(4), may_alias));

/** How many of a list reach each child, and how many of those are small beside it. */
typedef struct tally {
    words reached, small;
} tally;

static bool make_room(fw_sphere_ids *list, size_t more) {
    if (list->count + more <= list->capacity) {
        return true;
    }
    uint32_t *grown = fw_grow(list->ids, &list->capacity, list->count + more, sizeof *grown, NULL);
    list->ids = grown ? grown : list->ids;
    return grown != NULL;
}

static size_t words_for(size_t count) {
    return 8 * ((count + BLOCK - 1) / BLOCK);
}

static inline float reach_of(const float sphere[4], float reach) {
    float wanted = sphere[3] + reach;
    float furthest = FW_MAX(fabsf(sphere[0]), FW_MAX(fabsf(sphere[1]), fabsf(sphere[2])));
    return 1.001F * wanted + 4e-6F * fabsf(furthest + wanted);
}

/** The walls of a branch's children. Lanes 0 to 2 have the lower halves of x, y and z, and lanes 4
 *  to 6 the upper. */
typedef struct halves {
    floats low, high;
} halves;

static inline void find_halves(const fw_sphere_tree *tree, const fw_sphere_cube *cube,
                               halves *walls) {
    int width = 1 << (cube->height - 1);
    int x = cube->corner[0] - (int)tree->origin[0];
    int y = cube->corner[1] - (int)tree->origin[1];
    int z = cube->corner[2] - (int)tree->origin[2];
    words place = {x, y, z, 0, x + width, y + width, z + width, 0};
    walls->low = __builtin_convertvector(place, floats) * (float)tree->cell_size;
    walls->high = __builtin_convertvector(place + width, floats) * (float)tree->cell_size;
}

/** All ones in the lane of each child that the sphere reaches. */
static inline void find_reached(const halves *walls, const float *sphere, float reach,
                                words *reached) {
    four at = *(const four *)sphere;
    floats centre = {at[0], at[1], at[2], at[3], at[0], at[1], at[2], at[3]};
    floats below = walls->low - centre;
    floats above = centre - walls->high;
    floats g = (floats)(((words)below & (below > 0)) | ((words)above & (above > 0)));
    g *= g;
    *reached = (floats){g[0], g[4], g[0], g[4], g[0], g[4], g[0], g[4]} +
                   (floats){g[1], g[1], g[5], g[5], g[1], g[1], g[5], g[5]} +
                   (floats){g[2], g[2], g[2], g[2], g[6], g[6], g[6], g[6]} <=
               reach * reach;
}

/** Writes a word for each block of the list and each child, with a bit for each that reaches it. */
FW_WIDE static void sift(const fw_sphere_part *part, const fw_sphere_growth *growth,
                         const fw_sphere_cube *cube, const uint32_t *ids, size_t count, words *bits,
                         tally *counts) {
    const float *reaches = part->own_reaches;
    const float *spheres = reaches ? part->own_spheres : growth->spheres;
    halves walls;
    find_halves(growth->tree, cube, &walls);
    float small_reach = growth->small_reach[cube->height - 1];
    tally sums = {{0}, {0}};
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t end = FW_MIN(first + BLOCK, count);
        for (size_t i = end; !reaches && i < FW_MIN(end + BLOCK, count); i++) {
            __builtin_prefetch(spheres + 4 * (size_t)ids[i]);
        }
        unsigned_words block = {0};
        for (size_t i = end; i-- > first;) {
            const float *sphere = spheres + 4 * (size_t)ids[i];
            float reach = reaches ? reaches[ids[i]] : reach_of(sphere, growth->reach);
            words reached;
            find_reached(&walls, sphere, reach, &reached);
            block = (block << 1) - (unsigned_words)reached;
            sums.reached -= reached;
            sums.small -= reached & -(int32_t)(reach < small_reach);
        }
        *bits++ = (words)block;
    }
    *counts = sums;
}

/** `bits` points at one child's first word. */
static inline void deal(const uint32_t *ids, size_t count, const uint32_t *bits, uint32_t *to) {
    for (size_t first = 0; first < count; first += BLOCK, bits += 8) {
        for (uint32_t left = *bits; left; left &= left - 1) {
            *to++ = ids[first + (size_t)__builtin_ctz(left)];
        }
    }
}

/** Adds the children of a branch whose list is the top `count` of the stack, and pops that. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree is high.
static bool split(fw_sphere_part *part, const fw_sphere_growth *growth, fw_sphere_cube cube,
                  size_t count, bool hands_on) {
    fw_sphere_ids *stack = &part->stack;
    size_t first_child = part->node_count;
    fw_sphere_node *nodes =
        fw_grow(part->nodes, &part->node_capacity, first_child + 8, sizeof *nodes, NULL);
    part->nodes = nodes ? nodes : part->nodes;
    if (!nodes || !make_room(stack, words_for(count))) {
        return false;
    }
    part->node_count += 8;
    size_t bits = stack->count;
    size_t list = bits - count;
    stack->count += words_for(count);
    tally counts;
    sift(part, growth, &cube, stack->ids + list, count, (words *)(stack->ids + bits), &counts);

    for (int child = 0; child < 8; child++) {
        uint32_t reached = (uint32_t)counts.reached[child];
        // Large spheres would be copied to every child, so the small ones must be a fair share.
        bool splits = (uint32_t)counts.small[child] > FW_MAX(FW_SPHERE_LEAF_SIZE, reached / 4);
        fw_sphere_node *node = &part->nodes[first_child + (size_t)child];
        fw_sphere_ids *to = stack;
        if (!splits) {
            *node = (fw_sphere_node){(uint32_t)part->listed.count, reached, 0, 0};
            part->longest_list = FW_MAX(part->longest_list, reached);
            to = &part->listed;
        } else if (hands_on) {
            *node = (fw_sphere_node){(uint32_t)child, FW_SPHERE_HANDED_ON, 0, 0};
            part->next[child] = fw_sphere_part_create(fw_sphere_cube_child(cube, child), reached);
            to = part->next[child] ? &part->next[child]->stack : NULL;
        } else {
            *node = (fw_sphere_node){(uint32_t)part->node_count, FW_SPHERE_BRANCH, 0, 0};
        }
        if (!to || !make_room(to, reached)) {
            return false;
        }
        deal(stack->ids + list, count, stack->ids + bits + child, to->ids + to->count);
        to->count += reached;
        if (to == stack &&
            !split(part, growth, fw_sphere_cube_child(cube, child), reached, false)) {
            return false;
        }
    }
    stack->count = list;
    return true;
}

fw_sphere_part *fw_sphere_part_create(fw_sphere_cube cube, size_t count) {
    fw_sphere_part *part = fw_alloc(1, sizeof *part, NULL);
    if (part &&
        !(make_room(&part->stack, count + words_for(count)) && make_room(&part->listed, 1))) {
        fw_sphere_part_destroy(part);
        return NULL;
    }
    if (part) {
        part->cube = cube;
    }
    return part;
}

void fw_sphere_part_destroy(fw_sphere_part *part) {
    if (part) {
        free(part->stack.ids);
        free(part->listed.ids);
        free(part->nodes);
        free(part->own_ids);
        free(part->own_reaches);
        free(part->own_spheres);
        free(part);
    }
}

static bool take_spheres(fw_sphere_part *part, const fw_sphere_growth *growth) {
    size_t count = part->stack.count;
    part->own_ids = fw_alloc(count, sizeof *part->own_ids, NULL);
    part->own_spheres = fw_alloc(count, sizeof(float[4]), NULL);
    part->own_reaches = fw_alloc(count, sizeof *part->own_reaches, NULL);
    if (!part->own_ids || !part->own_spheres || !part->own_reaches) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t id = part->own_ids[i] = part->stack.ids[i];
        memcpy(part->own_spheres + 4 * i, growth->spheres + 4 * id, sizeof(float[4]));
        part->stack.ids[i] = (uint32_t)i;
    }
    for (size_t i = 0; i < count; i++) {
        part->own_reaches[i] = reach_of(part->own_spheres + 4 * i, growth->reach);
    }
    return true;
}

bool fw_sphere_part_grow(fw_sphere_part *part, const fw_sphere_growth *growth) {
    size_t count = part->stack.count;
    bool hands_on = count > LONGEST_ALONE;
    bool grown = (hands_on || take_spheres(part, growth)) &&
                 split(part, growth, part->cube, count, hands_on);
    free(part->stack.ids);
    part->stack = (fw_sphere_ids){0};
    return grown;
}
