/** Materials at points and rays through a field, from its own shader. */
#ifndef FW_TESTS_FIELD_PROBES_H
#define FW_TESTS_FIELD_PROBES_H

#include "field/gpu_field.h"

/** The field of any file, with settings. The caller destroys it. */
fw_field *field_of_file(const char *path, const char *const *settings, const fw_notes *notes);

typedef struct probed_material {
    float colour[3], roughness, emission[3], metallic, absorption[3], transmission;
    float ior, dispersion, quick, given;
    float id, cut, unused[2];
} probed_material;

/** `footprint` is in metres. */
void probe_materials(const fw_field *field, fw_evaluator evaluator, double footprint,
                     double (*points)[3], size_t count, probed_material *materials);

typedef struct probed_ray {
    double origin[3], direction[3]; /**< The direction may have any length. */
    double spread;
    double t; /**< The result: infinity for a miss, and NaN if it ran out of steps. */
} probed_ray;

/** `tolerance` is in metres. */
void probe_rays(const fw_field *field, fw_evaluator evaluator, double tolerance, int steps,
                probed_ray *rays, size_t count);

#endif
