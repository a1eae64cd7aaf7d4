/** The pieces that a surface or a volume is cut into, to throw points at. */
#ifndef FW_POINTS_SCATTER_SHARD_H
#define FW_POINTS_SCATTER_SHARD_H

#include "base/memory.h"
#include "base/vector.h"

/** A triangle, anticlockwise from outside; or a box, from its first corner to its second. */
typedef struct fw_shard {
    fw_vec corners[3];
    bool is_box;
} fw_shard;

/** Zero is empty. `items` is to be released with free(). */
typedef struct fw_shards {
    fw_shard *items;
    size_t count, capacity;
} fw_shards;

bool fw_shards_add(fw_shards *shards, const fw_shard *shard, fw_error *error);

/** Adds the part of a triangle that is within the box. */
bool fw_shards_add_clipped(fw_shards *shards, const fw_shard *triangle, const fw_box *box,
                           fw_error *error);

/** Its area or its volume. */
double fw_shard_measure(const fw_shard *shard);
/** The square of the greatest distance within it. */
double fw_shard_squared_size(const fw_shard *shard);
fw_box fw_shard_bounds(const fw_shard *shard);
/** Of unit length. A box's is +Y. */
fw_vec fw_shard_normal(const fw_shard *shard);

enum {
    /** One to choose its shard, and three for its point there. */
    FW_DRAWS_PER_DART = 4
};

/** A uniform point of it, from the random numbers `draw` to `draw + 2` of a seed. */
fw_vec fw_shard_point(const fw_shard *shard, uint64_t seed, uint64_t draw);

/** Cuts across its longest edge. */
void fw_shard_split(const fw_shard *shard, fw_shard halves[2]);

static inline double fw_squared_gap(fw_vec a, fw_vec b) {
    fw_vec between = fw_vec_sub(a, b);
    return fw_vec_dot(between, between);
}

/** The square of the distance to its furthest point. */
static inline double fw_shard_squared_reach(const fw_shard *shard, fw_vec from) {
    const fw_vec *corners = shard->corners;
    double reach = 0;
    for (int i = 0; i < 3; i++) {
        if (shard->is_box) {
            double side = FW_MAX(from.at[i] - corners[0].at[i], corners[1].at[i] - from.at[i]);
            reach += side * side;
        } else {
            double squared = fw_squared_gap(corners[i], from);
            reach = FW_MAX(reach, squared);
        }
    }
    return reach;
}

#endif
