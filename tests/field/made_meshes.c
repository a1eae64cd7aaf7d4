#include "field/made_meshes.h"

#include "support/testing.h"

enum {
    MAX_MADE_TRIANGLES = 20000
};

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
