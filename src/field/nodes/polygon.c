#include "base/error.h"
#include "compute/outline_fill.h"
#include "field/nodes/shape.h"
#include "field/outline_grid.h"

#include <math.h>
#include <stdio.h>

enum {
    POINTS,
    HOLES,
    FILL,
    CENTER
};

/** In the order of fw_fill_rule. */
static const char *const rules[] = {"nonzero", "evenodd", NULL};

static const fw_param params[] = {
    [POINTS] = {"points", FW_TYPE_LIST, .required = true,
                .help = "Its corners, as {{x, y}, ...}, in order either way round."},
    [HOLES] = {"holes", FW_TYPE_LIST, .help = "A list of such lists, each of which is cut out."},
    [FILL] = {"fill",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "nonzero"},
              .choices = rules,
              .help = "What is inside where the outline crosses itself, as in SVG."},
    [CENTER] = FW_POINT_PARAM("center", "Where the origin of its points lies."),
    {0},
};

static bool add_ring(fw_outline *outline, const fw_value *ring, const char *name, fw_error *error) {
    if (ring->type != FW_TYPE_LIST || ring->list.count < 3) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s is not a list of 3 or more points; give {{x, y}, {x, y}, {x, y}, ...}",
                       name);
    }
    if (outline->count + ring->list.count > FW_MAX_OUTLINE_POINTS) {
        return fw_fail(error, FW_ERROR_INPUT, "it has over %zu points; use fewer",
                       FW_MAX_OUTLINE_POINTS);
    }
    for (size_t i = 0; i < ring->list.count; i++) {
        const fw_value *point = &ring->list.items[i];
        if (point->type != FW_TYPE_VECTOR ||
            !(fabs(point->vector[0]) <= FW_MAX_LENGTH && fabs(point->vector[1]) <= FW_MAX_LENGTH)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "item %zu of %s is not a point; give {x, y}, each within %g", i + 1,
                           name, FW_MAX_LENGTH);
        }
        if (!fw_outline_add(outline, point->vector[0], point->vector[1], i == 0, error)) {
            return false;
        }
    }
    return true;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const fw_value *values = field->values;
    fw_outline outline = {0};
    fw_outline holes = {0};
    bool going = add_ring(&outline, &values[POINTS], "points", error);
    for (size_t i = 0; going && values[HOLES].type == FW_TYPE_LIST && i < values[HOLES].list.count;
         i++) {
        char name[32];
        snprintf(name, sizeof name, "hole %zu", i + 1);
        going = add_ring(&holes, &values[HOLES].list.items[i], name, error);
    }
    fw_fill_rule rule =
        values[FILL].text == rules[FW_FILL_EVEN_ODD] ? FW_FILL_EVEN_ODD : FW_FILL_NONZERO;
    going = going && fw_outline_fill(&outline, rule, &holes, error) &&
            fw_outline_place(field, &outline, 1, values[CENTER].vector, error);
    if (!going) {
        fw_error_prefix(error, "polygon: ");
    }
    fw_outline_clear(&outline);
    fw_outline_clear(&holes);
    return going;
}

const fw_node fw_polygon_node = {
    .info = {"polygon", "A polygon in the XY plane, which may have holes.", params, "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/polygon.glsl",
    .vectors = 4,
    .prepare = prepare,
};
