/** A baked surface on disk: the mesh, and a JSON sidecar that says how it was made. */
#include "fieldwork/bake.h"

#include "data/mesh_measure.h"
#include "io/set_members.h"
#include "io/sidecar.h"

static json_t *describe(const fw_mesh *mesh, const fw_surface_file_params *params) {
    const fw_target_space *space = fw_target_describe(params->target);
    fw_box box = fw_mesh_vertex_bounds(mesh);
    json_t *voxel = params->cell > 0 ? json_real(params->cell * space->units_per_metre) : NULL;
    // clang-format off
    return json_pack("{sI sI s{s[fff] s[fff]} so* ss ss ss sf}",
        "vertices", (json_int_t)mesh->vertex_count,
        "triangles", (json_int_t)mesh->triangle_count,
        "bounds", "min", box.min[0], box.min[1], box.min[2],
                  "max", box.max[0], box.max[1], box.max[2],
        "voxel_size", voxel,
        "method", params->cell > 0 ? "extracted" : "shrink-wrapped",
        "target", space->name, "unit", space->unit, "time", params->time);
    // clang-format on
}

bool fw_surface_write(const fw_mesh *mesh, const char *path, const fw_surface_file_params *params,
                      fw_error *error) {
    params = params ? params : &(const fw_surface_file_params){0};
    fw_output_set set = {0};
    bool written = fw_mesh_write_in(&set, mesh, path, &params->notes, error) &&
                   fw_sidecar_write(&set, path, "mesh", describe(mesh, params), error);
    return fw_output_set_close(&set, written, error);
}
