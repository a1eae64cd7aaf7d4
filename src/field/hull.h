/** Where a field's value can be low. Bounds say only where it is negative, and a parent that
 * blends, rounds or displaces needs to know how far out each greater value lies too. */
#ifndef FW_FIELD_HULL_H
#define FW_FIELD_HULL_H

#include "field/affine.h"

/** Some convex set lies within both the box and the ball, and at a distance d > 0 from it the value
 *  is at least d / growth - sink. An exact shape has a growth of 1 and no sink. The ball is what
 *  keeps a hull from swelling each time it turns. Any side, and the radius, may be infinite. */
typedef struct fw_hull {
    fw_box box;
    double centre[3], radius;
    double growth, sink;
} fw_hull;

/** The hull of an exact shape within `box`. */
fw_hull fw_hull_of_box(fw_box box);

/** Holds the sets of both, with the greater growth and sink. */
fw_hull fw_hull_join(const fw_hull *a, const fw_hull *b);

/** Moves the set. Growth and sink stay; `stretch` is the most that `move` lengthens anything. */
fw_hull fw_hull_move(const fw_hull *hull, const fw_affine *move, double stretch);

/** A box that holds every point whose value is at most `level`. */
fw_box fw_hull_bounds(const fw_hull *hull, double level);

/** All of space. */
fw_box fw_box_everywhere(void);
/** The box from -half to half. */
fw_box fw_box_around_origin(double half_x, double half_y, double half_z);
bool fw_box_is_finite(const fw_box *box);
/** The greatest size of any coordinate in it, which decides how coarsely its points round. */
double fw_box_largest_coordinate(const fw_box *box);
fw_box fw_box_join(const fw_box *a, const fw_box *b);
/** What both hold. If that is nothing, a box with no volume. */
fw_box fw_box_meet(const fw_box *a, const fw_box *b);
fw_box fw_box_grow(const fw_box *box, double margin);
/** The least box around the moved one. */
fw_box fw_box_move(const fw_box *box, const fw_affine *move);

#endif
