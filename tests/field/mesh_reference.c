#include "field/mesh_reference.h"

#include "base/vector.h"

/** A triangle's corners, as seen from a point. */
static void corners_from(const fw_mesh *mesh, size_t triangle, const double point[3],
                         fw_vec corners[3]) {
    for (int i = 0; i < 3; i++) {
        const double *position = mesh->positions[mesh->triangles[triangle][i]];
        corners[i] = fw_vec_sub(fw_vec_of(position), fw_vec_of(point));
    }
}

static fw_vec normal_of(const fw_vec corners[3]) {
    return fw_vec_cross(fw_vec_sub(corners[1], corners[0]), fw_vec_sub(corners[2], corners[0]));
}

double mesh_reference_distance(const fw_mesh *mesh, const double point[3]) {
    double least = INFINITY;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fw_vec corners[3];
        corners_from(mesh, i, point, corners);
        fw_vec normal = normal_of(corners);
        bool over_face = true;
        for (int j = 0; j < 3; j++) {
            fw_vec edge = fw_vec_sub(corners[(j + 1) % 3], corners[j]);
            double t = -fw_vec_dot(corners[j], edge) / (fw_vec_dot(edge, edge) + 1e-300);
            fw_vec foot = fw_vec_add(corners[j], fw_vec_scale(edge, t < 0 ? 0 : t > 1 ? 1 : t));
            least = fw_vec_dot(foot, foot) < least ? fw_vec_dot(foot, foot) : least;
            over_face &= fw_vec_dot(fw_vec_cross(corners[j], edge), normal) > 0;
        }
        if (over_face) {
            least = fmin(least, pow(fw_vec_dot(corners[0], fw_vec_unit(normal)), 2));
        }
    }
    return sqrt(least);
}

double mesh_reference_winding(const fw_mesh *mesh, const double point[3]) {
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fw_vec corners[3];
        corners_from(mesh, i, point, corners);
        fw_vec a = fw_vec_unit(corners[0]);
        fw_vec b = fw_vec_unit(corners[1]);
        fw_vec c = fw_vec_unit(corners[2]);
        sum += atan2(fw_vec_dot(a, fw_vec_cross(b, c)),
                     1 + fw_vec_dot(a, b) + fw_vec_dot(b, c) + fw_vec_dot(c, a));
    }
    return sum / (2 * M_PI);
}

double mesh_reference_ray(const fw_mesh *mesh, const double origin[3], const double direction[3]) {
    double first = INFINITY;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fw_vec corners[3];
        corners_from(mesh, i, origin, corners);
        fw_vec normal = normal_of(corners);
        double facing = fw_vec_dot(normal, fw_vec_of(direction));
        double t = fw_vec_dot(normal, corners[0]) / facing;
        bool within = t >= 0 && t < first;
        for (int j = 0; within && j < 3; j++) {
            fw_vec side = fw_vec_cross(corners[j], corners[(j + 1) % 3]);
            within = fw_vec_dot(side, fw_vec_of(direction)) * facing >= 0;
        }
        first = within ? t : first;
    }
    return first;
}

bool mesh_reference_check(const fw_mesh *mesh, const double point[3], double value,
                          double tolerance) {
    double distance = mesh_reference_distance(mesh, point);
    double winding = mesh_reference_winding(mesh, point);
    bool sign_is_free = distance <= tolerance || fabs(winding - 0.5) < 0.03;
    assert_that(fabs(fabs(value) - distance) <= tolerance &&
                    (sign_is_free || (value < 0) == (winding > 0.5)),
                "(%.9g, %.9g, %.9g) has %.9g, at a distance of %.9g and a winding number of %.4f",
                point[0], point[1], point[2], value, distance, winding);
    return winding > 0.5;
}

double mesh_reference_volume(const fw_mesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fw_vec corners[3];
        corners_from(mesh, i, (double[3]){0}, corners);
        sum += fw_vec_dot(corners[0], normal_of(corners)) / 6;
    }
    return sum;
}
