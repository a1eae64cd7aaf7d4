/** assimp trusts the depths and the counts in a file, and can run out of stack or of memory on a
 *  small one. These look through a file before it does. */
#ifndef FW_IO_SCENE_LIMITS_H
#define FW_IO_SCENE_LIMITS_H

#include "io/source.h"

/** Takes a glTF's JSON, and may change it. */
bool fw_gltf_check_limits(fw_source *json, fw_error *error);

/** Takes an FBX, in text or binary. */
bool fw_fbx_check_limits(const fw_source *source, fw_error *error);

#endif
