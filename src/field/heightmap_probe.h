/** A probe's work on a lone heightmap, done on threads and in doubles. A shader's floats are 8 mm
 *  apart at 100 km from their origin. */
#ifndef FW_FIELD_HEIGHTMAP_PROBE_H
#define FW_FIELD_HEIGHTMAP_PROBE_H

#include "field/query_probe.h"

typedef struct fw_heightmap_probe fw_heightmap_probe;

typedef enum fw_heightmap_task {
    FW_HEIGHTMAP_SEARCH,
    FW_HEIGHTMAP_PROJECT,
    FW_HEIGHTMAP_MARCH,
} fw_heightmap_task;

/** Whether the field is a heightmap under nothing but paint and transforms that keep its shape. */
bool fw_heightmap_probe_suits(const fw_field *field);

/** Borrows the field's heights. The arena owns the result. */
fw_heightmap_probe *fw_heightmap_probe_create(const fw_field *field, fw_arena *arena,
                                              fw_error *error);

/** A point within so many metres of the surface is on it. */
double fw_heightmap_probe_tolerance(const fw_heightmap_probe *probe);

/** As the function of query_probe.h with the task's name. Returns how many triangles it tried. */
size_t fw_heightmap_probe_run(const fw_heightmap_probe *probe, fw_heightmap_task task,
                              fw_spots spots);

#endif
