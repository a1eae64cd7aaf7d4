/** A file of triangles, as a matte solid. */
#include "input/kind.h"

#include "field/mesh.h"
#include "fieldwork/io.h"
#include "io/mesh_file.h"

#include <stdio.h>

/** A PLY may hold either points or a mesh, and only its header tells. */
static bool is_mesh(const char *path) {
    return !fw_format_check(path, FW_READS_TABLE, NULL) || fw_ply_has_faces(path);
}

static bool open_mesh(fw_input *input, const char *path, const fw_input_params *params,
                      fw_error *error) {
    const fw_arg args[] = {{"file", {FW_TYPE_PATH, .text = path}}, {0}};
    if (!fw_input_make_field(input, args, &params->notes, error)) {
        return false;
    }
    const fw_patches *patches = &fw_field_solid(input->field)->patches;
    size_t count = patches->mesh->triangle_count;
    snprintf(input->description, sizeof input->description, "%s mesh of %zu triangle%s",
             patches->open_edges ? "an open" : "a closed", count, count == 1 ? "" : "s");
    return true;
}

const fw_input_kind fw_mesh_input = {
    .formats = FW_READS_MESH,
    .claims = is_mesh,
    .node = "mesh",
    .settable = (const char *const[]){"colour", "up", NULL},
    .open = open_mesh,
};
