/** Tables and meshes, for an arena or a cache to release. */
#ifndef FW_DATA_RELEASE_H
#define FW_DATA_RELEASE_H

#include "fieldwork/data.h"
#include "fieldwork/mesh.h"

static inline void fw_table_release(void *table) {
    fw_table_destroy(table);
}

static inline void fw_mesh_release(void *mesh) {
    fw_mesh_destroy(mesh);
}

#endif
