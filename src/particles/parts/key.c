/** The part `key`. Of a type's keys, the last that has started has its particles. */
#include "base/error.h"
#include "field/hull.h"
#include "fieldwork/spline.h"
#include "particles/kernel.h"
#include "particles/parts/kinds.h"
#include "particles/trips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SAMPLES = 256, /**< As in shaders/particles/follow_key.comp. */
};

static const char *const eases[] = {"smooth", "linear", "in", "out", NULL};

static const fw_param params[] = {
    {"points", FW_TYPE_TABLE,
     .help = "Goals, in place of a field. Particles take on their radii and colours, if any."},
    {"time", FW_TYPE_NUMBER, .max = FW_PART_VAST, .required = true,
     .help = "The second by which all have arrived. At 0 they start there."},
    FW_PART_OPTIONAL("start", 0, "When the first leaves. Default: the last key's time, or 0."),
    FW_PART_OPTIONAL("stop", 0, "When it lets them go. Default: when the next key starts."),
    FW_PART_NUMBER("weight", 1, 0, 1, "1 is exact. Less is a spring, and 0 does nothing."),
    FW_PART_NUMBER("damping", 1, 0, 100, "Of that spring. Under 1 it overshoots."),
    FW_PART_NUMBER("stagger", 0, 0, 1, "The share of the time in which they leave, one by one."),
    {"order", FW_TYPE_VECTOR, .min = -FW_PART_VAST, .max = FW_PART_VAST,
     .help = "The direction in which the target fills, with `stagger`. Default: at random."},
    {"ease",
     FW_TYPE_CHOICE,
     {FW_TYPE_CHOICE, .text = "smooth"},
     .choices = eases,
     .help = "Which ends of a trip are slow: both, neither, the start or the end."},
    {"path", FW_TYPE_LIST,
     .help = "Points of a smooth curve, whose bends every trip has. Default: straight."},
    FW_PART_NUMBER("wander", 0, 0, FW_PART_VAST, "Metres that each may stray, half way."),
    {"inside",
     FW_TYPE_BOOLEAN,
     {FW_TYPE_BOOLEAN, .number = 0},
     .help = "Goals fill the field's volume, and not its surface."},
    {"count", FW_TYPE_INTEGER, .min = 1, .max = (double)FW_MAX_PARTICLES,
     .help = "Goals on the field. Default: one for each particle that is alive at `start`."},
    FW_PART_OPTIONAL("radius", 0, "Metres, on arrival. Default: the row's, or no change."),
    FW_PART_OPTIONAL("fill", 0, "Sets that from a field's goals: at 1 the nearest two touch."),
    {"colour", FW_TYPE_COLOUR, .help = "On arrival. Default: the row's, or no change."},
    {0},
};

static fw_spline *read_path(fw_value path, fw_error *error) {
    double(*points)[3] = fw_alloc(path.list.count, sizeof *points, error);
    bool sound = points != NULL;
    for (size_t i = 0; sound && i < path.list.count; i++) {
        const fw_value *item = &path.list.items[i];
        for (int axis = 0; sound && axis < 3; axis++) {
            sound = (item->type == FW_TYPE_VECTOR && fabs(item->vector[axis]) <= FW_PART_VAST) ||
                    fw_fail(error, FW_ERROR_USAGE, "item %zu of path is no point; give {x, y, z}",
                            i + 1);
            points[i][axis] = sound ? item->vector[axis] : 0;
        }
    }
    fw_spline *spline = sound ? fw_spline_create(*points, path.list.count,
                                                 &(fw_spline_params){.smooth = true}, error)
                              : NULL;
    free(points);
    return spline;
}

/** `data` becomes how far the path is from the line between its ends, at even steps along it. */
static bool sample_path(fw_part *part, fw_error *error) {
    fw_value path = fw_part_param(part, "path");
    float(*bends)[4] = fw_arena_alloc(&part->arena, PATH_SAMPLES + 1, sizeof *bends, error);
    part->data = bends;
    fw_spline *spline = bends && path.type ? read_path(path, error) : NULL;
    if (!spline) {
        return bends && !path.type;
    }
    double length = fw_spline_length(spline);
    fw_spline_frame first = fw_spline_at(spline, 0);
    fw_spline_frame last = fw_spline_at(spline, length);
    for (int i = 1; i < PATH_SAMPLES; i++) {
        double share = (double)i / PATH_SAMPLES;
        fw_spline_frame at = fw_spline_at(spline, share * length);
        for (int axis = 0; axis < 3; axis++) {
            bends[i][axis] = (float)(at.position[axis] - (1 - share) * first.position[axis] -
                                     share * last.position[axis]);
        }
    }
    fw_spline_destroy(spline);
    return true;
}

static bool has_no_end(const fw_field *field) {
    fw_box box = fw_field_bounds(field);
    return !fw_box_is_finite(&box);
}

static bool prepare(fw_part *part, fw_error *error) {
    fw_value points = fw_part_param(part, "points");
    fw_value stop = fw_part_param(part, "stop");
    double start = fw_part_param(part, "start").number;
    const char *fault = NULL;
    if (!points.type == !part->field) {
        fault = "it needs one target; give a field or a table of points";
    } else if (part->field && has_no_end(part->field)) {
        fault = "its field has no end; extrude it, or intersect it with a box";
    } else if (points.type && fw_table_rows(points.table) == 0) {
        fault = "its table has no rows; give at least one goal";
    } else if (points.type &&
               (fw_part_param(part, "fill").type || fw_part_param(part, "count").type)) {
        fault = "fill and count are for a field; a table's rows are its goals";
    } else if (start > fw_part_param(part, "time").number) {
        fault = "start is after time; give an earlier one";
    } else if (stop.type && stop.number <= start) {
        fault = "stop is not after start; give a later one";
    }
    part->attributes = fw_trip_attributes;
    return fault ? fw_fail(error, FW_ERROR_USAGE, "%s", fault) : sample_path(part, error);
}

static double stop_of(const fw_use *key) {
    fw_value stop = fw_part_param(key->part, "stop");
    return stop.type ? stop.number : INFINITY;
}

/** Finds the key that has the type in this step. If none has, `found->key` is NULL. */
static bool find_leg(const fw_use *any, fw_leg *found, fw_error *error) {
    fw_type_plan *type = any->type;
    double until = any->step->start + any->step->seconds;
    fw_leg last = {0};
    *found = last;
    for (fw_use *key = type->uses; key < type->uses + type->use_count; key++) {
        if (key->part->kind != any->part->kind) {
            continue;
        }
        fw_value start = fw_part_param(key->part, "start");
        fw_leg leg = {key, NULL, start.type ? start.number : last.end,
                      fw_part_param(key->part, "time").number};
        if (fmin(leg.start, leg.end) < last.end) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: it begins before the key above it has arrived, at %g s; give keys "
                           "in order of time",
                           key->part->label, last.end);
        }
        leg.held_by = last.key && stop_of(last.key) >= leg.start ? last.key : NULL;
        if (leg.start < until - FW_TIME_SLACK || leg.end <= until + FW_TIME_SLACK) {
            *found = until <= stop_of(key) + FW_TIME_SLACK ? leg : (fw_leg){0};
        }
        last = leg;
    }
    return true;
}

static bool set_out(fw_use *use, fw_error *error) {
    fw_leg leg;
    return find_leg(use, &leg, error) && (leg.key != use || fw_plan_trips(&leg, error));
}

static double ease_of(const fw_part *part) {
    int index = 0;
    while (eases[index + 1] && strcmp(eases[index], fw_part_param(part, "ease").text) != 0) {
        index++;
    }
    return index;
}

static bool follow(fw_use *use, fw_error *error) {
    fw_step *step = use->step;
    fw_leg leg;
    if (!find_leg(use, &leg, error)) {
        return false;
    }
    if (leg.key != use) {
        return true;
    }
    if (step->seconds == 0 && !fw_plan_trips(&leg, error)) {
        return false;
    }
    size_t count = use->type->stored->is.count;
    fw_arena arena = {0};
    fw_buffer *offsets =
        fw_buffer_create(step->gpu, &arena, count * FW_PARTICLE_TEXEL, NULL, error);
    fw_buffer *bends = fw_buffer_create(
        step->gpu, &arena, (size_t)(PATH_SAMPLES + 1) * FW_PARTICLE_TEXEL, use->part->data, error);
    bool walls = fw_type_has_colliders(use->type) && step->seconds > 0;
    const fw_binding bindings[] = {
        {"offsets", .buffer = offsets, .texel = FW_TEXEL_RGBA32F},
        {"bends", .buffer = bends, .texel = FW_TEXEL_RGBA32F},
        {"key_number", .value = {use->index + 1}},
        {"key_ease", .value = {ease_of(use->part)}},
        {"key_weight", .value = {fw_part_param(use->next, "weight").number}},
        {"key_damping", .value = {fw_part_param(use->next, "damping").number}},
        {"key_wander", .value = {fw_part_param(use->next, "wander").number}},
        {"is_nudged", .value = {walls}},
        {0},
    };
    const fw_gpu_pass pass = {"particles/follow_key.comp", .bindings = bindings,
                              .invocations = {count}};
    fw_kernel kernel = fw_kernel_start(step, use->type);
    bool followed = offsets && bends && fw_kernel_run(&kernel, &pass, error) &&
                    (!walls || fw_use_nudge(use, offsets, 1, error));
    fw_kernel_clear(&kernel);
    fw_arena_clear(&arena);
    return followed;
}

const fw_part_kind fw_key_kind = {
    {"key", "Particles travel to a target by a time: a table of points, or any field or mesh.",
     params, "force", 0, 1},
    FW_PART_PASSES,
    .prepare = prepare,
    .before = set_out,
    .after = follow,
};
