#include "field/surface_grid.h"

#include "base/error.h"
#include "data/mesh_measure.h"

#include <math.h>

enum {
    PADDING_CELLS = 3,
    /** How far an open mesh's lattice passes its box, for its last quads to do so too. */
    OVERHANG_CELLS = 2,
};

static bool is_given(const fw_box *box) {
    bool given = false;
    for (int axis = 0; axis < 3; axis++) {
        given = given || box->min[axis] != 0 || box->max[axis] != 0;
    }
    return given;
}

double fw_extract_cell(const fw_field *field, const fw_extract_params *params) {
    fw_extract_params how = params ? *params : (fw_extract_params){0};
    if (how.cell != 0) {
        return how.cell;
    }
    int size = how.size ? how.size : FW_DEFAULT_EXTRACT_SIZE;
    if (is_given(&how.bounds)) {
        return fw_box_longest_side(&how.bounds) / size;
    }
    fw_box subject = fw_field_subject(field);
    return fw_box_longest_side(&subject) / fmax(size - 2 * PADDING_CELLS, 1);
}

static bool check_params(const fw_extract_params *params, fw_error *error) {
    if (params->size < 0 || params->size > FW_MAX_EXTRACT_SIZE) {
        return fw_fail(error, FW_ERROR_USAGE, "the size is %d; give from 1 to %d cells",
                       params->size, FW_MAX_EXTRACT_SIZE);
    }
    if (!(params->cell >= 0 && isfinite(params->cell))) {
        return fw_fail(error, FW_ERROR_USAGE, "the cell is %g m; give a positive size",
                       params->cell);
    }
    for (int axis = 0; axis < 3 && is_given(&params->bounds); axis++) {
        double low = params->bounds.min[axis];
        double high = params->bounds.max[axis];
        if (!(low < high && isfinite(high - low))) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "the bounds run from %g to %g in %c; give the lower corner first", low,
                           high, 'x' + axis);
        }
    }
    return true;
}

bool fw_surface_grid_plan(const fw_field *field, const fw_extract_params *params,
                          fw_surface_grid *grid, fw_error *error) {
    // Off centre, by no round number. A point on a face that two solids share has a value of zero,
    // and would part them.
    static const double phases[3] = {1.0731, 0.9413, 1.0377};
    if (!check_params(params, error)) {
        return false;
    }
    double cell = fw_extract_cell(field, params);
    if (!(cell > 0)) {
        return fw_fail(error, FW_ERROR_INPUT, "the field has no size; give bounds");
    }
    bool given = is_given(&params->bounds);
    fw_box box = given ? params->bounds : fw_field_subject(field);
    fw_box solid = fw_field_bounds(field);
    double margin = (given ? 0 : PADDING_CELLS) + (params->open ? OVERHANG_CELLS : 0);
    *grid = (fw_surface_grid){.cell = cell, .open = params->open};
    for (int axis = 0; axis < 3; axis++) {
        if (!given && params->cell > 0) {
            box.min[axis] = floor(box.min[axis] / cell) * cell;
            box.max[axis] = ceil(box.max[axis] / cell) * cell;
        }
        double side = (box.max[axis] - box.min[axis]) / cell + 2 * margin;
        if (side > FW_MAX_EXTRACT_SIZE + 2 * (PADDING_CELLS + OVERHANG_CELLS)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "the bounds are %.0f cells long, and the limit is %d; use larger cells",
                           side, FW_MAX_EXTRACT_SIZE);
        }
        double points = fmax(round(side), 1);
        grid->last[axis] = (int)points;
        grid->walls.min[axis] = 1 - phases[axis] * (side - (points - 1)) / 2;
        grid->walls.max[axis] = grid->walls.min[axis] + side;
        grid->origin[axis] = box.min[axis] - (margin + grid->walls.min[axis]) * cell;
        grid->solid.min[axis] = (solid.min[axis] - grid->origin[axis]) / cell;
        grid->solid.max[axis] = (solid.max[axis] - grid->origin[axis]) / cell;
    }
    return true;
}
