/** Branch and bound for the nearest triangle: from one point in double, or from a brick. */
#include "compute/brick.h"

#include "base/vector.h"

#include <string.h>

enum {
    LAYER_POINTS = FW_BRICK_SIDE * FW_BRICK_SIDE
};

/** A triangle in its own plane, with corners (0, 0), (base, 0) and (apex, height). The base is the
 *  longest edge, so the apex is above it, and a point's side of the apex tells the nearer edge. */
typedef struct flat_triangle {
    fw_vec origin, along, up;
    double base, apex, height;
} flat_triangle;

FW_WIDE_STEP flat_triangle flatten(const fw_tree_triangle *triangle) {
    flat_triangle flat = {.origin = fw_vec_of_floats(triangle->corners[0])};
    fw_vec base = fw_vec_sub(fw_vec_of_floats(triangle->corners[1]), flat.origin);
    fw_vec side = fw_vec_sub(fw_vec_of_floats(triangle->corners[2]), flat.origin);
    flat.base = fw_vec_length(base);
    flat.along = flat.base > 0 ? fw_vec_scale(base, 1 / flat.base) : (fw_vec){{1, 0, 0}};
    double apex = fw_vec_dot(side, flat.along);
    flat.apex = FW_MIN(FW_MAX(apex, 0), flat.base);
    fw_vec rise = fw_vec_sub(side, fw_vec_scale(flat.along, apex));
    flat.height = fw_vec_length(rise);
    if (flat.height > 1e-8 * flat.base) {
        flat.up = fw_vec_scale(rise, 1 / flat.height);
    } else {
        fw_vec other = fabs(flat.along.at[0]) < 0.7 ? (fw_vec){{1, 0, 0}} : (fw_vec){{0, 1, 0}};
        flat.up = fw_vec_unit(fw_vec_cross(flat.along, other));
    }
    return flat;
}

static fw_vec nearest_on_triangle(const fw_tree_triangle *triangle, fw_vec point) {
    flat_triangle flat = flatten(triangle);
    double u = fw_vec_dot(fw_vec_sub(point, flat.origin), flat.along);
    double v = fw_vec_dot(fw_vec_sub(point, flat.origin), flat.up);
    double foot = u < flat.apex ? 0 : flat.base;
    double run = flat.apex - foot;
    if (v <= 0) {
        u = fmin(fmax(u, 0), flat.base);
        v = 0;
    } else if (v * fabs(run) >= (u < flat.apex ? u : flat.base - u) * flat.height) {
        double square = run * run + flat.height * flat.height + 1e-300;
        double t = fmin(fmax(((u - foot) * run + v * flat.height) / square, 0), 1);
        u = foot + t * run;
        v = t * flat.height;
    }
    return fw_vec_add(flat.origin,
                      fw_vec_add(fw_vec_scale(flat.along, u), fw_vec_scale(flat.up, v)));
}

FW_WIDE_STEP double square_to_box(const fw_tree_box *box, fw_vec point) {
    double square = 0;
    for (int i = 0; i < 3; i++) {
        double along = fw_vec_dot(fw_vec_of_floats(box->axis[i]), point) - box->axis[i][3];
        double gap = fabs(along) - box->half[i];
        gap += fabs(gap);
        square += gap * gap;
    }
    return square / 4;
}

fw_nearest_point fw_triangle_tree_nearest(const fw_triangle_tree *tree, const double point[3]) {
    fw_vec origin = fw_vec_of(tree->origin);
    fw_vec p = fw_vec_scale(fw_vec_sub(fw_vec_of(point), origin), 1 / tree->unit);
    size_t first_leaf = (size_t)1 << tree->depth;
    struct {
        size_t node;
        double square;
    } waiting[FW_MAX_TREE_DEPTH + 1] = {{1, 0}};
    double best = INFINITY;
    fw_vec position = p;
    fw_nearest_point nearest = {0};
    for (int count = 1; count > 0;) {
        size_t node = waiting[--count].node;
        if (!(waiting[count].square < best)) {
            continue;
        }
        if (node < first_leaf) {
            double squares[2] = {square_to_box(&tree->boxes[2 * node], p),
                                 square_to_box(&tree->boxes[2 * node + 1], p)};
            size_t nearer = squares[1] < squares[0];
            waiting[count].node = 2 * node + !nearer;
            waiting[count++].square = squares[!nearer];
            waiting[count].node = 2 * node + nearer;
            waiting[count++].square = squares[nearer];
            continue;
        }
        size_t end = fw_triangle_tree_leaf_start(tree, node - first_leaf + 1);
        for (size_t i = fw_triangle_tree_leaf_start(tree, node - first_leaf); i < end; i++) {
            fw_vec found = nearest_on_triangle(&tree->triangles[i], p);
            double square = fw_vec_dot(fw_vec_sub(found, p), fw_vec_sub(found, p));
            if (square < best) {
                best = square;
                position = found;
                nearest.triangle = tree->triangles[i].source;
            }
        }
    }
    position = fw_vec_add(fw_vec_scale(position, tree->unit), origin);
    memcpy(nearest.position, position.at, sizeof nearest.position);
    nearest.distance = sqrt(best) * tree->unit;
    return nearest;
}

/** The part of each point's place along `axis` that all the brick's layers share. */
FW_WIDE_STEP void project_layer(const float axis[2], const fw_brick *restrict brick,
                                const float origin[2], float *restrict places) {
#pragma GCC unroll 2
    for (int i = 0; i < LAYER_POINTS; i++) {
        places[i] = axis[0] * (brick->x[i] - origin[0]) + axis[1] * (brick->y[i] - origin[1]);
    }
}

/** Whether the box is nearer to any point than that point's limit, which is a squared distance. */
FW_WIDE_STEP bool box_matters(const fw_tree_box *box, const fw_brick *restrict brick,
                              const float *restrict limits) {
    float level[3][LAYER_POINTS];
    project_layer(box->axis[0], brick, (const float[2]){0}, level[0]);
    project_layer(box->axis[1], brick, (const float[2]){0}, level[1]);
    project_layer(box->axis[2], brick, (const float[2]){0}, level[2]);
    int matters[LAYER_POINTS] = {0};
    for (int first = 0; first < FW_BRICK_POINTS; first += LAYER_POINTS) {
        float rise[3];
        for (int j = 0; j < 3; j++) {
            rise[j] = box->axis[j][2] * brick->z[first] - box->axis[j][3];
        }
#pragma GCC unroll 2
        for (int i = 0; i < LAYER_POINTS; i++) {
            float gaps[3];
            for (int j = 0; j < 3; j++) {
                gaps[j] = fw_greater(fabsf(level[j][i] + rise[j]), box->half[j]) - box->half[j];
            }
            float square = gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2];
            matters[i] |= -(square < limits[first + i]);
        }
    }
    int any = 0;
#pragma GCC unroll 2
    for (int i = 0; i < LAYER_POINTS; i++) {
        any |= matters[i];
    }
    return any;
}

/** A flat triangle in floats, with what each point would otherwise work out again. */
typedef struct ready_triangle {
    float origin[3], axes[3][3];
    float apex, height, right_run, per_left, per_right;
} ready_triangle;

FW_WIDE_STEP void make_ready(const fw_tree_triangle *triangle, ready_triangle *ready) {
    flat_triangle flat = flatten(triangle);
    const fw_vec frame[3] = {flat.along, flat.up, fw_vec_cross(flat.along, flat.up)};
    for (int i = 0; i < 3; i++) {
        ready->origin[i] = triangle->corners[0][i];
        for (int axis = 0; axis < 3; axis++) {
            ready->axes[i][axis] = (float)frame[i].at[axis];
        }
    }
    float apex = ready->apex = (float)flat.apex;
    float height = ready->height = (float)flat.height;
    float right_run = ready->right_run = (float)(flat.base - flat.apex);
    ready->per_left = 1 / (apex * apex + height * height + 1e-30f);
    ready->per_right = 1 / (right_run * right_run + height * height + 1e-30f);
}

/** Lowers each squared distance to that of the triangle. */
FW_WIDE_STEP void meet_triangle(ready_triangle ready, const fw_brick *restrict brick,
                                float *restrict squares) {
    const float *origin = ready.origin;
    float(*axes)[3] = ready.axes;
    float apex = ready.apex;
    float height = ready.height;
    float level[3][LAYER_POINTS];
    project_layer(axes[0], brick, origin, level[0]);
    project_layer(axes[1], brick, origin, level[1]);
    project_layer(axes[2], brick, origin, level[2]);
    for (int first = 0; first < FW_BRICK_POINTS; first += LAYER_POINTS) {
        float z = brick->z[first] - origin[2];
#pragma GCC unroll 2
        for (int i = 0; i < LAYER_POINTS; i++) {
            float from_apex = level[0][i] + axes[0][2] * z - apex;
            float v = level[1][i] + axes[1][2] * z;
            float w = level[2][i] + axes[2][2] * z;
            // Mirrored to the right of the apex, the edge runs from (0, height) down to (run, 0).
            float run = from_apex < 0 ? apex : ready.right_run;
            float per_square = from_apex < 0 ? ready.per_left : ready.per_right;
            float u = fabsf(from_apex);
            float drop = height - v;
            float t = fw_lesser(fw_greater((u * run + drop * height) * per_square, 0), 1);
            float to_edge =
                (u - t * run) * (u - t * run) + (drop - t * height) * (drop - t * height);
            float past_end = fw_greater(u, run) - run;
            float to_base = past_end * past_end + v * v;
            float above_base = u * height >= drop * run ? to_edge : 0;
            float in_plane = v <= 0 ? to_base : above_base;
            squares[first + i] = fw_lesser(squares[first + i], in_plane + w * w);
        }
    }
}

/** Making a triangle ready is a long chain of roots and divisions, and in one loop they overlap. */
FW_WIDE_STEP void meet_leaf(const fw_triangle_tree *tree, size_t leaf,
                            const fw_brick *restrict brick, float *restrict squares) {
    ready_triangle ready[FW_MAX_LEAF_TRIANGLES];
    size_t first = fw_triangle_tree_leaf_start(tree, leaf);
    size_t count = fw_triangle_tree_leaf_start(tree, leaf + 1) - first;
    for (size_t i = 0; i < count; i++) {
        make_ready(&tree->triangles[first + i], &ready[i]);
    }
    for (size_t i = 0; i < count; i++) {
        meet_triangle(ready[i], brick, squares);
    }
}

FW_WIDE_STEP void set_limits(const float *restrict squares, float tolerance,
                             float *restrict limits) {
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        float limit = fw_greater(sqrtf(squares[i]), tolerance) - tolerance;
        limits[i] = limit * limit;
    }
}

FW_WIDEST static void measure_brick(const fw_triangle_tree *tree, const fw_brick *brick,
                                    float tolerance, float distances[FW_BRICK_POINTS]) {
    enum {
        LAST = FW_BRICK_POINTS - 1
    };
    _Alignas(64) float squares[FW_BRICK_POINTS];
    _Alignas(64) float limits[FW_BRICK_POINTS];
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        squares[i] = distances[i] * distances[i];
    }
    set_limits(squares, tolerance, limits);
    fw_vec centre = {{(brick->x[0] + brick->x[LAST]) / 2, (brick->y[0] + brick->y[LAST]) / 2,
                      (brick->z[0] + brick->z[LAST]) / 2}};
    size_t first_leaf = (size_t)1 << tree->depth;
    size_t waiting[FW_MAX_TREE_DEPTH + 1] = {1};
    for (int count = 1; count > 0;) {
        size_t node = waiting[--count];
        if (!box_matters(&tree->boxes[node], brick, limits)) {
            continue;
        }
        if (node < first_leaf) {
            size_t nearer = square_to_box(&tree->boxes[2 * node + 1], centre) <
                            square_to_box(&tree->boxes[2 * node], centre);
            waiting[count++] = 2 * node + !nearer;
            waiting[count++] = 2 * node + nearer;
            continue;
        }
        meet_leaf(tree, node - first_leaf, brick, squares);
        set_limits(squares, tolerance, limits);
    }
    for (int i = 0; i < FW_BRICK_POINTS; i++) {
        distances[i] = sqrtf(squares[i]);
    }
}

void fw_brick_distances(const fw_triangle_tree *tree, const fw_brick *brick, float tolerance,
                        float distances[FW_BRICK_POINTS]) {
    measure_brick(tree, brick, tolerance, distances);
}
