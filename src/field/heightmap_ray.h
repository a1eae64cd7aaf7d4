/** Where a ray first crosses a heightmap, in doubles. */
#ifndef FW_FIELD_HEIGHTMAP_RAY_H
#define FW_FIELD_HEIGHTMAP_RAY_H

#include "field/heightmap_slabs.h"

typedef struct fw_crossing {
    bool hit;
    fw_vec point;
    fw_vec normal;    /**< Outwards, and not of unit length. */
    size_t triangles; /**< That were tried. */
} fw_crossing;

fw_crossing fw_heightmap_cross(const fw_heightmap_slabs *slabs, fw_vec origin, fw_vec direction);

#endif
