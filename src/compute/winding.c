/** The generalised winding number: the solid angle that the triangles fill, over 4 pi. A far node
 *  stands in for its triangles as a dipole (Barill et al., Fast Winding Numbers, 2018). No ray is
 *  cast, so a point in line with an edge or a vertex is like any other. */
#include "compute/brick.h"

#include "base/vector.h"

#include <float.h>

#define PI ((float)M_PI)
/** How many of its radii away a node is far: at first, and where the answer is in doubt. */
#define FAR_RADII 2.0f
#define CAREFUL_FAR_RADII 8.0f
#define DOUBT 0.25f

/** To 0.0011, by the Pade approximant of degree (3, 4), which is exact for small angles. */
FW_WIDE_STEP float angle_of(float y, float x) {
    float across = fabsf(y);
    float along = fabsf(x) + 1e-30f;
    float t = (across < along ? across : along) / (across > along ? across : along);
    float square = t * t;
    float angle = t * (105 + 55 * square) / (105 + square * (90 + 9 * square));
    angle = PI / 4 + copysignf(PI / 4 - angle, across - along);
    return copysignf(PI / 2 - copysignf(PI / 2 - angle, x), y);
}

/** With unit vectors A, B and C toward the corners, the solid angle is twice that of the point
 *  (1 + A.B + B.C + C.A, A.(B x C)): van Oosterom and Strackee, 1983. The sum is also the dot
 *  product of any two of A + B, B + C and C + A, and beside a sliver only the two shortest of them
 *  keep its digits. */
FW_WIDE_STEP void add_triangle(const fw_tree_triangle *triangle, const fw_brick *restrict brick,
                               int count, float *restrict angles) {
    const float(*corners)[3] = triangle->corners;
    fw_vec first = fw_vec_of_floats(corners[0]);
    fw_vec cross = fw_vec_cross(fw_vec_sub(fw_vec_of_floats(corners[1]), first),
                                fw_vec_sub(fw_vec_of_floats(corners[2]), first));
    const float normal[3] = {(float)cross.at[0], (float)cross.at[1], (float)cross.at[2]};
    for (int i = 0; i < count; i++) {
        float x[3];
        float y[3];
        float z[3];
        float volume = normal[0] * (corners[0][0] - brick->x[i]) +
                       normal[1] * (corners[0][1] - brick->y[i]) +
                       normal[2] * (corners[0][2] - brick->z[i]);
        for (int j = 0; j < 3; j++) {
            x[j] = corners[j][0] - brick->x[i];
            y[j] = corners[j][1] - brick->y[i];
            z[j] = corners[j][2] - brick->z[i];
            float per_length = 1 / sqrtf(x[j] * x[j] + y[j] * y[j] + z[j] * z[j] + 1e-24f);
            x[j] *= per_length;
            y[j] *= per_length;
            z[j] *= per_length;
            volume *= per_length;
        }
        // The longest edge looks widest from close by, so its sum is one of the two shortest.
        float ab[3] = {x[0] + x[1], y[0] + y[1], z[0] + z[1]};
        bool opposes_b =
            x[1] * x[2] + y[1] * y[2] + z[1] * z[2] < x[0] * x[2] + y[0] * y[2] + z[0] * z[2];
        float sum = ab[0] * (x[2] + (opposes_b ? x[1] : x[0])) +
                    ab[1] * (y[2] + (opposes_b ? y[1] : y[0])) +
                    ab[2] * (z[2] + (opposes_b ? z[1] : z[0]));
        angles[i] += 2 * angle_of(volume, sum);
    }
}

FW_WIDE_STEP void add_dipole(const fw_tree_dipole *dipole, const fw_brick *restrict brick,
                             int count, float *restrict angles) {
    for (int i = 0; i < count; i++) {
        float x = dipole->centre[0] - brick->x[i];
        float y = dipole->centre[1] - brick->y[i];
        float z = dipole->centre[2] - brick->z[i];
        float square = x * x + y * y + z * z;
        angles[i] += (dipole->area[0] * x + dipole->area[1] * y + dipole->area[2] * z) /
                     (square * sqrtf(square));
    }
}

FW_WIDE_STEP float square_gap(float low, float high, float at) {
    float gap = fabsf(at - (low + high) / 2) - (high - low) / 2;
    gap += fabsf(gap);
    return gap * gap / 4;
}

FW_WIDE_STEP bool is_far(const fw_tree_dipole *dipole, const fw_brick *brick, int count,
                         float far_radii) {
    float square = square_gap(brick->x[0], brick->x[count - 1], dipole->centre[0]) +
                   square_gap(brick->y[0], brick->y[count - 1], dipole->centre[1]) +
                   square_gap(brick->z[0], brick->z[count - 1], dipole->centre[2]);
    float far = far_radii * dipole->radius;
    return square > far * far;
}

FW_WIDE_STEP fw_tree_dipole dipole_of(const fw_tree_triangle *triangle) {
    fw_vec first = fw_vec_of_floats(triangle->corners[0]);
    fw_vec base = fw_vec_sub(fw_vec_of_floats(triangle->corners[1]), first);
    fw_vec side = fw_vec_sub(fw_vec_of_floats(triangle->corners[2]), first);
    fw_vec centre = fw_vec_scale(fw_vec_add(base, side), 1.0 / 3);
    fw_vec area = fw_vec_scale(fw_vec_cross(base, side), 0.5);
    // The corner furthest from the centre is an end of the longest edge.
    fw_vec rest = fw_vec_sub(base, centre);
    double square = FW_MAX(fw_vec_dot(centre, centre), fw_vec_dot(rest, rest));
    fw_tree_dipole dipole = {.radius = sqrtf((float)square) + FLT_EPSILON};
    for (int axis = 0; axis < 3; axis++) {
        dipole.centre[axis] = (float)(first.at[axis] + centre.at[axis]);
        dipole.area[axis] = (float)area.at[axis];
    }
    return dipole;
}

/** Fills the first `count` windings, and returns whether any of them is in doubt. */
FW_WIDE_STEP bool sum_angles(const fw_triangle_tree *tree, const fw_brick *restrict brick,
                             int count, float far_radii, float *restrict windings) {
    _Alignas(64) float angles[FW_BRICK_POINTS];
    for (int i = 0; i < count; i++) {
        angles[i] = 0;
    }
    size_t first_leaf = (size_t)1 << tree->depth;
    size_t node = 1;
    do {
        const fw_tree_dipole *dipole = &tree->dipoles[node];
        if (is_far(dipole, brick, count, far_radii)) {
            add_dipole(dipole, brick, count, angles);
        } else if (node < first_leaf) {
            node *= 2;
            continue;
        } else {
            size_t end = fw_triangle_tree_leaf_start(tree, node - first_leaf + 1);
            for (size_t i = fw_triangle_tree_leaf_start(tree, node - first_leaf); i < end; i++) {
                // Most of a near leaf's triangles are far for their own size.
                fw_tree_dipole own = dipole_of(&tree->triangles[i]);
                if (count > 1 && is_far(&own, brick, count, far_radii)) {
                    add_dipole(&own, brick, count, angles);
                } else {
                    add_triangle(&tree->triangles[i], brick, count, angles);
                }
            }
        }
        // On to the sibling of the lowest node that is a first child; after the last, the root.
        node = (node + 1) >> __builtin_ctzll(node + 1);
    } while (node != 1);
    int doubtful = 0;
    for (int i = 0; i < count; i++) {
        windings[i] = angles[i] / (4 * PI);
        doubtful |= fabsf(windings[i] - 0.5f) < DOUBT;
    }
    return doubtful;
}

FW_WIDEST static void wind_brick(const fw_triangle_tree *tree, const fw_brick *brick,
                                 float windings[FW_BRICK_POINTS]) {
    if (sum_angles(tree, brick, FW_BRICK_POINTS, FAR_RADII, windings)) {
        sum_angles(tree, brick, FW_BRICK_POINTS, CAREFUL_FAR_RADII, windings);
    }
}

void fw_brick_windings(const fw_triangle_tree *tree, const fw_brick *brick,
                       float windings[FW_BRICK_POINTS]) {
    wind_brick(tree, brick, windings);
}

double fw_triangle_tree_winding(const fw_triangle_tree *tree, const double point[3]) {
    fw_vec p = fw_vec_scale(fw_vec_sub(fw_vec_of(point), fw_vec_of(tree->origin)), 1 / tree->unit);
    if (!(fw_vec_length(p) < 1e9)) {
        return 0;
    }
    fw_brick one;
    one.x[0] = (float)p.at[0];
    one.y[0] = (float)p.at[1];
    one.z[0] = (float)p.at[2];
    float winding;
    if (sum_angles(tree, &one, 1, FAR_RADII, &winding)) {
        sum_angles(tree, &one, 1, CAREFUL_FAR_RADII, &winding);
    }
    return winding;
}
