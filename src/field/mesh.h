/** What the host can ask of the `mesh` leaf. */
#ifndef FW_FIELD_MESH_H
#define FW_FIELD_MESH_H

#include "compute/solid.h"
#include "fieldwork/field.h"

/** The repaired triangles of a field whose root is a mesh, or NULL. The field owns them. */
const fw_solid *fw_field_solid(const fw_field *field);

#endif
