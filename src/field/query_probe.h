/** The two things that queries ask of a field: search these points, and march these rays. Both take
 *  and give world coordinates in double. On the GPU they go on in further passes until every answer
 *  is in. */
#ifndef FW_FIELD_QUERY_PROBE_H
#define FW_FIELD_QUERY_PROBE_H

#include "field/gpu_field.h"

/** A point, and what is known about it. */
typedef struct fw_spot {
    double position[3];
    double direction[3]; /**< Of unit length. Only a march reads it. */
    double value;        /**< In metres. */
    float gradient[3];
    bool hit;
} fw_spot;

/** Some of a batch's spots. */
typedef struct fw_spots {
    fw_spot **items;
    size_t count;
} fw_spots;

typedef struct fw_probe fw_probe;

typedef struct fw_probe_params {
    size_t capacity;      /**< The most spots in one call. */
    const double *origin; /**< Where answers are finest. Default: the subject's centre. */
    double band;          /**< For other shaders that use fw_probe_field(). */
    double span;          /**< See fw_gpu_field_params. */
    fw_stats *stats;
    /** fw_probe_field() will not be called, so the probe may be an exact one. */
    bool answers_only;
} fw_probe_params;

/** Puts the field on the GPU. The arena owns the result. */
fw_probe *fw_probe_create(fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                          const fw_probe_params *params, fw_error *error);

/** An exact probe has a lone heightmap, which it measures on threads and in doubles. Its values are
 *  true distances, and a march leaves a hit's value and gradient as a search there would. */
bool fw_probe_is_exact(const fw_probe *probe);

const fw_gpu_field *fw_probe_field(const fw_probe *probe);

/** How far from the field a point may be, in metres, for its squared distance to stay a float. */
double fw_probe_reach(const fw_probe *probe);

/** A value this small, at this point, is rounding: the point is on the surface. */
double fw_probe_tolerance(const fw_probe *probe, const double position[3]);

/** Whether a searched spot is within so many tolerances of the surface. */
bool fw_probe_is_on_surface(const fw_probe *probe, const fw_spot *spot, double tolerances);

/** Keeps the time since the probe's last call out of its stages. */
void fw_probe_restart_clock(fw_probe *probe);

/** Sets each spot's value and gradient. */
bool fw_probe_search(fw_probe *probe, fw_spots spots, fw_error *error);

/** Moves each spot along its direction to where it first crosses the surface, and sets `hit`. A
 *  miss stays where it was. */
bool fw_probe_march(fw_probe *probe, fw_spots spots, fw_error *error);

/** For an exact probe: searches each spot, moves it to the nearest surface and sets `hit`. The
 * value is that of where it was, and the gradient that of where it ends. */
void fw_probe_project(fw_probe *probe, fw_spots spots);

#endif
