/** The point of a cell that best stands for the surface there. */
#ifndef FW_FIELD_SURFACE_FIT_H
#define FW_FIELD_SURFACE_FIT_H

#include <stdbool.h>

/** Points of the surface with their normals, in a cell that runs from 0 to 1. */
typedef struct fw_tangents {
    int count;
    double points[12][3], normals[12][3];
} fw_tangents;

typedef struct fw_fit {
    double point[3];
    double centroid[3]; /**< Of the tangents' points. */
    double normal[3];   /**< Of unit length, or zero. */
    bool smooth;        /**< The normals are so alike that the point needs no check. */
} fw_fit;

/** Where the tangent planes meet, if they meet near the cell: a corner, or a point of a crease. */
fw_fit fw_fit_tangents(const fw_tangents *tangents);

#endif
