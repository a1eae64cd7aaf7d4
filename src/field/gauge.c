#include "fieldwork/gauge.h"

#include "base/error.h"
#include "base/vector.h"
#include "field/query_moves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH_POINTS = 16384
};

/** How far an endless field has to reach, in diagonals of its subject. */
#define SPAN_IN_SUBJECTS 8

struct fw_gauge {
    fw_arena arena;
    fw_field *field;
    fw_probe *probe;
    fw_mover *mover;
    fw_spot *spots, **list;
};

fw_gauge *fw_gauge_create(fw_gpu *gpu, fw_field *field, fw_error *error) {
    fw_gauge *gauge = fw_alloc(1, sizeof *gauge, error);
    if (!gauge) {
        return NULL;
    }
    gauge->field = fw_field_retain(field);
    fw_arena *arena = &gauge->arena;
    fw_box subject = fw_field_subject(field);
    double diagonal = fw_vec_length(fw_vec_sub(fw_vec_of(subject.max), fw_vec_of(subject.min)));
    const fw_probe_params how = {
        .capacity = BATCH_POINTS, .span = SPAN_IN_SUBJECTS * diagonal, .answers_only = true};
    gauge->probe = fw_probe_create(gpu, arena, field, &how, error);
    if (!gauge->probe || !(gauge->mover = fw_mover_create(arena, gauge->probe, 1, error)) ||
        !(gauge->spots = fw_arena_alloc(arena, BATCH_POINTS, sizeof(fw_spot), error)) ||
        !(gauge->list = fw_arena_alloc(arena, BATCH_POINTS, sizeof(fw_spot *), error))) {
        fw_gauge_destroy(gauge);
        return NULL;
    }
    return gauge;
}

void fw_gauge_destroy(fw_gauge *gauge) {
    if (gauge) {
        fw_arena_clear(&gauge->arena);
        fw_field_destroy(gauge->field);
        free(gauge);
    }
}

static bool is_in_reach(const fw_gauge *gauge, const double point[3]) {
    double reach = fw_probe_reach(gauge->probe);
    return fabs(point[0]) <= reach && fabs(point[1]) <= reach && fabs(point[2]) <= reach;
}

static void take_spot(const fw_spot *spot, fw_reading *reading) {
    memcpy(reading->position, spot->position, sizeof reading->position);
    reading->distance = spot->value;
    reading->slope = fw_vec_length(fw_vec_of_floats(spot->gradient));
    fw_spot_normal(spot, reading->normal);
}

static bool read_batch(fw_gauge *gauge, fw_reading *readings, size_t count, fw_error *error) {
    fw_spots asked = {gauge->list, 0};
    for (size_t i = 0; i < count; i++) {
        const double *at = readings[i].position;
        gauge->spots[i] = (fw_spot){.position = {at[0], at[1], at[2]}};
        if (is_in_reach(gauge, at)) {
            asked.items[asked.count++] = &gauge->spots[i];
        } else {
            readings[i] = (fw_reading){{at[0], at[1], at[2]}, NAN, {NAN, NAN, NAN}, NAN};
        }
    }
    if (!fw_probe_search(gauge->probe, asked, error)) {
        return false;
    }
    for (size_t i = 0; i < asked.count; i++) {
        take_spot(asked.items[i], &readings[asked.items[i] - gauge->spots]);
    }
    return true;
}

bool fw_gauge_read(fw_gauge *gauge, fw_reading *readings, size_t count, const fw_progress *progress,
                   fw_error *error) {
    for (size_t first = 0; first < count; first += BATCH_POINTS) {
        if (!fw_progress_report(progress, (double)first / (double)count, error) ||
            !read_batch(gauge, readings + first, FW_MIN(count - first, (size_t)BATCH_POINTS),
                        error)) {
            return false;
        }
    }
    return true;
}

bool fw_gauge_touch(fw_gauge *gauge, const fw_touch_params *params, fw_touch *touch,
                    fw_error *error) {
    params = params ? params : &(const fw_touch_params){0};
    *touch = (fw_touch){0};
    double length = fw_vec_length(fw_vec_of(params->direction));
    if (!is_in_reach(gauge, params->origin) || !(length > 0 && isfinite(length))) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "the ray starts too far away, or has no direction; give another");
    }
    if (!(params->radius >= 0 && params->radius <= fw_probe_reach(gauge->probe))) {
        return fw_fail(error, FW_ERROR_USAGE, "the ball's radius is %g; give one from 0 to %g",
                       params->radius, fw_probe_reach(gauge->probe));
    }
    fw_spot *spot = gauge->list[0] = gauge->spots;
    *spot = (fw_spot){0};
    for (int axis = 0; axis < 3; axis++) {
        spot->position[axis] = params->origin[axis];
        spot->direction[axis] = params->direction[axis] / length;
    }
    double fits = 0;
    if (!fw_probe_search(gauge->probe, (fw_spots){gauge->list, 1}, error) ||
        !fw_mover_cast(gauge->mover, spot, 1, error) ||
        (params->radius > 0 &&
         !fw_mover_rest_balls(gauge->mover, spot, 1, params->radius, &fits, error))) {
        return false;
    }
    if (spot->hit) {
        *touch = (fw_touch){.hit = true, .fits = fits != 0};
        take_spot(spot, &touch->surface);
    }
    return true;
}
