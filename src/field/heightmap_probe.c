#include "field/heightmap_probe.h"

#include "base/parallel.h"
#include "field/heightmap.h"
#include "field/heightmap_nearest.h"
#include "field/heightmap_ray.h"
#include "field/heightmap_walls.h"
#include "field/lone_leaf.h"
#include "field/node.h"

#include <stdatomic.h>

enum {
    SHARE_SPOTS = 256
};

/** The most by which rounding makes a transform stretch one way more than another. */
#define EVEN_STRETCH 1e-9

struct fw_heightmap_probe {
    fw_heightmap_slabs *slabs;
    bool moved;
    fw_affine to_world, to_leaf;
    double scale; /**< Of lengths, from the leaf to the world. */
};

typedef struct job {
    const fw_heightmap_probe *probe;
    fw_heightmap_task task;
    fw_spots spots;
    atomic_size_t triangles;
} job;

/** How a map that keeps the origin in place would move a vector. */
static fw_vec turned(const fw_affine *map, fw_vec vector) {
    return (fw_vec){{fw_dot(map->rows[0], vector.at), fw_dot(map->rows[1], vector.at),
                     fw_dot(map->rows[2], vector.at)}};
}

static double squared_scale(const fw_affine *map) {
    return fw_dot(map->rows[0], map->rows[0]);
}

bool fw_heightmap_probe_suits(const fw_field *field) {
    fw_affine map;
    bool suits = fw_field_heights(fw_field_placed_core(field, &map)) != NULL;
    for (int i = 0; suits && i < 9; i++) {
        double product = fw_dot(map.rows[i / 3], map.rows[i % 3]) / squared_scale(&map);
        suits = fabs(product - (i / 3 == i % 3)) <= EVEN_STRETCH;
    }
    return suits;
}

fw_heightmap_probe *fw_heightmap_probe_create(const fw_field *field, fw_arena *arena,
                                              fw_error *error) {
    fw_heightmap_probe *probe = fw_arena_alloc(arena, 1, sizeof *probe, error);
    if (!probe) {
        return NULL;
    }
    const fw_field *leaf = fw_field_placed_core(field, &probe->to_world);
    probe->moved = leaf != fw_field_core(field, false);
    probe->to_leaf = fw_affine_inverse(&probe->to_world);
    probe->scale = sqrt(squared_scale(&probe->to_world));
    probe->slabs = fw_heightmap_slabs_fit(leaf, arena, error);
    bool made =
        probe->slabs &&
        (leaf->top_only || fw_heightmap_add_walls(probe->slabs, leaf->bounds.min[1], arena, error));
    return made ? probe : NULL;
}

double fw_heightmap_probe_tolerance(const fw_heightmap_probe *probe) {
    return probe->slabs->tolerance * probe->scale;
}

static inline fw_vec in_leaf(const fw_heightmap_probe *probe, const fw_spot *spot) {
    fw_vec point = fw_vec_of(spot->position);
    if (probe->moved) {
        fw_affine_apply(&probe->to_leaf, spot->position, point.at);
    }
    return point;
}

/** From a unit vector in the leaf's space. */
static inline void set_gradient(const fw_heightmap_probe *probe, fw_vec way, fw_spot *spot) {
    if (probe->moved) {
        way = fw_vec_scale(turned(&probe->to_world, way), 1 / probe->scale);
    }
    for (int axis = 0; axis < 3; axis++) {
        spot->gradient[axis] = (float)way.at[axis];
    }
}

static void end_at(const fw_heightmap_probe *probe, fw_vec point, fw_vec normal, fw_spot *spot) {
    fw_affine_apply(&probe->to_world, point.at, spot->position);
    set_gradient(probe, fw_vec_unit(normal), spot);
}

static void take_foot(const job *work, fw_vec point, const fw_foot *foot, fw_spot *spot) {
    const fw_heightmap_probe *probe = work->probe;
    double distance = sqrt(foot->square) * (1 - 2 * foot->inside);
    // On the surface the offset is all rounding, and the triangle's normal stands.
    bool on_surface = fabs(distance) <= probe->slabs->tolerance;
    bool projects = work->task == FW_HEIGHTMAP_PROJECT;
    spot->value = distance * probe->scale;
    spot->hit |= projects;
    if (on_surface) {
        set_gradient(probe, fw_vec_unit(foot->normal), spot);
    } else if (projects) {
        end_at(probe, fw_vec_add(point, foot->offset), foot->normal, spot);
    } else {
        set_gradient(probe, fw_vec_scale(foot->offset, -1 / distance), spot);
    }
}

static size_t search(const job *work, fw_spot **spots, size_t count) {
    const fw_heightmap_slabs *slabs = work->probe->slabs;
    fw_vec points[SHARE_SPOTS];
    fw_foot feet[SHARE_SPOTS];
    for (size_t i = 0; i < count; i++) {
        points[i] = in_leaf(work->probe, spots[i]);
    }
    size_t triangles = count ? fw_heightmap_find_feet(slabs, points, count, feet) : 0;
    for (size_t i = 0; i < count; i++) {
        if (fw_slabs_are_solid(slabs)) {
            fw_heightmap_offer_walls(slabs, points[i], &feet[i]);
        }
        take_foot(work, points[i], &feet[i], spots[i]);
    }
    return triangles;
}

static size_t march(const fw_heightmap_probe *probe, fw_spot **spots, size_t count) {
    size_t triangles = 0;
    for (size_t i = 0; i < count; i++) {
        fw_spot *ray = spots[i];
        fw_crossing crossing = fw_heightmap_cross(
            probe->slabs, in_leaf(probe, ray), turned(&probe->to_leaf, fw_vec_of(ray->direction)));
        triangles += crossing.triangles;
        ray->hit = crossing.hit;
        if (crossing.hit) {
            end_at(probe, crossing.point, crossing.normal, ray);
            ray->value = 0;
        }
    }
    return triangles;
}

static void run_share(void *user, size_t share) {
    job *work = user;
    fw_spot **spots = work->spots.items + share * SHARE_SPOTS;
    size_t count = FW_MIN(work->spots.count - share * SHARE_SPOTS, (size_t)SHARE_SPOTS);
    work->triangles += work->task == FW_HEIGHTMAP_MARCH ? march(work->probe, spots, count)
                                                        : search(work, spots, count);
}

size_t fw_heightmap_probe_run(const fw_heightmap_probe *probe, fw_heightmap_task task,
                              fw_spots spots) {
    job work = {.probe = probe, .task = task, .spots = spots};
    fw_parallel_for((spots.count + SHARE_SPOTS - 1) / SHARE_SPOTS, run_share, &work);
    return work.triangles;
}
