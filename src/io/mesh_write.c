#include "io/mesh_write.h"

#include "base/colour.h"
#include "base/error.h"
#include "data/mesh_measure.h"
#include "io/format.h"
#include "io/set_members.h"

#include <float.h>
#include <math.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the writers copy numbers as they are");

/** Floats lose four bits this many of a mesh's lengths from the origin. */
#define REMOTE_LENGTHS 16

fw_faces fw_mesh_faces(const fw_mesh *mesh) {
    return mesh->face_count
               ? (fw_faces){mesh->face_count, mesh->face_sizes, mesh->face_corners}
               : (fw_faces){mesh->triangle_count, NULL, (const uint32_t *)mesh->triangles};
}

bool fw_mesh_is_remote(const fw_mesh *mesh) {
    fw_box box = fw_mesh_vertex_bounds(mesh);
    double length = 0;
    double reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        length = fmax(length, box.max[axis] - box.min[axis]);
        reach = fmax(reach, fmax(-box.min[axis], box.max[axis]));
    }
    return reach > REMOTE_LENGTHS * length;
}

uint8_t fw_mesh_colour_byte(float linear) {
    return (uint8_t)lround(UINT8_MAX * fw_srgb_from_linear(fmin(fmax(linear, 0), 1)));
}

bool fw_mesh_check_writable(const fw_mesh *mesh, const char *path, fw_error *error) {
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        double place = mesh->positions[i / 3][i % 3];
        if (!(fabs(place) <= FLT_MAX)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: vertex %zu has a coordinate of %g; keep them under %g", path, i / 3,
                           place, FLT_MAX);
        }
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i / 3][i % 3] >= mesh->vertex_count) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "%s: triangle %zu names a vertex past the last; correct it", path,
                           i / 3);
        }
    }
    return true;
}

bool fw_mesh_write_in(fw_output_set *set, const fw_mesh *mesh, const char *path,
                      const fw_notes *notes, fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_WRITES_MESH, error);
    if (!format || !fw_mesh_check_writable(mesh, path, error)) {
        return false;
    }
    if (format->write_mesh == fw_stl_write && fw_mesh_is_remote(mesh)) {
        fw_note(notes,
                "%s: the mesh is far from the origin, where STL's floats coarsen it; write OBJ, "
                "PLY or GLB to keep its detail",
                path);
    }
    if (format->write_mesh == fw_stl_write && mesh->uvs) {
        fw_note(notes, "%s: STL holds no UVs; write OBJ, PLY or GLB to keep them", path);
    }
    fw_output output;
    return fw_output_open_in(set, &output, path, error) &&
           fw_output_close(&output, format->write_mesh(mesh, &output, error), error);
}

const fw_format fw_obj_write_format = {.extensions = ".obj", .write_mesh = fw_obj_write};
const fw_format fw_stl_write_format = {.extensions = ".stl", .write_mesh = fw_stl_write};
const fw_format fw_glb_write_format = {.extensions = ".glb", .write_mesh = fw_glb_write};

bool fw_mesh_write(const fw_mesh *mesh, const char *path, const fw_notes *notes, fw_error *error) {
    return fw_mesh_write_in(NULL, mesh, path, notes, error);
}
