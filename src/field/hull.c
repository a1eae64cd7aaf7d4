#include "field/hull.h"

#include <math.h>

/** Less than this of an infinite side is rounding in a quarter turn. */
#define NEGLIGIBLE_TURN 1e-14

fw_box fw_box_everywhere(void) {
    return fw_box_around_origin(INFINITY, INFINITY, INFINITY);
}

fw_box fw_box_around_origin(double half_x, double half_y, double half_z) {
    return (fw_box){{-half_x, -half_y, -half_z}, {half_x, half_y, half_z}};
}

static double diagonal(const fw_box *box) {
    return hypot(hypot(box->max[0] - box->min[0], box->max[1] - box->min[1]),
                 box->max[2] - box->min[2]);
}

bool fw_box_is_finite(const fw_box *box) {
    return isfinite(diagonal(box));
}

double fw_box_largest_coordinate(const fw_box *box) {
    double largest = 0;
    for (int axis = 0; axis < 3; axis++) {
        largest = fmax(largest, fmax(-box->min[axis], box->max[axis]));
    }
    return largest;
}

fw_box fw_box_join(const fw_box *a, const fw_box *b) {
    fw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fmin(a->min[axis], b->min[axis]);
        box.max[axis] = fmax(a->max[axis], b->max[axis]);
    }
    return box;
}

fw_box fw_box_meet(const fw_box *a, const fw_box *b) {
    fw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fmax(a->min[axis], b->min[axis]);
        box.max[axis] = fmax(fmin(a->max[axis], b->max[axis]), box.min[axis]);
    }
    return box;
}

fw_box fw_box_grow(const fw_box *box, double margin) {
    fw_box grown;
    for (int axis = 0; axis < 3; axis++) {
        grown.min[axis] = box->min[axis] - margin;
        grown.max[axis] = box->max[axis] + margin;
    }
    return grown;
}

fw_box fw_box_move(const fw_box *box, const fw_affine *move) {
    fw_box moved;
    for (int row = 0; row < 3; row++) {
        const double *factors = move->rows[row];
        double largest = fmax(fmax(fabs(factors[0]), fabs(factors[1])), fabs(factors[2]));
        moved.min[row] = moved.max[row] = factors[3];
        for (int axis = 0; axis < 3; axis++) {
            double factor = factors[axis];
            if (fabs(factor) > NEGLIGIBLE_TURN * largest) {
                moved.min[row] += factor * (factor > 0 ? box->min : box->max)[axis];
                moved.max[row] += factor * (factor > 0 ? box->max : box->min)[axis];
            }
        }
    }
    return moved;
}

fw_hull fw_hull_of_box(fw_box box) {
    fw_hull hull = {.box = box, .radius = 0.5 * diagonal(&box), .growth = 1};
    for (int axis = 0; axis < 3 && isfinite(hull.radius); axis++) {
        hull.centre[axis] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    return hull;
}

/** Shrinks the box to the ball's, and the ball to the box's. */
static fw_hull tightened(fw_hull hull) {
    fw_box centre = {{hull.centre[0], hull.centre[1], hull.centre[2]},
                     {hull.centre[0], hull.centre[1], hull.centre[2]}};
    fw_box around_ball = fw_box_grow(&centre, hull.radius);
    hull.box = fw_box_meet(&hull.box, &around_ball);
    fw_hull around_box = fw_hull_of_box(hull.box);
    around_box.growth = hull.growth;
    around_box.sink = hull.sink;
    return around_box.radius < hull.radius ? around_box : hull;
}

fw_hull fw_hull_join(const fw_hull *a, const fw_hull *b) {
    double apart = hypot(hypot(a->centre[0] - b->centre[0], a->centre[1] - b->centre[1]),
                         a->centre[2] - b->centre[2]);
    fw_hull hull = a->radius > b->radius ? *a : *b;
    double both = 0.5 * (apart + a->radius + b->radius);
    if (both > hull.radius) {
        hull.radius = both;
        for (int axis = 0; axis < 3; axis++) {
            hull.centre[axis] =
                a->centre[axis] + (b->centre[axis] - a->centre[axis]) * (both - a->radius) / apart;
        }
    }
    hull.box = fw_box_join(&a->box, &b->box);
    hull.growth = fmax(a->growth, b->growth);
    hull.sink = fmax(a->sink, b->sink);
    return tightened(hull);
}

fw_hull fw_hull_move(const fw_hull *hull, const fw_affine *move, double stretch) {
    fw_hull moved = *hull;
    moved.box = fw_box_move(&hull->box, move);
    fw_affine_apply(move, hull->centre, moved.centre);
    moved.radius *= stretch;
    return tightened(moved);
}

fw_box fw_hull_bounds(const fw_hull *hull, double level) {
    double rise = level + hull->sink;
    return fw_box_grow(&hull->box, rise > 0 ? hull->growth * rise : 0);
}
