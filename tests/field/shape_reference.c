#include "field/shape_reference.h"

#include "base/memory.h"
#include "base/vector.h"
#include "support/testing.h"

typedef struct question {
    const fw_field *shape;
    fw_vec p; /**< From the shape's centre. */
    fw_vec a, b, c;
    double radius, top, other;
} question;

typedef double measure(const question *q, double t);

static double number(const question *q, const char *name) {
    return fw_field_param(q->shape, name).number;
}

static fw_vec vector(const question *q, const char *name) {
    fw_value value = fw_field_param(q->shape, name);
    return fw_vec_of(value.vector);
}

static fw_vec mix(fw_vec a, fw_vec b, double t) {
    return fw_vec_add(a, fw_vec_scale(fw_vec_sub(b, a), t));
}

static double apart(fw_vec a, fw_vec b) {
    return fw_vec_length(fw_vec_sub(a, b));
}

/** The least for t from 0 to 1: a scan, and then bisection round each dip. */
static double least(measure *f, const question *q) {
    enum {
        STEPS = 32
    };
    double values[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        values[i] = f(q, (double)i / STEPS);
    }
    double best = INFINITY;
    for (int i = 0; i <= STEPS; i++) {
        if ((i > 0 && values[i - 1] <= values[i]) || (i < STEPS && values[i + 1] < values[i])) {
            continue;
        }
        double t = (double)i / STEPS;
        double value = values[i];
        for (int halving = 1; halving < 22; halving++) {
            for (int side = -1; side <= 1; side += 2) {
                double trial = fmin(fmax(t + ldexp((double)side / STEPS, -halving), 0), 1);
                double there = f(q, trial);
                t = there < value ? trial : t;
                value = fmin(value, there);
            }
        }
        best = fmin(best, value);
    }
    return best;
}

static double to_segment(fw_vec p, fw_vec a, fw_vec b) {
    fw_vec along = fw_vec_sub(b, a);
    return apart(
        p, mix(a, b,
               fmin(fmax(fw_vec_dot(fw_vec_sub(p, a), along) / fw_vec_dot(along, along), 0), 1)));
}

/* Swept balls */

static void read_ends(question *q) {
    q->b = (fw_vec){{0, number(q, "height") / 2, 0}};
    q->a = fw_vec_scale(q->b, -1);
    if (fw_field_param(q->shape, "to").type != FW_TYPE_NONE) {
        q->a = fw_vec_sub(vector(q, "from"), vector(q, "center"));
        q->b = fw_vec_sub(vector(q, "to"), vector(q, "center"));
    }
    fw_value top = fw_field_param(q->shape, "top_radius");
    q->top = top.type == FW_TYPE_NONE ? q->radius : top.number;
}

static double ball_on_axis(const question *q, double t) {
    return apart(q->p, mix(q->a, q->b, t)) - (q->radius + t * (q->top - q->radius));
}

static double round_cone(question *q) {
    read_ends(q);
    return least(ball_on_axis, q);
}

static double point_on_arc(const question *q, double t) {
    double angle = (t - 0.5) * q->other;
    return apart(q->p, (fw_vec){{q->radius * sin(angle), 0, q->radius * cos(angle)}});
}

static double torus(question *q) {
    q->other = number(q, "angle") * M_PI / 180;
    return least(point_on_arc, q) - number(q, "tube_radius");
}

static double chain_link(question *q) {
    double half = number(q, "height") / 2;
    double best = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        question bend = {.p = {{q->p.at[0], q->p.at[2], side * q->p.at[1] - half}},
                         .radius = q->radius,
                         .other = M_PI};
        best = fmin(fmin(best, least(point_on_arc, &bend)),
                    to_segment(q->p, (fw_vec){{side * q->radius, -half, 0}},
                               (fw_vec){{side * q->radius, half, 0}}));
    }
    return best - number(q, "tube_radius");
}

static double point_on_curve(const question *q, double t) {
    t = q->top + t * q->other;
    return apart(q->p, mix(mix(q->a, q->b, t), mix(q->b, q->c, t), t));
}

/** In stretches, since a hairpin has two dips close together. */
static double bezier(question *q) {
    q->a = vector(q, "from");
    q->b = vector(q, "control");
    q->c = vector(q, "to");
    q->other = 1.0 / 16;
    double best = INFINITY;
    for (int i = 0; i < 16; i++) {
        q->top = i * q->other;
        best = fmin(best, least(point_on_curve, q));
    }
    return best - q->radius;
}

/* Surfaces */

static double cone(question *q) {
    read_ends(q);
    double length = apart(q->a, q->b);
    double rounding = fmin(number(q, "rounding"), fmin(q->radius, length / 2));
    fw_vec axis = fw_vec_unit(fw_vec_sub(q->b, q->a));
    fw_vec from_base = fw_vec_sub(q->p, q->a);
    fw_vec p = {{fw_vec_length(fw_vec_cross(from_base, axis)), fw_vec_dot(from_base, axis)}};
    const fw_vec profile[] = {{{0, rounding}},
                              {{q->radius - rounding, rounding}},
                              {{q->top - rounding, length - rounding}},
                              {{0, length - rounding}}};
    double best = INFINITY;
    for (int i = 0; i < 3; i++) {
        best = fmin(best, to_segment(p, profile[i], profile[i + 1]));
    }
    bool inside = p.at[1] > rounding && p.at[1] < length - rounding &&
                  p.at[0] < mix(profile[1], profile[2], p.at[1] / length).at[0];
    return (inside ? -best : best) - rounding;
}

static double point_on_meridian(const question *q, double t) {
    double across = sin(t * M_PI / 2);
    return apart(
        q->p, (fw_vec){{q->b.at[0] * across, q->b.at[1] * cos(t * M_PI / 2), q->b.at[2] * across}});
}

static double meridian(const question *q, double t) {
    question along = *q;
    along.b =
        (fw_vec){{q->a.at[0] * cos(t * M_PI / 2), q->a.at[1], q->a.at[2] * sin(t * M_PI / 2)}};
    return least(point_on_meridian, &along);
}

static double ellipsoid(question *q) {
    q->a = vector(q, "radius");
    double level = 0;
    for (int axis = 0; axis < 3; axis++) {
        q->p.at[axis] = fabs(q->p.at[axis]);
        level = hypot(level, q->p.at[axis] / q->a.at[axis]);
    }
    return copysign(least(meridian, q), level - 1);
}

/* Convex polyhedra around the origin */

typedef struct polyhedron {
    fw_vec p;
    double nearest;
    bool outside;
} polyhedron;

static double line_across_triangle(const question *q, double t) {
    return to_segment(q->p, mix(q->a, q->b, t), mix(q->a, q->c, t));
}

static void add_face(polyhedron *solid, fw_vec a, fw_vec b, fw_vec c) {
    fw_vec normal = fw_vec_cross(fw_vec_sub(b, a), fw_vec_sub(c, a));
    solid->outside |= fw_vec_dot(normal, fw_vec_sub(solid->p, a)) * fw_vec_dot(normal, a) > 0;
    solid->nearest =
        fmin(solid->nearest, least(line_across_triangle, &(question){.p = solid->p, a, b, c}));
}

static double prism(question *q) {
    polyhedron solid = {q->p, INFINITY, false};
    int sides = (int)number(q, "sides");
    double half = number(q, "height") / 2;
    for (int i = 0; i < sides; i++) {
        fw_vec corners[2][2];
        for (int j = 0; j < 4; j++) {
            double angle = (i + j % 2 - 0.5) * 2 * M_PI / sides;
            corners[j / 2][j % 2] =
                (fw_vec){{q->radius * sin(angle), j < 2 ? half : -half, q->radius * cos(angle)}};
        }
        for (int end = 0; end < 2; end++) {
            add_face(&solid, (fw_vec){{0, corners[end][0].at[1], 0}}, corners[end][0],
                     corners[end][1]);
            add_face(&solid, corners[!end][end], corners[end][0], corners[end][1]);
        }
    }
    return solid.outside ? solid.nearest : -solid.nearest;
}

static double two_tips(const question *q, const fw_vec ring[4], double top, double bottom) {
    polyhedron solid = {q->p, INFINITY, false};
    for (int i = 0; i < 8; i++) {
        add_face(&solid, (fw_vec){{0, i < 4 ? top : bottom, 0}}, ring[i % 4], ring[(i + 1) % 4]);
    }
    return solid.outside ? solid.nearest : -solid.nearest;
}

static double pyramid(question *q) {
    fw_vec half = fw_vec_scale(vector(q, "size"), 0.5);
    double x = half.at[0];
    double y = half.at[1];
    double z = half.at[2];
    return two_tips(q, (fw_vec[]){{{x, -y, z}}, {{x, -y, -z}}, {{-x, -y, -z}}, {{-x, -y, z}}}, y,
                    -y);
}

static double octahedron(question *q) {
    double r = q->radius;
    return two_tips(q, (fw_vec[]){{{r, 0, 0}}, {{0, 0, r}}, {{-r, 0, 0}}, {{0, 0, -r}}}, r, -r);
}

/** Six planes along each axis cut space into 125 cells, of which some are solid. */
static double cells(fw_vec p, fw_vec size, double frame, double rounding) {
    double bar = frame > 0 ? frame : INFINITY;
    rounding = fmin(rounding, fmin(fmin(size.at[0], size.at[1]), fmin(size.at[2], bar)) / 2);
    double nearest[2] = {INFINITY, INFINITY};
    for (int cell = 0; cell < 125; cell++) {
        const int at[] = {cell % 5, cell / 5 % 5, cell / 25};
        int walls = 0;
        double distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            double outer = size.at[axis] / 2 - rounding;
            double inner = fmax(size.at[axis] / 2 - bar + rounding, 0);
            const double planes[] = {-INFINITY, -outer, -inner, inner, outer, INFINITY};
            walls += at[axis] % 4 == 0 ? -3 : at[axis] != 2 || inner == 0;
            distance = hypot(
                distance,
                fmax(fmax(planes[at[axis]] - p.at[axis], p.at[axis] - planes[at[axis] + 1]), 0));
        }
        nearest[walls >= 2] = fmin(nearest[walls >= 2], distance);
    }
    return nearest[1] - nearest[0] - rounding;
}

static double box(question *q) {
    return cells(q->p, vector(q, "size"), number(q, "frame"), number(q, "rounding"));
}

static double rectangle(question *q) {
    fw_vec size = vector(q, "size");
    size.at[2] = 1e20;
    return cells(q->p, size, 0, number(q, "rounding"));
}

static double sphere(question *q) {
    return fw_vec_length(q->p) - q->radius;
}

static double circle(question *q) {
    q->p.at[2] = 0;
    return sphere(q);
}

static double plane(question *q) {
    return fw_vec_dot(q->p, fw_vec_unit(vector(q, "normal")));
}

double shape_reference_distance(const char *name, const fw_field *shape, const double p[3]) {
    static const struct {
        const char *name;
        double (*distance)(question *q);
    } shapes[] = {
        {"sphere", sphere},         {"box", box},       {"plane", plane},
        {"capsule", round_cone},    {"cylinder", cone}, {"cone", cone},
        {"round_cone", round_cone}, {"torus", torus},   {"link", chain_link},
        {"ellipsoid", ellipsoid},   {"prism", prism},   {"pyramid", pyramid},
        {"octahedron", octahedron}, {"bezier", bezier}, {"circle", circle},
        {"rectangle", rectangle},
    };
    question q = {.shape = shape};
    q.p = fw_vec_sub(fw_vec_of(p), vector(&q, "center"));
    q.radius = number(&q, "radius");
    for (size_t i = 0; i < FW_COUNT_OF(shapes); i++) {
        if (strcmp(shapes[i].name, name) == 0) {
            return shapes[i].distance(&q);
        }
    }
    test_fail_at(__FILE__, __LINE__, "%s has no reference", name);
}

double box_distance(const double p[3], const double half[3]) {
    double squared = 0;
    double deepest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double past = fabs(p[axis]) - half[axis];
        squared += past > 0 ? past * past : 0;
        deepest = FW_MAX(deepest, past);
    }
    return squared > 0 ? sqrt(squared) : deepest;
}
