/** Where a user's function has its surface, and how far it overstates distance.
 *
 *  Seeds at every scale walk to the surface by Newton's steps. Those from afar end on what sticks
 * out furthest, however small it is, which a grid would miss. More seeds around what they find
 * refine that. A seed's value over its distance to the nearest point found is how much it
 * overstates. */
#include "field/nodes/glsl.h"

#include "base/error.h"
#include "base/vector.h"
#include "data/mesh_measure.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 2048,
    TAPS = 4,
    STEPS = 14,
    REFINEMENTS = 3,
    LEAST_OCTAVE = -8, /**< Seeds start from 2^-8 to 2^17 metres out. */
    OCTAVES = 25,
};

/** A field that has surface or inside beyond this has no end. */
#define ENDLESS_METRES 30000.0
/** Surface beyond this shows what an endless field is like away from its subject. */
#define FAR_METRES 300.0
#define MARGIN 0.04
/** Differences in floats make an exact distance seem this steep. */
#define SLOPE_NOISE 1.05
#define SLOPE_SAFETY 1.25

typedef struct seed {
    fw_vec start, at;
    double start_value, scale;
    double slope; /**< Where it is now. */
    bool arrived, lost;
} seed;

typedef struct survey {
    const fw_field *field;
    fw_gpu *gpu;
    seed seeds[SEEDS];
    float taps[SEEDS * TAPS][4];
    double measures[SEEDS];
} survey;

/** Evenly through the cube from -1 to 1, by the powers of the root of x^4 = x + 1. */
static fw_vec spread(size_t index) {
    static const double strides[3] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    fw_vec point;
    for (int axis = 0; axis < 3; axis++) {
        point.at[axis] = 2 * fmod(0.5 + strides[axis] * (double)(index + 1), 1) - 1;
    }
    return point;
}

static void sow_everywhere(survey *work) {
    for (size_t i = 0; i < SEEDS; i++) {
        double scale = exp2(LEAST_OCTAVE + OCTAVES * (double)i / SEEDS);
        work->seeds[i] = (seed){fw_vec_scale(spread(i), scale), .scale = scale};
    }
}

static void sow_in(survey *work, const fw_box *box) {
    fw_hull hull = fw_hull_of_box(*box);
    for (size_t i = 0; i < SEEDS; i++) {
        fw_vec point = spread(i);
        for (int axis = 0; axis < 3; axis++) {
            point.at[axis] =
                hull.centre[axis] + point.at[axis] * (box->max[axis] - hull.centre[axis]);
        }
        work->seeds[i] = (seed){point, .scale = 0.5 * hull.radius};
    }
}

static void advance(seed *each, float (*taps)[4], bool first) {
    double value = taps[0][3];
    fw_vec gradient;
    for (int axis = 0; axis < 3; axis++) {
        gradient.at[axis] = (taps[axis + 1][3] - value) / (taps[axis + 1][axis] - taps[0][axis]);
    }
    each->start_value = first ? value : each->start_value;
    each->slope = fw_vec_length(gradient);
    each->lost = !(fabs(value) < 1e29 && each->slope > 0 && each->slope < 1e20);
    if (each->lost) {
        return;
    }
    double out = fw_vec_length(each->at);
    double distance = fabs(value) / each->slope;
    double step = fmin(distance, fmax(out, each->scale));
    each->arrived = distance < 2e-4 * fmin(each->scale, out) + 2e-6 * out + 1e-9;
    each->at = fw_vec_sub(each->at, fw_vec_scale(gradient, copysign(step, value) / each->slope));
}

static bool walk(survey *work, fw_error *error) {
    for (int step = 0; step < STEPS; step++) {
        size_t count = 0;
        for (seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
            each->at = step == 0 ? each->start : each->at;
            double out = fw_vec_length(each->at);
            double span = fmax(1e-3 * fmin(each->scale, out), 2e-5 * out) + 1e-12;
            for (int tap = 0; tap < TAPS && !each->arrived && !each->lost; tap++, count++) {
                for (int axis = 0; axis < 3; axis++) {
                    work->taps[count][axis] =
                        (float)(each->at.at[axis] + (tap == axis + 1 ? span : 0));
                }
            }
        }
        if (count > 0 && !fw_glsl_evaluate(work->field, work->gpu, work->taps, count, error)) {
            return false;
        }
        float(*taps)[4] = work->taps;
        for (seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
            if (!each->arrived && !each->lost) {
                advance(each, taps, step == 0);
                taps += TAPS;
            }
        }
    }
    return true;
}

static const fw_box nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void take_in(fw_box *box, fw_vec point) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = fmin(box->min[axis], point.at[axis]);
        box->max[axis] = fmax(box->max[axis], point.at[axis]);
    }
}

static bool holds(const fw_box *box, fw_vec point) {
    bool within = true;
    for (int axis = 0; axis < 3; axis++) {
        within &= point.at[axis] >= box->min[axis] && point.at[axis] <= box->max[axis];
    }
    return within;
}

static void take_in_finds(const survey *work, fw_box *box) {
    for (const seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
        if (each->arrived) {
            take_in(box, each->at);
        }
        if (each->start_value < 0) {
            take_in(box, each->start);
        }
    }
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *numbers, size_t count, double share) {
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return count ? numbers[(size_t)(share * (double)(count - 1))] : 0;
}

/** What stands out from the far surface, as things on a floor do. Failing that, a few of its
 *  periods, or of its heights, around the origin. */
static fw_box subject_of_endless(survey *work) {
    fw_box far = nothing;
    size_t count = 0;
    for (const seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
        double out = fw_vec_length(each->at);
        if (each->arrived && out > FAR_METRES && out < 20 * FAR_METRES) {
            take_in(&far, each->at);
            work->measures[count++] = fw_vec_length(fw_vec_sub(each->at, each->start));
        }
    }
    double thickness = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        thickness = fmin(thickness, far.max[axis] - far.min[axis]);
    }
    double half = thickness < FAR_METRES ? 2 * thickness : 8 * quantile(work->measures, count, 0.5);
    half = half > 0.02 && half < FAR_METRES ? half : 2;
    fw_box usual = fw_box_grow(&far, 0.25 * fmax(thickness, 0) + 0.02);
    fw_box subject = nothing;
    for (const seed *each = work->seeds; count > 0 && each < work->seeds + SEEDS; each++) {
        if (each->arrived && fw_vec_length(each->at) < FAR_METRES && !holds(&usual, each->at)) {
            take_in(&subject, each->at);
        }
    }
    if (fw_box_longest_side(&subject) > 0.02) {
        return fw_box_grow(&subject, 0.1 * fw_box_longest_side(&subject));
    }
    subject = fw_box_around_origin(half, half, half);
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        if (far.max[axis] - far.min[axis] < FAR_METRES) {
            subject.min[axis] = far.min[axis] - 0.1 * half;
            subject.max[axis] = far.max[axis] + 0.1 * half;
        }
    }
    return subject;
}

static bool find_box(survey *work, fw_box *box, bool *endless, fw_error *error) {
    sow_everywhere(work);
    *box = nothing;
    if (!walk(work, error)) {
        return false;
    }
    take_in_finds(work, box);
    fw_box limit = fw_box_around_origin(ENDLESS_METRES, ENDLESS_METRES, ENDLESS_METRES);
    if (box->min[0] > box->max[0]) {
        return true;
    }
    *endless = !holds(&limit, fw_vec_of(box->min)) || !holds(&limit, fw_vec_of(box->max));
    if (*endless) {
        *box = subject_of_endless(work);
        return true;
    }
    double size = 0;
    for (int round = 0; round < REFINEMENTS && fw_box_longest_side(box) > 1.05 * size; round++) {
        size = fw_box_longest_side(box);
        fw_box around = fw_box_grow(box, 0.25 * size);
        sow_in(work, &around);
        if (!walk(work, error)) {
            return false;
        }
        take_in_finds(work, box);
    }
    *box = fw_box_grow(box, fmax(MARGIN * fw_box_longest_side(box), 1e-6));
    return true;
}

static double to_nearest_find(const survey *work, fw_vec point) {
    double least = INFINITY;
    for (const seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
        fw_vec apart = fw_vec_sub(each->at, point);
        double square = fw_vec_dot(apart, apart);
        least = each->arrived && square < least ? square : least;
    }
    return sqrt(least);
}

/** A few slopes are those of jumps, which no step would be short enough for. */
static double find_slope(survey *work, const fw_box *box) {
    size_t count = 0;
    for (const seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
        double distance = each->start_value > 0 && each->start_value < 1e29
                              ? to_nearest_find(work, each->start)
                              : 0;
        if (distance > 2e-3 * fw_box_longest_side(box)) {
            work->measures[count++] = each->start_value / distance;
        }
    }
    double overstated = quantile(work->measures, count, 0.997);
    count = 0;
    for (const seed *each = work->seeds; each < work->seeds + SEEDS; each++) {
        if (each->arrived) {
            work->measures[count++] = each->slope;
        }
    }
    double slope =
        fmax(overstated, fmin(quantile(work->measures, count, 0.98), 4 * fmax(overstated, 1)));
    return slope < SLOPE_NOISE ? 1 : fmin(SLOPE_SAFETY * slope, 1e6);
}

static bool run(survey *work, fw_field *field, fw_glsl_edge edge, const fw_notes *notes,
                fw_error *error) {
    const fw_glsl_place *place = field->data;
    fw_box box = field->subject;
    bool endless = place->has_bounds && edge == FW_GLSL_NEVER_CUT;
    if (!place->has_bounds && !find_box(work, &box, &endless, error)) {
        return false;
    }
    if (box.min[0] > box.max[0]) {
        fw_note(notes, "%s: a search found no surface; if it has one, give its bounds",
                fw_shader_field_name(place->origin));
        box = field->subject;
    }
    double lipschitz = fw_field_param(field, "lipschitz").number;
    if (!place->has_lipschitz) {
        sow_in(work, &box);
        if (!walk(work, error)) {
            return false;
        }
        lipschitz = find_slope(work, &box);
    }
    fw_glsl_fit(field, box, endless, !endless && (place->has_bounds || edge == FW_GLSL_CUT),
                lipschitz);
    return true;
}

bool fw_glsl_survey(fw_field *field, fw_gpu *gpu, fw_glsl_edge edge, const fw_notes *notes,
                    fw_error *error) {
    survey *work = fw_alloc(1, sizeof *work, error);
    if (!work) {
        return false;
    }
    work->field = field;
    work->gpu = gpu;
    bool done = run(work, field, edge, notes, error);
    free(work);
    return done;
}
