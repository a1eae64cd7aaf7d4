/** A face is buried where the winding number just in front of it is over a half. That changes only
 *  where another triangle passes through the plane just in front, so each face is cut along those
 *  lines, and one point settles each piece. Faces that lie on each other need no special case. */
#include "compute/skin.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "compute/brick.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    TASK_TRIANGLES = 256,
    MAX_CORNERS = 12,
    BRICK_PIECES = FW_BRICK_POINTS - 2,
    /** A mesh may take this many steps of cutting, and this many more for each triangle. */
    BASE_STEPS = 1 << 26,
    STEPS_PER_TRIANGLE = 256,
    STEPS_PER_PIECE = 64,
};

/** In tree space. Each lift is well clear of a float's rounding. */
#define MOST_LIFT 1e-5
#define LEAST_LIFT 2e-6
#define THINNEST_PIECE 2e-7
/** A little over a half, which is the number in front of a lone sheet within a solid. */
#define BURIED_WINDING 0.55

/** Convex. */
typedef struct polygon {
    fw_vec corners[MAX_CORNERS + 1];
    int count;
} polygon;

/** A segment in a face's plane. `along` and `across` are unit vectors in that plane. */
typedef struct cut {
    fw_vec start, along, across;
    double length;
} cut;

/** One triangle of a polygon's fan. */
typedef struct piece {
    float corners[3][3];
    float centre[3]; /**< Of the polygon. */
    float lift[3];
    bool starts_fan, exposed;
} piece;

typedef struct task {
    piece *pieces;
    size_t count, capacity;
    bool buried_any, failed;
} task;

typedef struct cutter {
    const fw_skin_params *given;
    double lift;
    task *tasks;
    size_t task_count;
    atomic_llong steps_left;
} cutter;

/** The face that is being cut. */
typedef struct open_face {
    cutter *work;
    task *output;
    fw_vec normal, lifted[3];
    double level; /**< The lifted plane's offset along the normal. */
    cut *cuts;
    size_t cut_count, cut_capacity;
} open_face;

static bool spend(open_face *face, size_t steps) {
    return atomic_fetch_sub(&face->work->steps_left, (long long)steps) > 0 && !face->output->failed;
}

static bool box_may_touch(const fw_tree_box *box, const open_face *face) {
    double centre = 0;
    double reach = 0;
    for (int i = 0; i < 3; i++) {
        fw_vec axis = fw_vec_of_floats(box->axis[i]);
        int above = 0;
        int below = 0;
        for (int corner = 0; corner < 3; corner++) {
            double along = fw_vec_dot(axis, face->lifted[corner]) - box->axis[i][3];
            above += along > box->half[i];
            below += along < -box->half[i];
        }
        if (above == 3 || below == 3) {
            return false;
        }
        centre += fw_vec_dot(axis, face->normal) * box->axis[i][3];
        reach += fabs(fw_vec_dot(axis, face->normal)) * box->half[i];
    }
    return fabs(centre - face->level) <= reach;
}

/** Whether the segment runs through the polygon, with some of that on either side. */
static bool divides(const cut *line, const polygon *shape) {
    double low = INFINITY;
    double high = -INFINITY;
    bool left = false;
    bool right = false;
    fw_vec last = fw_vec_sub(shape->corners[shape->count - 1], line->start);
    for (int i = 0; i < shape->count; i++) {
        fw_vec next = fw_vec_sub(shape->corners[i], line->start);
        double from = fw_vec_dot(last, line->across);
        double to = fw_vec_dot(next, line->across);
        left |= to > THINNEST_PIECE;
        right |= to < -THINNEST_PIECE;
        if ((from > 0) != (to > 0)) {
            double at =
                (from * fw_vec_dot(next, line->along) - to * fw_vec_dot(last, line->along)) /
                (from - to);
            low = FW_MIN(low, at);
            high = FW_MAX(high, at);
        }
        last = next;
    }
    return left && right && low < line->length - THINNEST_PIECE && high > THINNEST_PIECE;
}

/** Notes the segment in which `other` passes through the lifted plane, if there is one. */
static void add_cut(open_face *face, const fw_tree_triangle *other) {
    fw_vec ends[2];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        fw_vec a = fw_vec_of_floats(other->corners[i]);
        fw_vec b = fw_vec_of_floats(other->corners[(i + 1) % 3]);
        double from = fw_vec_dot(a, face->normal) - face->level;
        double to = fw_vec_dot(b, face->normal) - face->level;
        if ((from > 0) != (to > 0) && count < 2) {
            ends[count++] = fw_vec_add(a, fw_vec_scale(fw_vec_sub(b, a), from / (from - to)));
        }
    }
    if (count < 2) {
        return;
    }
    cut *cuts = fw_grow(face->cuts, &face->cut_capacity, face->cut_count + 1, sizeof *cuts, NULL);
    if (!cuts) {
        face->output->failed = true;
        return;
    }
    face->cuts = cuts;
    fw_vec span = fw_vec_sub(ends[1], ends[0]);
    fw_vec along = fw_vec_unit(span);
    cuts[face->cut_count++] =
        (cut){ends[0], along, fw_vec_cross(face->normal, along), fw_vec_length(span)};
}

static void find_cuts(open_face *face, size_t node) {
    const fw_triangle_tree *tree = face->work->given->tree;
    size_t first_leaf = (size_t)1 << tree->depth;
    if (!box_may_touch(&tree->boxes[node], face)) {
        return;
    }
    if (node < first_leaf) {
        find_cuts(face, 2 * node);
        find_cuts(face, 2 * node + 1);
        return;
    }
    size_t end = fw_triangle_tree_leaf_start(tree, node - first_leaf + 1);
    for (size_t i = fw_triangle_tree_leaf_start(tree, node - first_leaf); i < end; i++) {
        add_cut(face, &tree->triangles[i]);
    }
}

static void keep_fan(open_face *face, const polygon *shape) {
    task *output = face->output;
    piece *pieces = fw_grow(output->pieces, &output->capacity, output->count + (size_t)shape->count,
                            sizeof *pieces, NULL);
    if (!pieces) {
        output->failed = true;
        return;
    }
    output->pieces = pieces;
    fw_vec sum = {0};
    for (int i = 0; i < shape->count; i++) {
        sum = fw_vec_add(sum, shape->corners[i]);
    }
    for (int i = 2; i < shape->count && spend(face, STEPS_PER_PIECE); i++) {
        piece *made = &pieces[output->count++];
        *made = (piece){.starts_fan = i == 2};
        for (int axis = 0; axis < 3; axis++) {
            made->corners[0][axis] = (float)shape->corners[0].at[axis];
            made->corners[1][axis] = (float)shape->corners[i - 1].at[axis];
            made->corners[2][axis] = (float)shape->corners[i].at[axis];
            made->centre[axis] = (float)(sum.at[axis] / shape->count);
            made->lift[axis] = (float)(face->work->lift * face->normal.at[axis]);
        }
    }
}

/** The part of the polygon on the side of the line that `sign` picks. */
static polygon side_of(const polygon *shape, const cut *line, double sign) {
    polygon part = {.count = 0};
    for (int i = 0; i < shape->count && part.count < MAX_CORNERS; i++) {
        fw_vec a = shape->corners[i];
        fw_vec b = shape->corners[(i + 1) % shape->count];
        double from = sign * fw_vec_dot(fw_vec_sub(a, line->start), line->across);
        double to = sign * fw_vec_dot(fw_vec_sub(b, line->start), line->across);
        if (from >= 0) {
            part.corners[part.count++] = a;
        }
        if (from * to < 0) {
            part.corners[part.count++] =
                fw_vec_add(a, fw_vec_scale(fw_vec_sub(b, a), from / (from - to)));
        }
    }
    return part;
}

/** Divides the polygon by the first `count` cuts, whose order it changes. */
static void divide(open_face *face, const polygon *shape, size_t count) {
    if (!spend(face, count)) {
        return;
    }
    size_t useful = 0;
    for (size_t i = 0; i < count; i++) {
        cut line = face->cuts[i];
        if (divides(&line, shape)) {
            face->cuts[i] = face->cuts[useful];
            face->cuts[useful++] = line;
        }
    }
    if (useful == 0) {
        keep_fan(face, shape);
        return;
    }
    // Scattered choices keep the recursion shallow, and diagonals keep the corners few.
    cut line = face->cuts[(useful * 2654435761U >> 8) % useful];
    if (shape->count >= MAX_CORNERS - 1) {
        line.start = shape->corners[0];
        line.across =
            fw_vec_cross(face->normal, fw_vec_sub(shape->corners[shape->count / 2], line.start));
    }
    const polygon parts[2] = {side_of(shape, &line, 1), side_of(shape, &line, -1)};
    divide(face, &parts[0], useful);
    divide(face, &parts[1], useful);
}

static void cut_faces(void *user, size_t index) {
    cutter *work = user;
    const fw_triangle_tree *tree = work->given->tree;
    open_face face = {.work = work, .output = &work->tasks[index]};
    size_t end = FW_MIN((index + 1) * TASK_TRIANGLES, tree->triangle_count);
    for (size_t i = index * TASK_TRIANGLES; i < end && spend(&face, 1); i++) {
        polygon shape = {.count = 3};
        for (int corner = 0; corner < 3; corner++) {
            shape.corners[corner] = fw_vec_of_floats(tree->triangles[i].corners[corner]);
        }
        face.normal = fw_vec_unit(fw_vec_cross(fw_vec_sub(shape.corners[1], shape.corners[0]),
                                               fw_vec_sub(shape.corners[2], shape.corners[0])));
        for (int corner = 0; corner < 3; corner++) {
            face.lifted[corner] =
                fw_vec_add(shape.corners[corner], fw_vec_scale(face.normal, work->lift));
        }
        face.level = fw_vec_dot(face.lifted[0], face.normal);
        face.cut_count = 0;
        find_cuts(&face, 1);
        divide(&face, &shape, face.cut_count);
    }
    free(face.cuts);
}

/** Just in front of the polygon's centre, or for a `corner` of 0 to 2, of a point near that. */
static float front_of(const piece *part, int corner, int axis) {
    float centre = part->centre[axis];
    float reach = corner < 0 ? 0 : 0.9f * (part->corners[corner][axis] - centre);
    return centre + reach + part->lift[axis];
}

/** Takes the winding numbers of a few pieces in one walk, and marks those that are in the open. */
static void expose_some(const fw_triangle_tree *tree, piece *const *parts, int count, int corner) {
    fw_brick brick;
    float *const lanes[3] = {brick.x, brick.y, brick.z};
    for (int axis = 0; axis < 3; axis++) {
        // A brick's first and last points bound the rest.
        float low = INFINITY;
        float high = -INFINITY;
        for (int i = 0; i < BRICK_PIECES; i++) {
            float at = lanes[axis][i + 1] = front_of(parts[FW_MIN(i, count - 1)], corner, axis);
            low = FW_MIN(low, at);
            high = FW_MAX(high, at);
        }
        lanes[axis][0] = low;
        lanes[axis][FW_BRICK_POINTS - 1] = high;
    }
    float windings[FW_BRICK_POINTS];
    fw_brick_windings(tree, &brick, windings);
    for (int i = 0; i < count; i++) {
        parts[i]->exposed = windings[i + 1] <= BURIED_WINDING;
    }
}

static void expose(const fw_triangle_tree *tree, task *own, int corner) {
    piece *parts[BRICK_PIECES];
    int count = 0;
    for (size_t i = 0; i < own->count; i++) {
        piece *part = &own->pieces[i];
        if (!part->exposed && (corner >= 0 || part->starts_fan)) {
            parts[count++] = part;
        }
        if (count == BRICK_PIECES || (count > 0 && i + 1 == own->count)) {
            expose_some(tree, parts, count, corner);
            count = 0;
        }
    }
}

static void drop_buried(void *user, size_t index) {
    const cutter *work = user;
    task *own = &work->tasks[index];
    expose(work->given->tree, own, -1);
    for (size_t i = 1; i < own->count; i++) {
        own->pieces[i].exposed = own->pieces[own->pieces[i].starts_fan ? i : i - 1].exposed;
    }
    // Near a hole the winding number also changes smoothly, so a piece may be only partly buried.
    for (int corner = 0; work->given->has_holes && corner < 3; corner++) {
        expose(work->given->tree, own, corner);
    }
    size_t kept = 0;
    for (size_t i = 0; i < own->count; i++) {
        own->pieces[kept] = own->pieces[i];
        kept += own->pieces[kept].exposed;
    }
    own->buried_any = kept < own->count;
    own->count = kept;
}

static fw_vec in_world(const fw_triangle_tree *tree, fw_vec point) {
    return fw_vec_add(fw_vec_scale(point, tree->unit), fw_vec_of(tree->origin));
}

static bool gather(const cutter *work, fw_arena *arena, const fw_triangle_tree **skin,
                   fw_error *error) {
    size_t count = 0;
    bool buried_any = false;
    for (size_t i = 0; i < work->task_count; i++) {
        count += work->tasks[i].count;
        buried_any |= work->tasks[i].buried_any;
    }
    if (!buried_any || count == 0) {
        return true;
    }
    fw_mesh *mesh = fw_mesh_create(3 * count, count, error);
    uint32_t vertex = 0;
    for (const task *own = work->tasks; mesh && own < work->tasks + work->task_count; own++) {
        for (size_t i = 0; i < 3 * own->count; i++, vertex++) {
            fw_vec corner = fw_vec_of_floats(own->pieces[i / 3].corners[i % 3]);
            memcpy(mesh->positions[vertex], in_world(work->given->tree, corner).at, sizeof corner);
            mesh->triangles[vertex / 3][vertex % 3] = vertex;
        }
    }
    *skin = mesh ? fw_triangle_tree_create(arena, mesh, error) : NULL;
    fw_mesh_destroy(mesh);
    return *skin != NULL;
}

bool fw_skin_find(const fw_skin_params *params, fw_arena *arena, const fw_triangle_tree **skin,
                  fw_error *error) {
    *skin = NULL;
    const fw_triangle_tree *tree = params->tree;
    cutter work = {
        .given = params,
        .lift = fmax(fmin(params->gap_metres / tree->unit, MOST_LIFT), LEAST_LIFT),
        .task_count = (tree->triangle_count + TASK_TRIANGLES - 1) / TASK_TRIANGLES,
        .steps_left = BASE_STEPS + STEPS_PER_TRIANGLE * (long long)tree->triangle_count,
    };
    work.tasks = fw_alloc(work.task_count, sizeof *work.tasks, error);
    if (!work.tasks) {
        return false;
    }
    fw_parallel_for(work.task_count, cut_faces, &work);
    bool done = true;
    for (size_t i = 0; done && i < work.task_count; i++) {
        done = !work.tasks[i].failed ||
               fw_fail(error, FW_ERROR_SYSTEM, "out of memory; free some, or simplify the mesh");
    }
    if (done && work.steps_left <= 0) {
        fw_note(&params->notes, "the mesh's faces cross too often to be cut apart, so those that "
                                "are buried count for distance");
    } else if (done) {
        fw_parallel_for(work.task_count, drop_buried, &work);
        done = gather(&work, arena, skin, error);
    }
    for (size_t i = 0; i < work.task_count; i++) {
        free(work.tasks[i].pieces);
    }
    free(work.tasks);
    return done;
}
