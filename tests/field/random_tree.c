#include "field/random_tree.h"

#include "base/memory.h"
#include "field/blobs_reference.h"
#include "field/made_fields.h"
#include "field/shape_reference.h"
#include "support/testing.h"

static bool is(const random_tree *tree, const char *part) {
    return strstr(tree->node, part) != NULL;
}

static size_t pick(uint64_t *seed, size_t count) {
    return (size_t)test_random(seed, 0, (double)count);
}

static void fill(double vector[3], uint64_t *seed, double low, double high) {
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = test_random(seed, low, high);
    }
}

static void add_children(random_tree *tree, size_t count) {
    tree->child_count = count;
    tree->children = calloc(count, sizeof *tree->children);
    assert_that(tree->children, "out of memory");
}

// NOLINTBEGIN(misc-no-recursion): the reference is meant to be the plain reading of a tree.

/** Few shapes lie close together, so that their intersections and morphs are not empty. */
static void grow(random_tree *tree, size_t shapes, const double near[3], double size,
                 uint64_t *seed) {
    static const char *const changes[] = {"translate", "rotate", "scale", "round", "shell"};
    static const char *const blends[] = {
        "union",        "smooth_union",        "smooth_union",        "chamfer_union",
        "difference",   "smooth_difference",   "chamfer_difference",  "morph",
        "intersection", "smooth_intersection", "chamfer_intersection"};
    memcpy(tree->centre, near, sizeof tree->centre);
    if (pick(seed, 4) == 0) {
        tree->node = changes[pick(seed, shapes > 20 ? 4 : 5)];
        tree->number =
            is(tree, "rotate") ? test_random(seed, -180, 180) : size * test_random(seed, 0.1, 0.3);
        fill(tree->vector, seed, is(tree, "scale") ? 0.8 : -size, is(tree, "scale") ? 1.25 : size);
        add_children(tree, 1);
        grow(tree->children, shapes, near, size, seed);
    } else if (shapes == 1) {
        tree->node = pick(seed, 2) ? "sphere" : "box";
        tree->number = size * test_random(seed, 0.7, 1.3);
        fill(tree->vector, seed, size, 3 * size);
    } else {
        tree->node = blends[pick(seed, shapes <= 3 ? 11 : shapes <= 40 ? 7 : 4)];
        tree->number =
            is(tree, "morph") ? test_random(seed, 0, 1) : size * test_random(seed, 0, 0.8);
        tree->ordered = pick(seed, 3) == 0;
        add_children(tree, is(tree, "morph") ? 2 : 2 + pick(seed, FW_MIN(shapes - 1, 6)));
        for (size_t i = 0; i < tree->child_count; i++) {
            double place[3];
            double spread = (shapes <= 3 ? 0.4 : 0.9) * size * cbrt((double)shapes);
            fill(place, seed, -spread, spread);
            for (int axis = 0; axis < 3; axis++) {
                place[axis] += near[axis];
            }
            grow(&tree->children[i], (shapes + i) / tree->child_count, place, size, seed);
        }
    }
}

random_tree random_tree_grow(size_t shapes, uint64_t seed) {
    random_tree tree = {0};
    grow(&tree, shapes, (const double[3]){0}, 0.5 / cbrt((double)shapes), &seed);
    return tree;
}

void random_tree_free(random_tree *tree) {
    for (size_t i = 0; i < tree->child_count; i++) {
        random_tree_free(&tree->children[i]);
    }
    free(tree->children);
}

fw_field *random_tree_field(const random_tree *tree) {
    static const char *const names[][4] = {{"sphere", "radius", NULL, "center"},
                                           {"box", NULL, "size", "center"},
                                           {"translate", NULL, "by"},
                                           {"rotate", "angle", "axis", "center"},
                                           {"scale", NULL, "by", "center"},
                                           {"round", "radius"},
                                           {"shell", "thickness"},
                                           {"morph", "amount"},
                                           {"smooth_", "blend"},
                                           {"chamfer_", "size"}};
    const double *v = tree->vector;
    const double *c = tree->centre;
    fw_arg args[4] = {0};
    size_t count = 0;
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        const fw_arg all[] = {NUMBER_ARG(names[i][1], tree->number),
                              VECTOR_ARG(names[i][2], v[0], v[1], v[2]),
                              VECTOR_ARG(names[i][3], c[0], c[1], c[2])};
        for (size_t j = 0; j < 3; j++) {
            if (is(tree, names[i][0]) && all[j].name) {
                args[count++] = all[j];
            }
        }
    }
    if (is(tree, "smooth_")) {
        args[count] = (fw_arg){"ordered", {FW_TYPE_BOOLEAN, .number = tree->ordered}};
    }
    fw_field *children[8] = {0};
    for (size_t i = 0; i < tree->child_count; i++) {
        children[i] = random_tree_field(&tree->children[i]);
    }
    return test_node(tree->node, children, tree->child_count, args);
}

static double smooth_minimum(double a, double b, double k) {
    double h = fmin(fmax(0.5 + 0.5 * (b - a) / k, 0), 1);
    return b + (a - b) * h - k * h * (1 - h);
}

static double blend_value(const random_tree *tree, const double p[3]) {
    double side = is(tree, "union") ? 1 : -1;
    // Spheres at the origin whose distances from it are the children's values.
    double spheres[8][4] = {0};
    double folded = INFINITY;
    for (size_t i = 0; i < tree->child_count; i++) {
        double value =
            (i > 0 && is(tree, "difference") ? 1 : side) * random_tree_value(&tree->children[i], p);
        spheres[i][3] = -value;
        double flat = is(tree, "chamfer_") ? (folded + value - tree->number) / 2 : INFINITY;
        folded = i > 0 && is(tree, "smooth_") ? smooth_minimum(folded, value, tree->number)
                                              : fmin(fmin(folded, value), flat);
    }
    return side * (is(tree, "smooth_") && !tree->ordered
                       ? blobs_reference_value((const double(*)[4])spheres, tree->child_count,
                                               tree->number, (const double[3]){0}, NULL)
                       : folded);
}

static double moved_value(const random_tree *tree, const double local[3]) {
    const double *v = tree->vector;
    double length = hypot(hypot(v[0], v[1]), v[2]);
    double along = (v[0] * local[0] + v[1] * local[1] + v[2] * local[2]) / (length * length);
    double angle = -tree->number * M_PI / 180;
    double q[3];
    for (int i = 0; i < 3; i++) {
        double across =
            (v[(i + 1) % 3] * local[(i + 2) % 3] - v[(i + 2) % 3] * local[(i + 1) % 3]) / length;
        double turned = along * v[i] + (local[i] - along * v[i]) * cos(angle) + across * sin(angle);
        q[i] = tree->centre[i] + (is(tree, "rotate")  ? turned
                                  : is(tree, "scale") ? local[i] / v[i]
                                                      : local[i] - v[i]);
    }
    return random_tree_value(tree->children, q) *
           (is(tree, "scale") ? fmin(fmin(v[0], v[1]), v[2]) : 1);
}

double random_tree_value(const random_tree *tree, const double p[3]) {
    const double local[3] = {p[0] - tree->centre[0], p[1] - tree->centre[1],
                             p[2] - tree->centre[2]};
    if (is(tree, "sphere")) {
        return sqrt(local[0] * local[0] + local[1] * local[1] + local[2] * local[2]) - tree->number;
    }
    if (is(tree, "box")) {
        const double *size = tree->vector;
        return box_distance(local, (double[]){size[0] / 2, size[1] / 2, size[2] / 2});
    }
    if (is(tree, "morph")) {
        return (1 - tree->number) * random_tree_value(&tree->children[0], p) +
               tree->number * random_tree_value(&tree->children[1], p);
    }
    return tree->child_count > 1 ? blend_value(tree, p)
           : is(tree, "round")   ? random_tree_value(tree->children, p) - tree->number
           : is(tree, "shell")   ? fabs(random_tree_value(tree->children, p)) - tree->number / 2
                                 : moved_value(tree, local);
}

// NOLINTEND(misc-no-recursion)
