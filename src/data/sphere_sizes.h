/** The sizes that defaults follow. None depends on the order of the rows. */
#ifndef FW_DATA_SPHERE_SIZES_H
#define FW_DATA_SPHERE_SIZES_H

#include "data/spheres.h"

/** The median of the radii that are not zero, from a sample. Zero if there are none. */
double fw_spheres_typical_radius(const fw_spheres *spheres);

/** The median distance from a centre to the nearest other place that has one, from a sample. Zero
 *  if all are in one place. */
double fw_spheres_typical_spacing(const fw_spheres *spheres);

#endif
