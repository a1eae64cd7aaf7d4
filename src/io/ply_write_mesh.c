/** A mesh as binary PLY, with the names that Blender and MeshLab know. */
#include "io/mesh_write.h"

#include <string.h>

static void describe_vertices(const fw_mesh *mesh, const char *position_type, FILE *file) {
    fprintf(file, "ply\nformat binary_little_endian 1.0\nelement vertex %zu\n", mesh->vertex_count);
    for (int axis = 0; axis < 3; axis++) {
        fprintf(file, "property %s %c\n", position_type, 'x' + axis);
    }
    if (mesh->normals) {
        fputs("property float nx\nproperty float ny\nproperty float nz\n", file);
    }
    if (mesh->uvs) {
        fputs("property float s\nproperty float t\n", file);
    }
    if (mesh->colours) {
        fputs("property uchar red\nproperty uchar green\nproperty uchar blue\n", file);
    }
}

/** Ends the header. Returns the bytes of a face's count of corners. */
static size_t describe_faces(fw_faces faces, FILE *file) {
    bool large = false;
    for (size_t i = 0; faces.sizes && i < faces.count; i++) {
        large = large || faces.sizes[i] > UINT8_MAX;
    }
    fprintf(file, "element face %zu\nproperty list %s int vertex_indices\nend_header\n",
            faces.count, large ? "int" : "uchar");
    return large ? sizeof(uint32_t) : 1;
}

static uint8_t *put(uint8_t *end, const void *bytes, size_t size) {
    memcpy(end, bytes, size);
    return end + size;
}

bool fw_ply_write_mesh(const fw_mesh *mesh, fw_output *output, fw_error *error) {
    (void)error;
    FILE *file = output->file;
    bool remote = fw_mesh_is_remote(mesh);
    describe_vertices(mesh, remote ? "double" : "float", file);
    fw_faces faces = fw_mesh_faces(mesh);
    size_t count_bytes = describe_faces(faces, file);
    uint8_t row[64];
    for (size_t i = 0; i < mesh->vertex_count && !ferror(file); i++) {
        const double *p = mesh->positions[i];
        const float rounded[3] = {(float)p[0], (float)p[1], (float)p[2]};
        uint8_t *end = remote ? put(row, p, sizeof(double[3])) : put(row, rounded, sizeof rounded);
        end = mesh->normals ? put(end, mesh->normals[i], sizeof *mesh->normals) : end;
        end = mesh->uvs ? put(end, mesh->uvs[i], sizeof *mesh->uvs) : end;
        for (int part = 0; part < 3 && mesh->colours; part++) {
            *end++ = fw_mesh_colour_byte(mesh->colours[i][part]);
        }
        fwrite(row, 1, (size_t)(end - row), file);
    }
    for (size_t i = 0; i < faces.count && !ferror(file); i++) {
        uint32_t size = faces.sizes ? faces.sizes[i] : 3;
        fwrite(&size, count_bytes, 1, file);
        fwrite(faces.corners, sizeof *faces.corners, size, file);
        faces.corners += size;
    }
    return true;
}
