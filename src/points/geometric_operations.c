/** Operations on whole vectors and rotations. */
#include "points/operation.h"

#include "base/colour.h"
#include "base/error.h"
#include "data/frame.h"

#include <string.h>

#define RADIANS_PER_DEGREE (M_PI / 180)

static double dot4(const double a[4], const double b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void store(double out[4], fw_vec v, double w) {
    memcpy(out, v.at, sizeof v.at);
    out[3] = w;
}

/** Zero stays zero. */
static void make_unit(double out[4], const double v[4]) {
    double size = sqrt(dot4(v, v));
    for (int part = 0; part < 4; part++) {
        out[part] = size != 0 ? v[part] / size : 0;
    }
}

static void length(double out[4], double in[][4]) {
    out[0] = sqrt(dot4(in[0], in[0]));
}

static void normalize(double out[4], double in[][4]) {
    make_unit(out, in[0]);
}

static void dot(double out[4], double in[][4]) {
    out[0] = dot4(in[0], in[1]);
}

static void distance(double out[4], double in[][4]) {
    double gap[4];
    for (int part = 0; part < 4; part++) {
        gap[part] = in[0][part] - in[1][part];
    }
    out[0] = sqrt(dot4(gap, gap));
}

static void cross(double out[4], double in[][4]) {
    store(out, fw_vec_cross(fw_vec_of(in[0]), fw_vec_of(in[1])), 0);
}

static void angle(double out[4], double in[][4]) {
    double across = fw_vec_length(fw_vec_cross(fw_vec_of(in[0]), fw_vec_of(in[1])));
    out[0] = atan2(across, fw_dot(in[0], in[1])) / RADIANS_PER_DEGREE;
}

static void reflect(double out[4], double in[][4]) {
    fw_vec normal = fw_vec_unit(fw_vec_of(in[1]));
    fw_vec v = fw_vec_of(in[0]);
    store(out, fw_vec_sub(v, fw_vec_scale(normal, 2 * fw_vec_dot(v, normal))), 0);
}

static void same_vectors(double out[4], double in[][4]) {
    out[0] = in[0][0] == in[1][0] && in[0][1] == in[1][1] && in[0][2] == in[1][2] &&
             in[0][3] == in[1][3];
}

static void different_vectors(double out[4], double in[][4]) {
    same_vectors(out, in);
    out[0] = 1 - out[0];
}

static void hsv(double out[4], double in[][4]) {
    fw_colour_from_hsv(in[0][0], in[1][0], in[2][0], out);
}

static void about(double out[4], fw_vec axis, double degrees) {
    double half = fw_vec_length(axis) > 0 ? degrees * RADIANS_PER_DEGREE / 2 : 0;
    store(out, fw_vec_scale(fw_vec_unit(axis), sin(half)), cos(half));
}

static void axis_angle(double out[4], double in[][4]) {
    about(out, fw_vec_of(in[0]), in[1][0]);
}

static void compose(double out[4], double in[][4]) {
    fw_vec a = fw_vec_of(in[0]);
    fw_vec b = fw_vec_of(in[1]);
    fw_vec sum = fw_vec_add(fw_vec_scale(b, in[0][3]), fw_vec_scale(a, in[1][3]));
    store(out, fw_vec_add(sum, fw_vec_cross(a, b)), in[0][3] * in[1][3] - fw_vec_dot(a, b));
}

static fw_vec turn(const double q[4], fw_vec v) {
    double size = dot4(q, q);
    fw_vec axis = fw_vec_of(q);
    fw_vec twice = fw_vec_scale(fw_vec_cross(axis, v), size != 0 ? 2 / size : 0);
    return fw_vec_add(v, fw_vec_add(fw_vec_scale(twice, q[3]), fw_vec_cross(axis, twice)));
}

static void rotate(double out[4], double in[][4]) {
    store(out, turn(in[1], fw_vec_of(in[0])), 0);
}

static void rotate_about(double out[4], double in[][4]) {
    double q[4];
    about(q, fw_vec_of(in[1]), in[2][0]);
    store(out, turn(q, fw_vec_of(in[0])), 0);
}

static void inverse(double out[4], double in[][4]) {
    double size = dot4(in[0], in[0]);
    store(out, fw_vec_scale(fw_vec_of(in[0]), -1 / size), in[0][3] / size);
}

/** Roll about z, then pitch about x, then yaw about y, so that yaw is always a heading. */
static void euler(double out[4], double in[][4]) {
    double pair[2][4];
    about(pair[0], (fw_vec){{0, 1, 0}}, in[0][1]);
    about(pair[1], (fw_vec){{1, 0, 0}}, in[0][0]);
    compose(out, pair);
    memcpy(pair[0], out, sizeof pair[0]);
    about(pair[1], (fw_vec){{0, 0, 1}}, in[0][2]);
    compose(out, pair);
}

static void to_euler(double out[4], double in[][4]) {
    fw_vec x = turn(in[0], (fw_vec){{1, 0, 0}});
    fw_vec y = turn(in[0], (fw_vec){{0, 1, 0}});
    fw_vec z = turn(in[0], (fw_vec){{0, 0, 1}});
    double level = hypot(z.at[0], z.at[2]);
    // Facing straight up or down, yaw and roll are one turn, which is given as yaw.
    bool locked = level < 1e-8;
    out[0] = atan2(-z.at[1], level) / RADIANS_PER_DEGREE;
    out[1] = (locked ? atan2(-x.at[2], x.at[0]) : atan2(z.at[0], z.at[2])) / RADIANS_PER_DEGREE;
    out[2] = locked ? 0 : atan2(x.at[1], y.at[1]) / RADIANS_PER_DEGREE;
}

static fw_vec any_perpendicular(fw_vec v) {
    fw_vec other = fabs(v.at[1]) < 0.9 ? (fw_vec){{0, 1, 0}} : (fw_vec){{0, 0, -v.at[1]}};
    return fw_vec_unit(fw_vec_cross(other, v));
}

static void align(double out[4], double in[][4]) {
    fw_vec from = fw_vec_unit(fw_vec_of(in[0]));
    fw_vec to = fw_vec_unit(fw_vec_of(in[1]));
    fw_vec halfway = fw_vec_add(from, to);
    if (fw_vec_length(from) == 0 || fw_vec_length(to) == 0) {
        store(out, (fw_vec){{0}}, 1);
    } else if (fw_vec_length(halfway) < 1e-8) {
        store(out, any_perpendicular(from), 0);
    } else {
        halfway = fw_vec_unit(halfway);
        store(out, fw_vec_cross(from, halfway), fw_vec_dot(from, halfway));
    }
}

static void look_along(double out[4], double in[][4]) {
    fw_vec z = fw_vec_unit(fw_vec_of(in[0]));
    if (fw_vec_length(z) == 0) {
        store(out, z, 1);
        return;
    }
    fw_vec x = fw_vec_cross(fw_vec_unit(fw_vec_of(in[1])), z);
    x = fw_vec_length(x) > 1e-8 ? fw_vec_unit(x) : any_perpendicular(z);
    fw_frame_rotation(&(fw_frame){{x, fw_vec_cross(z, x), z}}, out);
}

static void slerp(double out[4], double in[][4]) {
    double a[4];
    double b[4];
    make_unit(a, in[0]);
    make_unit(b, in[1]);
    double cosine = dot4(a, b);
    double arc = acos(fmin(fabs(cosine), 1));
    double share = in[2][0];
    double from = arc > 1e-6 ? sin((1 - share) * arc) : 1 - share;
    double to = (arc > 1e-6 ? sin(share * arc) : share) * (cosine < 0 ? -1 : 1);
    for (int part = 0; part < 4; part++) {
        a[part] = from * a[part] + to * b[part];
    }
    make_unit(out, a);
}

/** Hands rotations and whole vectors to the operations that are meant for them. */
static bool redirect(const char *name, const fw_attribute *const *inputs, size_t count, size_t rows,
                     fw_attribute **result, fw_error *error) {
    (void)rows;
    fw_kind first = inputs[0]->kind;
    fw_kind second = inputs[1]->kind;
    bool turns = first == FW_KIND_QUATERNION;
    const char *other = NULL;
    if (strcmp(name, "mul") == 0 && turns && second == FW_KIND_VECTOR3) {
        *result = fw_attribute_compute("rotate", (const fw_attribute *[]){inputs[1], inputs[0]}, 2,
                                       error);
        return true;
    }
    if (strcmp(name, "mul") == 0 || strcmp(name, "mix") == 0) {
        bool both =
            FW_MAX(first, second) == FW_KIND_QUATERNION && FW_MIN(first, second) >= FW_KIND_VECTOR4;
        other = !both ? NULL : count == 2 ? "compose" : "slerp";
    } else if (first > FW_KIND_TEXT && second > FW_KIND_TEXT) {
        other = strcmp(name, "eq") == 0 ? "same_vectors" : "different_vectors";
    }
    *result = other ? fw_attribute_compute(other, inputs, count, error) : NULL;
    return other != NULL;
}

/** The parts of the inputs, one after another. They are shared unless they have to be repeated. */
static bool pack(const char *name, const fw_attribute *const *inputs, size_t count, size_t rows,
                 fw_attribute **result, fw_error *error) {
    bool quaternion = strcmp(name, "quaternion") == 0;
    fw_arena arena = {0};
    fw_cells *parts[4 * FW_MAX_OPERANDS] = {0};
    int width = 0;
    bool packed = true;
    for (size_t i = 0; packed && i < count; i++) {
        const fw_attribute *input = inputs[i];
        if (input->kind == FW_KIND_TEXT) {
            input = fw_attribute_in(&arena, fw_attribute_compute("float", &input, 1, error), error);
        }
        input = input ? fw_attribute_in(&arena, fw_attribute_take(input, NULL, rows, error), error)
                      : NULL;
        packed = input != NULL;
        for (int part = 0; packed && part < fw_kind_parts(input->kind); part++) {
            parts[width++] = input->parts[part];
        }
    }
    for (int part = 1; width == 1 && part < 3; part++) {
        parts[part] = parts[0];
    }
    packed = packed && ((quaternion ? width == 4 : width <= 4) ||
                        fw_fail(error, FW_ERROR_INPUT, "it has %d parts; give %s", width,
                                quaternion ? "x, y, z and w" : "up to 4"));
    fw_kind kind = quaternion ? FW_KIND_QUATERNION : fw_kind_of_parts(width == 1 ? 3 : width);
    *result = packed ? fw_attribute_of_cells(kind, parts, error) : NULL;
    fw_arena_clear(&arena);
    return true;
}

const fw_operation fw_geometric_operations[] = {
    {"mul", "nn", .whole = redirect},
    {"mix", "nnn", .whole = redirect},
    {"eq", "nn", .whole = redirect},
    {"ne", "nn", .whole = redirect},
    {"vec", "n", .whole = pack},
    {"vec", "nn", .whole = pack},
    {"vec", "nnn", .whole = pack},
    {"vec", "nnnn", .whole = pack},
    {"quaternion", "n", .whole = pack},
    {"quaternion", "nnnn", .whole = pack},
    {"same_vectors", "vv", .yields = FW_YIELDS_BOOLEAN, .row = same_vectors, .result = 'f'},
    {"different_vectors", "vv", .yields = FW_YIELDS_BOOLEAN, .row = different_vectors,
     .result = 'f'},
    {"length", "v", .row = length, .result = 'f'},
    {"normalize", "v", .row = normalize, .result = 'v'},
    {"dot", "vv", .row = dot, .result = 'f'},
    {"distance", "vv", .row = distance, .result = 'f'},
    {"cross", "33", .row = cross, .result = '3'},
    {"angle", "33", .row = angle, .result = 'f'},
    {"reflect", "33", .row = reflect, .result = '3'},
    {"hsv", "fff", .row = hsv, .result = '3'},
    {"axis_angle", "3f", .row = axis_angle, .result = 'q'},
    {"euler", "3", .row = euler, .result = 'q'},
    {"to_euler", "q", .row = to_euler, .result = '3'},
    {"look_along", "33", .row = look_along, .result = 'q'},
    {"align", "33", .row = align, .result = 'q'},
    {"compose", "qq", .row = compose, .result = 'q'},
    {"rotate", "33f", .row = rotate_about, .result = '3'},
    {"rotate", "3q", .row = rotate, .result = '3'},
    {"inverse", "q", .row = inverse, .result = 'q'},
    {"slerp", "qqf", .row = slerp, .result = 'q'},
    {0},
};
