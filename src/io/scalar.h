/** The types of number that binary files of points hold. */
#ifndef FW_IO_SCALAR_H
#define FW_IO_SCALAR_H

#include "fieldwork/data.h"
#include "io/cursor.h"

typedef enum fw_scalar_kind {
    FW_SCALAR_SIGNED,
    FW_SCALAR_UNSIGNED,
    FW_SCALAR_FLOAT,
} fw_scalar_kind;

typedef struct fw_scalar {
    const char *names[6]; /**< What PLY and VTK call it. PLY's own name is first. */
    fw_scalar_kind kind;
    size_t size;
} fw_scalar;

/** The type with this name, or NULL. */
const fw_scalar *fw_scalar_find(fw_span name);
const fw_scalar *fw_scalar_named(const char *name);

double fw_scalar_load(const fw_scalar *type, const char *bytes, bool big_endian);

/** Stores a value that the type can hold, little-endian. */
void fw_scalar_store(const fw_scalar *type, double value, char *bytes);

/** Appends a column for values of this type. Text may have more digits than its stated type. */
double *fw_scalar_append_column(fw_table *table, const char *name, const fw_scalar *type,
                                bool binary, fw_error *error);

#endif
