/** fw_spline_tube(): a spline as a field. */
#include "base/error.h"
#include "base/memory.h"
#include "fieldwork/space.h"

#include <math.h>
#include <stdlib.h>

/** Of its radius. */
#define TUBE_TOLERANCE 0.01

fw_field *fw_spline_tube(const fw_spline *spline, double radius, fw_error *error) {
    if (!(radius > 0 && isfinite(radius))) {
        fw_error_set(error, FW_ERROR_USAGE, "the radius is %g; give one above 0", radius);
        return NULL;
    }
    size_t corners = 0;
    double *points = fw_spline_flatten(spline, TUBE_TOLERANCE * radius, &corners, error);
    bool fits =
        points && (corners < FW_MAX_FIELD_NODES ||
                   fw_fail(error, FW_ERROR_INPUT,
                           "it takes %zu capsules, past the limit of %zu; give a greater radius",
                           corners, FW_MAX_FIELD_NODES));
    fw_field **capsules = fits ? fw_alloc(corners, sizeof(fw_field *), error) : NULL;
    size_t made = 0;
    for (bool going = capsules != NULL; going && made + 1 < corners; made += going) {
        const double *p = points + 3 * made;
        const fw_arg args[] = {{"from", {FW_TYPE_VECTOR, .vector = {p[0], p[1], p[2]}}},
                               {"to", {FW_TYPE_VECTOR, .vector = {p[3], p[4], p[5]}}},
                               {"radius", {FW_TYPE_NUMBER, .number = radius}},
                               {0}};
        capsules[made] = fw_field_create("capsule", args, NULL, error);
        going = capsules[made] != NULL;
    }
    fw_field *tube = capsules && made + 1 == corners
                         ? fw_field_combine("union", capsules, made, NULL, NULL, error)
                         : NULL;
    while (made > 0) {
        fw_field_destroy(capsules[--made]);
    }
    free(capsules);
    free(points);
    return tube;
}
