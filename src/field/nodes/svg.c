#include "io/svg.h"

#include "compute/outline_trace.h"
#include "field/nodes/shape.h"
#include "field/outline_grid.h"

#include <math.h>

enum {
    FILE_PATH,
    SIZE,
    CENTER,
    KEEP_WHITE
};

static const fw_param params[] = {
    [FILE_PATH] = {"file", FW_TYPE_PATH, .required = true, .help = "An SVG file."},
    [SIZE] =
        FW_LENGTH_PARAM("size", 1, "The length of the drawing's longer side, whatever its page."),
    [CENTER] = FW_POINT_PARAM("center", "Where the middle of the drawing lies."),
    [KEEP_WHITE] = {"keep_white",
                    FW_TYPE_BOOLEAN,
                    {FW_TYPE_BOOLEAN, .number = 0},
                    .help = "White paint is part of the shape, rather than paper."},
    {0},
};

static bool place(fw_field *field, fw_outline *outline, fw_error *error) {
    double low[2];
    double high[2];
    fw_outline_bounds(outline, low, high);
    double scale = field->values[SIZE].number / fmax(high[0] - low[0], high[1] - low[1]);
    const double *centre = field->values[CENTER].vector;
    const double shift[] = {centre[0] - scale * (low[0] + high[0]) / 2,
                            centre[1] - scale * (low[1] + high[1]) / 2};
    return fw_outline_place(field, outline, scale, shift, error);
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const char *path = field->values[FILE_PATH].text;
    fw_outline outline = {0};
    fw_image *coverage = fw_svg_coverage(path, field->values[KEEP_WHITE].number != 0, error);
    bool made =
        coverage && fw_outline_trace(&outline, coverage, error) && place(field, &outline, error);
    if (coverage && !made) {
        fw_error_prefix(error, "%s: ", path);
    }
    fw_image_destroy(coverage);
    fw_outline_clear(&outline);
    return made;
}

const fw_node fw_svg_node = {
    .info = {"svg", "What an SVG file paints, as an outline in the XY plane.", params, "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/polygon.glsl",
    .vectors = 4,
    .prepare = prepare,
};
