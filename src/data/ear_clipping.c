#include "data/ear_clipping.h"

#include "base/memory.h"
#include "base/vector.h"

#include <stdlib.h>

/** A corner as the polygon's normal sees it, in a ring of those not yet cut off. */
typedef struct corner {
    double x, y;
    uint32_t vertex;
    struct corner *before, *after;
} corner;

/** Positive if the path turns left. */
static double turn(const corner *a, const corner *b, const corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b) {
    return a->x == b->x && a->y == b->y;
}

/** A corner that lies on one of the ear's own is the other end of a bridge to a hole. */
static bool is_ear(const corner *tip) {
    const corner *a = tip->before;
    const corner *c = tip->after;
    if (turn(a, tip, c) <= 0) {
        return coincide(a, tip) || coincide(tip, c) || coincide(a, c);
    }
    for (const corner *other = c->after; other != a; other = other->after) {
        if (turn(c, a, other) >= 0 && turn(a, tip, other) >= 0 && turn(tip, c, other) >= 0 &&
            !coincide(other, a) && !coincide(other, tip) && !coincide(other, c)) {
            return false;
        }
    }
    return true;
}

/** Drops the axis along which the polygon faces, so that it winds anticlockwise. */
static void project(const fw_mesh *mesh, const uint32_t *vertices, size_t count, corner *ring) {
    fw_vec origin = fw_vec_of(mesh->positions[vertices[0]]);
    fw_vec normal = {0};
    for (size_t i = 2; i < count; i++) {
        fw_vec a = fw_vec_sub(fw_vec_of(mesh->positions[vertices[i - 1]]), origin);
        fw_vec b = fw_vec_sub(fw_vec_of(mesh->positions[vertices[i]]), origin);
        normal = fw_vec_add(normal, fw_vec_cross(a, b));
    }
    int facing = fabs(normal.at[1]) > fabs(normal.at[0]);
    facing = fabs(normal.at[2]) > fabs(normal.at[facing]) ? 2 : facing;
    for (size_t i = 0; i < count; i++) {
        fw_vec p = fw_vec_sub(fw_vec_of(mesh->positions[vertices[i]]), origin);
        ring[i] = (corner){p.at[(facing + 1) % 3],
                           p.at[(facing + 2) % 3] * (normal.at[facing] < 0 ? -1 : 1), vertices[i],
                           &ring[(i + count - 1) % count], &ring[(i + 1) % count]};
    }
}

bool fw_clip_ears(fw_mesh *mesh, const uint32_t *vertices, size_t count, size_t first_triangle,
                  fw_error *error) {
    corner few[8];
    corner *ring = count <= FW_COUNT_OF(few) ? few : fw_alloc(count, sizeof *ring, error);
    if (!ring) {
        return false;
    }
    project(mesh, vertices, count, ring);
    // A polygon that crosses itself may have no ear. Any triangles with its outline then serve, as
    // they give the same winding number. The cap on tries keeps the work quadratic.
    size_t tries_left = 32 * count;
    corner *tip = &ring[1];
    for (size_t left = count; left > 2; left--) {
        for (size_t tried = 0; left > 3 && tried < left && tries_left > 0 && !is_ear(tip);
             tried++, tries_left--) {
            tip = tip->after;
        }
        uint32_t *triangle = mesh->triangles[first_triangle++];
        triangle[0] = tip->before->vertex;
        triangle[1] = tip->vertex;
        triangle[2] = tip->after->vertex;
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip = tip->after;
    }
    if (ring != few) {
        free(ring);
    }
    return true;
}
