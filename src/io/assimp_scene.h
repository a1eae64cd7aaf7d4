/** A scene that assimp has read, as the polygons of one mesh. */
#ifndef FW_IO_ASSIMP_SCENE_H
#define FW_IO_ASSIMP_SCENE_H

#include "io/polygons.h"

#include <assimp/scene.h>

/** Adds each mesh where its nodes or its bones put it, in metres with Y up. `fbx_path` is NULL
 * unless the file is an FBX, which has a unit and axes of its own. The error names no file. */
bool fw_assimp_add_scene(const struct aiScene *scene, const char *fbx_path, fw_polygons *polygons,
                         const fw_notes *notes, fw_error *error);

#endif
