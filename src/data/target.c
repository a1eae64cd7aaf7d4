#include "fieldwork/target.h"

#include <string.h>

static const fw_target_space spaces[FW_TARGET_COUNT] = {
    [FW_TARGET_NONE] = {"none", "m", {0, 1, 2}, {1, 1, 1}, 1, false},
    [FW_TARGET_UNITY] = {"unity", "m", {0, 1, 2}, {-1, 1, 1}, 1, true},
    [FW_TARGET_UNREAL] = {"unreal", "cm", {0, 2, 1}, {1, 1, 1}, 100, true},
    [FW_TARGET_GODOT] = {"godot", "m", {0, 1, 2}, {1, 1, 1}, 1, false},
    [FW_TARGET_BLENDER] = {"blender", "m", {0, 2, 1}, {1, -1, 1}, 1, false},
};

const fw_target_space *fw_target_describe(fw_target target) {
    return &spaces[target];
}

void fw_mesh_to_target(fw_mesh *mesh, fw_target target) {
    const fw_target_space *space = &spaces[target];
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double position[3];
        float normal[3];
        for (int i = 0; i < 3; i++) {
            int from = space->axis[i];
            position[i] = space->sign[i] * space->units_per_metre * mesh->positions[vertex][from];
            normal[i] = mesh->normals ? (float)space->sign[i] * mesh->normals[vertex][from] : 0;
        }
        memcpy(mesh->positions[vertex], position, sizeof position);
        if (mesh->normals) {
            memcpy(mesh->normals[vertex], normal, sizeof normal);
        }
    }
    for (size_t i = 0; space->left_handed && i < mesh->triangle_count; i++) {
        uint32_t second = mesh->triangles[i][1];
        mesh->triangles[i][1] = mesh->triangles[i][2];
        mesh->triangles[i][2] = second;
    }
    uint32_t *corners = mesh->face_corners;
    for (size_t i = 0; space->left_handed && i < mesh->face_count; i++) {
        for (uint32_t low = 1, high = mesh->face_sizes[i] - 1; low < high; low++, high--) {
            uint32_t corner = corners[low];
            corners[low] = corners[high];
            corners[high] = corner;
        }
        corners += mesh->face_sizes[i];
    }
}

/** The lower end of one of the grid's sides, after that axis is multiplied by `sign`. */
static double lower_end(const fw_grid *grid, int axis, int sign) {
    return sign > 0 ? grid->corner[axis] : 0 - grid->corner[axis] - grid->size[axis] * grid->voxel;
}

fw_grid fw_grid_to_target(const fw_grid *grid, fw_target target) {
    const fw_target_space *space = &spaces[target];
    fw_grid moved = {.voxel = grid->voxel * space->units_per_metre};
    for (int i = 0; i < 3; i++) {
        moved.size[i] = grid->size[space->axis[i]];
        moved.corner[i] = lower_end(grid, space->axis[i], space->sign[i]) * space->units_per_metre;
    }
    return moved;
}

fw_grid fw_grid_from_target(const fw_grid *grid, fw_target target) {
    const fw_target_space *space = &spaces[target];
    fw_grid moved = {.voxel = grid->voxel / space->units_per_metre};
    for (int i = 0; i < 3; i++) {
        moved.size[space->axis[i]] = grid->size[i];
        moved.corner[space->axis[i]] = lower_end(grid, i, space->sign[i]) / space->units_per_metre;
    }
    return moved;
}
