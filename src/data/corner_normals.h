/** Normals that shade a mesh's curves smoothly and keep its creases sharp. */
#ifndef FW_DATA_CORNER_NORMALS_H
#define FW_DATA_CORNER_NORMALS_H

#include "data/patches.h"

/** The triangles round each welded vertex. */
typedef struct fw_fans {
    const fw_patches *patches;
    uint32_t *starts, *triangles;
} fw_fans;

bool fw_fans_find(const fw_patches *patches, fw_arena *arena, fw_fans *fans, fw_error *error);

/** The unit normal at one of a triangle's vertices. */
void fw_corner_normal(const fw_fans *fans, uint32_t triangle, uint32_t vertex, double normal[3]);

#endif
