/** The axes, handedness and units of game engines. Each mapping is the one that the engine applies
 *  to a glTF file, so a bake lines up with the model that it was made from. */
#ifndef FIELDWORK_TARGET_H
#define FIELDWORK_TARGET_H

#include "fieldwork/mesh.h"
#include "fieldwork/volume.h"

typedef enum fw_target {
    FW_TARGET_NONE,    /**< The library's own: right-handed, Y up, metres. */
    FW_TARGET_UNITY,   /**< (-x, y, z): left-handed, Y up, metres. */
    FW_TARGET_UNREAL,  /**< 100 (x, z, y): left-handed, Z up, centimetres. */
    FW_TARGET_GODOT,   /**< The same as the library's. */
    FW_TARGET_BLENDER, /**< (x, -z, y): right-handed, Z up, metres, as in CAD too. */
    FW_TARGET_COUNT,
} fw_target;

/** Coordinate i in the target's space is `sign[i] * units_per_metre * p[axis[i]]`. */
typedef struct fw_target_space {
    const char *name; /**< "none", "unity", "unreal", "godot" or "blender". */
    const char *unit; /**< "m" or "cm". */
    int axis[3], sign[3];
    double units_per_metre;
    bool left_handed;
} fw_target_space;

FW_API const fw_target_space *fw_target_describe(fw_target target);

/** Moves a mesh into the target's space. Where that is a mirror image the triangles are turned
 *  over, so that (b - a) x (c - a) still points outwards. */
FW_API void fw_mesh_to_target(fw_mesh *mesh, fw_target target);

/** The same voxels, with their sides, corner and size in the target's space; and the way back. */
FW_API fw_grid fw_grid_to_target(const fw_grid *grid, fw_target target);
FW_API fw_grid fw_grid_from_target(const fw_grid *grid, fw_target target);

#endif
