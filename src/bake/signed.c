/** The signed bake: pads a mask, measures it at its own size, and samples that at the output's. */
#include "fieldwork/bake.h"

#include "base/error.h"
#include "compute/edge_distance.h"
#include "data/image.h"

#include <float.h>
#include <math.h>

/** Where the output's texels lie on the mask. */
typedef struct layout {
    int size[2];
    double step[2]; /**< The mask's texels in one of the output's. */
    int margin;     /**< Of the mask, in its own texels. */
    bool resized;
} layout;

static bool check_params(const fw_image *mask, const fw_signed_params *params, fw_error *error) {
    if (mask->channels != 1) {
        return fw_fail(error, FW_ERROR_USAGE, "a mask cannot have %d channels; give one",
                       mask->channels);
    }
    return fw_signed_check(params, error);
}

bool fw_signed_check(const fw_signed_params *params, fw_error *error) {
    params = params ? params : &(const fw_signed_params){0};
    if (params->threshold.given && !(fabs(params->threshold.value) <= FLT_MAX)) {
        return fw_fail(error, FW_ERROR_USAGE, "the threshold is %g; give one that a float holds",
                       params->threshold.value);
    }
    if (params->range != 0 &&
        !(params->range >= FW_MIN_SIGNED_RANGE && params->range <= FW_MAX_IMAGE_SIDE)) {
        return fw_fail(error, FW_ERROR_USAGE, "the range is %g; give one from %g to %d texels",
                       params->range, FW_MIN_SIGNED_RANGE, FW_MAX_IMAGE_SIDE);
    }
    if (FW_MIN(params->size, params->padding) < 0 ||
        FW_MAX(params->size, params->padding) > FW_MAX_IMAGE_SIDE) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "the size is %d and the padding %d; give each from 0 to %d", params->size,
                       params->padding, FW_MAX_IMAGE_SIDE);
    }
    if (params->size && params->size <= 2 * params->padding) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "a padding of %d on each side leaves nothing of a size of %d; give less "
                       "padding, or a larger size",
                       params->padding, params->size);
    }
    return !(params->wrap && params->padding) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "an image that tiles has no margin; leave out the padding or the wrap");
}

static bool lay_out(const fw_image *mask, const fw_signed_params *params, layout *plan,
                    fw_error *error) {
    const int sides[] = {mask->width, mask->height};
    int longer = FW_MAX(sides[0], sides[1]);
    int inner = params->size ? params->size - 2 * params->padding : longer;
    double step = (double)longer / inner;
    plan->resized = inner != longer;
    for (int axis = 0; axis < 2; axis++) {
        int texels = (int)FW_MAX(lround(sides[axis] / step), 1);
        plan->size[axis] = texels + 2 * params->padding;
        // Texels stay square, unless they have to fill a tile.
        plan->step[axis] = params->wrap ? (double)sides[axis] / texels : step;
    }
    // Rounding the shorter side can reach half a texel further.
    int64_t margin = plan->resized && params->padding
                         ? (int64_t)ceil((params->padding + 0.5) * step)
                         : params->padding;
    if (!fw_image_check_size(sides[0] + 2 * margin, sides[1] + 2 * margin, error)) {
        fw_error_prefix(error, "with its padding, ");
        return false;
    }
    plan->margin = (int)margin;
    return fw_image_check_size(plan->size[0], plan->size[1], error);
}

/** Interpolates between centres, and beyond the outermost either tiles or stays level. */
static double sample(const fw_image *field, const double at[2], bool wrap) {
    const int sides[] = {field->width, field->height};
    int low[2];
    int high[2];
    double share[2];
    for (int axis = 0; axis < 2; axis++) {
        double place = wrap ? at[axis] + sides[axis] : fmin(fmax(at[axis], 0), sides[axis] - 1);
        share[axis] = place - floor(place);
        low[axis] = (int)place % sides[axis];
        high[axis] = (low[axis] + 1) % sides[axis];
    }
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const float *row = fw_image_at(field, 0, i ? high[1] : low[1]);
        rows[i] = row[low[0]] + share[0] * ((double)row[high[0]] - row[low[0]]);
    }
    return rows[0] + share[1] * (rows[1] - rows[0]);
}

static fw_image *resample(const fw_image *field, const layout *plan, bool wrap, fw_error *error) {
    fw_image *output = fw_image_create(plan->size[0], plan->size[1], 1, error);
    double texel = plan->step[field->height > field->width];
    for (int y = 0; output && y < output->height; y++) {
        for (int x = 0; x < output->width; x++) {
            const double at[] = {
                (field->width - 1) / 2.0 + (x - (output->width - 1) / 2.0) * plan->step[0],
                (field->height - 1) / 2.0 + (y - (output->height - 1) / 2.0) * plan->step[1]};
            *fw_image_at(output, x, y) = (float)(sample(field, at, wrap) / texel);
        }
    }
    return output;
}

static fw_image *fill_edgeless(const fw_contour *contour, const layout *plan,
                               const fw_signed_params *params, fw_error *error) {
    fw_image *output = fw_image_create(plan->size[0], plan->size[1], 1, error);
    double far = fmax(plan->size[0] + plan->size[1],
                      params->range != 0 ? params->range : FW_DEFAULT_SIGNED_RANGE);
    float value = (float)(contour->inside_count ? -far : far);
    for (size_t i = 0; output && i < fw_image_pixel_count(output); i++) {
        output->pixels[i] = value;
    }
    char why[FW_CONTOUR_REASON_SIZE];
    fw_contour_explain_no_edge(contour, why);
    fw_note(&params->notes, "it has no edge, so every texel holds %g: %s", value, why);
    return output;
}

static fw_image *measure(fw_gpu *gpu, const fw_image *mask, const fw_signed_params *params,
                         fw_arena *arena, fw_error *error) {
    layout plan;
    if (!lay_out(mask, params, &plan, error)) {
        return NULL;
    }
    const fw_mask_rule rule = {fw_mask_threshold(params->threshold), params->invert, params->wrap,
                               FW_GREYS_IF_ANY};
    fw_contour contour;
    if (!fw_contour_find(&contour, mask, rule, plan.margin, arena, error)) {
        return NULL;
    }
    size_t count = fw_image_pixel_count(contour.mask);
    fw_stats_add_count(params->stats, "texels", (double)count);
    if (contour.inside_count == 0 || contour.inside_count == count) {
        return fill_edgeless(&contour, &plan, params, error);
    }
    if (!params->invert && !params->wrap && fw_contour_is_background(&contour)) {
        fw_note(&params->notes, "its background is what counts as inside; if the figure on it is "
                                "the shape, add --invert");
    }
    fw_image *field = fw_edge_distance(
        gpu, &contour, &(fw_edge_distance_params){.progress = params->progress}, error);
    if (!field || !plan.resized) {
        return field;
    }
    fw_image *output = resample(field, &plan, params->wrap, error);
    fw_image_destroy(field);
    return output;
}

bool fw_signed_check_mask(const fw_image *mask, const fw_signed_params *params, fw_error *error) {
    params = params ? params : &(const fw_signed_params){0};
    layout plan;
    return check_params(mask, params, error) && lay_out(mask, params, &plan, error);
}

fw_image *fw_bake_signed(fw_gpu *gpu, const fw_image *mask, const fw_signed_params *params,
                         fw_error *error) {
    params = params ? params : &(const fw_signed_params){0};
    fw_seconds start = fw_seconds_now();
    fw_arena arena = {0};
    fw_image *baked =
        check_params(mask, params, error) ? measure(gpu, mask, params, &arena, error) : NULL;
    fw_arena_clear(&arena);
    fw_stats_add_stage(params->stats, "signed", start);
    return baked;
}
