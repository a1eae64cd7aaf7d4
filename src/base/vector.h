/** Vectors of three doubles, passed by value. */
#ifndef FW_BASE_VECTOR_H
#define FW_BASE_VECTOR_H

#include <math.h>

typedef struct fw_vec {
    double at[3];
} fw_vec;

static inline fw_vec fw_vec_of(const double parts[3]) {
    return (fw_vec){{parts[0], parts[1], parts[2]}};
}

static inline fw_vec fw_vec_of_floats(const float parts[3]) {
    return (fw_vec){{parts[0], parts[1], parts[2]}};
}

static inline fw_vec fw_vec_add(fw_vec a, fw_vec b) {
    return (fw_vec){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline fw_vec fw_vec_sub(fw_vec a, fw_vec b) {
    return (fw_vec){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static inline fw_vec fw_vec_scale(fw_vec a, double factor) {
    return (fw_vec){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

/** For vectors that are kept as plain arrays. */
static inline double fw_dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline double fw_vec_dot(fw_vec a, fw_vec b) {
    return fw_dot(a.at, b.at);
}

static inline fw_vec fw_vec_cross(fw_vec a, fw_vec b) {
    return (fw_vec){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double fw_vec_length(fw_vec a) {
    return sqrt(fw_vec_dot(a, a));
}

/** Of unit length, or zero if `a` is. */
static inline fw_vec fw_vec_unit(fw_vec a) {
    double length = fw_vec_length(a);
    return fw_vec_scale(a, length > 0 ? 1 / length : 0);
}

#endif
