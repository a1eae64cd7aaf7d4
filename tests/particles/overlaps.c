#include "particles/overlaps.h"

#include "particles/simulations.h"

double worst_overlap(const fw_table *balls) {
    const double *x = column_of(balls, "x");
    const double *y = column_of(balls, "y");
    const double *z = column_of(balls, "z");
    const double *radius = column_of(balls, "radius");
    double least = INFINITY;
    for (size_t i = 0, count = fw_table_rows(balls); i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            double squared = (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]) +
                             (z[i] - z[j]) * (z[i] - z[j]);
            double radii = (radius[i] + radius[j]) * (radius[i] + radius[j]);
            least = squared < least * radii ? squared / radii : least;
        }
    }
    return 1 - sqrt(least);
}

double distance_to_goal(const fw_table *balls, size_t row) {
    return hypot(hypot(column_of(balls, "x")[row] - column_of(balls, "goal.x")[row],
                       column_of(balls, "y")[row] - column_of(balls, "goal.y")[row]),
                 column_of(balls, "z")[row] - column_of(balls, "goal.z")[row]);
}
