#include "field/mesh_reference.h"

#include "base/vector.h"

enum {
    MAX_MADE_TRIANGLES = 20000
};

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

fw_mesh *made_mesh(void) {
    fw_error error;
    fw_mesh *mesh = fw_mesh_create((size_t)3 * MAX_MADE_TRIANGLES, MAX_MADE_TRIANGLES, &error);
    assert_ok(mesh, error);
    mesh->vertex_count = mesh->triangle_count = 0;
    return mesh;
}

void made_triangle(fw_mesh *mesh, const double a[3], const double b[3], const double c[3]) {
    assert_that(mesh->vertex_count / 3 < MAX_MADE_TRIANGLES, "the made mesh is full");
    const double *corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        memcpy(mesh->positions[mesh->vertex_count], corners[i], sizeof(double[3]));
        mesh->triangles[mesh->triangle_count][i] = (uint32_t)mesh->vertex_count++;
    }
    mesh->triangle_count++;
}

void made_box(fw_mesh *mesh, fw_box box) {
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        int u = (axis + 2 - side % 2) % 3;
        int v = 3 - axis - u;
        double quad[4][3];
        for (int i = 0; i < 4; i++) {
            quad[i][axis] = (side % 2 ? box.max : box.min)[axis];
            quad[i][u] = (i == 1 || i == 2 ? box.max : box.min)[u];
            quad[i][v] = (i >= 2 ? box.max : box.min)[v];
        }
        made_triangle(mesh, quad[0], quad[1], quad[2]);
        made_triangle(mesh, quad[0], quad[2], quad[3]);
    }
}

void made_ball(fw_mesh *mesh, const double centre[3], double radius, int rings) {
    for (int ring = 0; ring < rings; ring++) {
        for (int step = 0; step < 2 * rings; step++) {
            double quad[4][3];
            for (int i = 0; i < 4; i++) {
                double down = M_PI * (ring + (i >= 2)) / rings;
                double round = M_PI * (step + (i == 1 || i == 2)) / rings;
                quad[i][0] = centre[0] + radius * sin(down) * cos(round);
                quad[i][1] = centre[1] + radius * cos(down);
                quad[i][2] = centre[2] + radius * sin(down) * sin(round);
            }
            if (ring > 0) {
                made_triangle(mesh, quad[0], quad[1], quad[2]);
            }
            if (ring + 1 < rings) {
                made_triangle(mesh, quad[0], quad[2], quad[3]);
            }
        }
    }
}

void made_turn(fw_mesh *mesh, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        uint32_t corner = mesh->triangles[i][0];
        mesh->triangles[i][0] = mesh->triangles[i][1];
        mesh->triangles[i][1] = corner;
    }
}

fw_field *mesh_field(fw_mesh *mesh, test_notes *heard) {
    fw_error error;
    fw_notes notes = heard ? test_listen(heard) : (fw_notes){0};
    fw_field *field = fw_field_create(
        "mesh", (fw_arg[]){{"mesh", {FW_TYPE_MESH, .mesh = mesh}}, {0}}, &notes, &error);
    assert_ok(field, error);
    return field;
}

fw_field *field_over(const char *node, fw_field *first, fw_field *second, const fw_arg *args) {
    fw_error error;
    fw_field *field =
        fw_field_combine(node, (fw_field *[]){first, second}, second ? 2 : 1, args, NULL, &error);
    assert_ok(field, error);
    fw_field_destroy(first);
    fw_field_destroy(second);
    return field;
}

fw_field *ball_field(double x, double y, double z, double radius) {
    fw_error error;
    const fw_arg args[] = {{"center", {FW_TYPE_VECTOR, .vector = {x, y, z}}},
                           {"radius", {FW_TYPE_NUMBER, .number = radius}},
                           {0}};
    fw_field *field = fw_field_create("sphere", args, NULL, &error);
    assert_ok(field, error);
    return field;
}
