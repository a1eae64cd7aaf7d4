#include "terrain/horizon.h"

#include <stdlib.h>

fw_sweep fw_sweep_for(const fw_heightmap *heights, const fw_sector *sector) {
    fw_sweep sweep = {.sector = sector};
    fw_compass_vector(sector->azimuth, 0, sweep.toward);
    double columns = sweep.toward[0] / heights->cell_x;
    double rows = sweep.toward[2] / heights->cell_z;
    bool by_column = fabs(columns) >= fabs(rows);
    double along = by_column ? columns : rows;
    ptrdiff_t stride = by_column ? 1 : heights->columns;
    sweep.steps = by_column ? heights->columns : heights->rows;
    sweep.width = by_column ? heights->rows : heights->columns;
    sweep.first = along > 0 ? (sweep.steps - 1) * stride : 0;
    sweep.step = along > 0 ? -stride : stride;
    sweep.across = by_column ? heights->columns : 1;
    sweep.drift = (int)lround(ldexp(-(by_column ? rows : columns) / fabs(along), FW_DRIFT_BITS));
    sweep.step_metres = (float)(1 / fabs(along));
    int last_shift = (int)floor(ldexp((double)sweep.drift * (sweep.steps - 1), -FW_DRIFT_BITS));
    sweep.first_line = -FW_MAX(last_shift, 0);
    sweep.lines = sweep.width + abs(last_shift);
    return sweep;
}
