/** A mask or a signed texture, as a 2D shape. Either is reduced to its contour and measured afresh,
 *  since a texture may be clamped or cropped. The shader's spline then keeps normals smooth, and
 * its slope near 1: a bilinear one reaches 1.41 at corners. */
#include "field/nodes/shape.h"

#include "base/error.h"
#include "compute/edge_distance.h"
#include "data/image.h"
#include "fieldwork/io.h"

#include <math.h>

enum {
    FILE_PATH,
    SIZE,
    CENTER,
    CHANNEL,
    THRESHOLD,
    INVERT,
};

enum {
    /** A larger image is sampled every few texels. */
    MAX_CELLS = 2048,
    /** The grid reaches this many cells past the image, and this part of its longer side. */
    MARGIN_CELLS = 6,
    MARGIN_PART = 8,
    /** The spline at a point reads samples up to 1.5 cells away. */
    SPLINE_REACH = 2,
};

static const fw_param params[] = {
    [FILE_PATH] = {"file", FW_TYPE_PATH, .required = true,
                   .help = "A mask, or a texture from bake --mode signed."},
    [SIZE] = FW_LENGTH_PARAM("size", 1, "The length of the image's longer side."),
    [CENTER] = FW_POINT_PARAM("center", "Where the middle of the image lies."),
    [CHANNEL] = {"channel",
                 FW_TYPE_CHOICE,
                 {FW_TYPE_CHOICE, .text = "auto"},
                 .choices = fw_channel_names,
                 .help = "The channel of a mask that holds the shape."},
    [THRESHOLD] =
        {"threshold", FW_TYPE_NUMBER, .min = -1e30, .max = 1e30,
         .help = "A mask is inside above this, and a texture below. Default: 0.5, or 0 texels."},
    [INVERT] = {"invert",
                FW_TYPE_BOOLEAN,
                {FW_TYPE_BOOLEAN, .number = 0},
                .help = "Swap inside and outside, within the image."},
    {0},
};

/** Distances in cells, with the image's middle in the middle. */
typedef struct distance_grid {
    fw_image *cells;
    double metres; /**< In a cell. */
    /** The shape lies between these, in cells from the top left one. */
    double low[2], high[2];
    double deepest;
} distance_grid;

static void release_image(void *image) {
    fw_image_destroy(image);
}

static fw_channel channel_of(const fw_value *values) {
    fw_channel channel = FW_CHANNEL_AUTO;
    while (strcmp(fw_channel_names[channel], values[CHANNEL].text) != 0) {
        channel++;
    }
    return channel;
}

/** A sharpened or resized mask overshoots zero only a little. */
static bool looks_like_distances(const fw_image *mask) {
    int found = 0;
    for (size_t i = 0; i < fw_image_pixel_count(mask); i++) {
        found |= mask->pixels[i] <= -0.5F;
    }
    return found;
}

static fw_image *read_image(const fw_value *values, fw_mask_rule *rule, const fw_notes *notes,
                            fw_error *error) {
    const char *path = values[FILE_PATH].text;
    const fw_threshold threshold = {values[THRESHOLD].type != FW_TYPE_NONE,
                                    values[THRESHOLD].number};
    bool invert = values[INVERT].number != 0;
    fw_image *baked;
    if (!fw_signed_read(path, &baked, error)) {
        return NULL;
    }
    if (baked) {
        *rule = (fw_mask_rule){threshold.given ? (float)threshold.value : 0, !invert,
                               .greys = FW_GREYS_DISTANCES};
        return baked;
    }
    *rule = (fw_mask_rule){fw_mask_threshold(threshold), invert, .greys = FW_GREYS_AREAS};
    const fw_mask_read_params how = {channel_of(values), threshold, notes ? *notes : (fw_notes){0}};
    fw_image *mask = fw_mask_read(path, &how, NULL, error);
    if (mask && !threshold.given && looks_like_distances(mask)) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: it has negative values, as a signed texture does, but no sidecar; put "
                     "that beside it, or set threshold = 0 and invert = true",
                     path);
        fw_image_destroy(mask);
        return NULL;
    }
    return mask;
}

/** Every `step` texels, about the same middle, in units of that step. */
static fw_image *thin_out(const fw_image *fine, int step, fw_error *error) {
    fw_image *coarse = fw_image_create(fine->width / step, fine->height / step, 1, error);
    for (int y = 0; coarse && y < coarse->height; y++) {
        // Twice the place, since it may lie between two texels.
        int down = fine->height - 1 + (2 * y + 1 - coarse->height) * step;
        for (int x = 0; x < coarse->width; x++) {
            int across = fine->width - 1 + (2 * x + 1 - coarse->width) * step;
            float sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += *fw_image_at(fine, (across + i % 2) / 2, (down + i / 2) / 2);
            }
            *fw_image_at(coarse, x, y) = sum / (float)(4 * step);
        }
    }
    return coarse;
}

static bool find_shape(distance_grid *grid, fw_error *error) {
    grid->low[0] = grid->low[1] = INFINITY;
    for (int y = 0; y < grid->cells->height; y++) {
        for (int x = 0; x < grid->cells->width; x++) {
            float value = *fw_image_at(grid->cells, x, y);
            // Every point of the edge is within a cell of such a sample.
            for (int axis = 0; value < 1 && axis < 2; axis++) {
                grid->low[axis] = fmin(grid->low[axis], (axis ? y : x) - 1);
                grid->high[axis] = fmax(grid->high[axis], (axis ? y : x) + 1);
            }
            grid->deepest = FW_MAX(grid->deepest, -value);
        }
    }
    return grid->deepest > 0 ||
           fw_fail(error, FW_ERROR_INPUT, "its shape is too fine for an image so large; crop it");
}

static bool measure(const fw_value *values, const fw_image *image, fw_mask_rule rule,
                    distance_grid *grid, fw_arena *scratch, const fw_notes *notes,
                    fw_error *error) {
    int longer = FW_MAX(image->width, image->height);
    int step = (longer + MAX_CELLS - 1) / MAX_CELLS;
    int margin = MARGIN_CELLS * step + FW_MIN(longer / MARGIN_PART, MAX_CELLS);
    fw_contour contour;
    if (!fw_image_check_size(image->width + 2 * margin, image->height + 2 * margin, error) ||
        !fw_contour_find(&contour, image, rule, margin, scratch, error)) {
        return false;
    }
    if (contour.inside_count == 0) {
        char why[FW_CONTOUR_REASON_SIZE];
        fw_contour_explain_no_edge(&contour, why);
        return fw_fail(error, FW_ERROR_INPUT, "none of it is inside: %s", why);
    }
    if (values[INVERT].number == 0 && fw_contour_is_background(&contour)) {
        fw_note(notes,
                "%s: its background is what counts as inside; if the figure on it is the "
                "shape, set invert",
                values[FILE_PATH].text);
    }
    grid->cells = fw_arena_own(
        scratch, fw_edge_distance(NULL, &contour, &(fw_edge_distance_params){0}, error),
        release_image, error);
    if (grid->cells && step > 1) {
        grid->cells =
            fw_arena_own(scratch, thin_out(grid->cells, step, error), release_image, error);
    }
    grid->metres = values[SIZE].number * step / longer;
    return grid->cells && find_shape(grid, error);
}

/** The spline's gradient is a biquadratic in each cell, so its Bezier points bound it. Those of
 *  neighbouring cells coincide, which leaves four for each. */
static float greatest_slope(const fw_image *cells) {
    float most = 1;
    for (int y = 1; y + 1 < cells->height; y++) {
        const float *up = fw_image_at(cells, 0, y - 1);
        const float *row = fw_image_at(cells, 0, y);
        const float *down = fw_image_at(cells, 0, y + 1);
        for (int x = 1; x + 1 < cells->width; x++) {
            float across = (row[x + 1] - row[x - 1]) / 2;
            float along = (down[x] - up[x]) / 2;
            float right = row[x + 1] - row[x];
            float below = down[x] - row[x];
            const float gradients[4][2] = {
                {across, along},
                {right, (along + (down[x + 1] - up[x + 1]) / 2) / 2},
                {(across + (down[x + 1] - down[x - 1]) / 2) / 2, below},
                {(right + down[x + 1] - down[x]) / 2, (below + down[x + 1] - row[x + 1]) / 2}};
            for (int i = 0; i < 4; i++) {
                float square =
                    gradients[i][0] * gradients[i][0] + gradients[i][1] * gradients[i][1];
                most = FW_MAX(square, most);
            }
        }
    }
    return sqrtf(most);
}

static bool fill_list(fw_field *field, const fw_image *cells, fw_error *error) {
    field->call.list_length = (size_t)((cells->width + 1) / 2) * (size_t)cells->height;
    float(*item)[4] = fw_arena_alloc(&field->arena, field->call.list_length, sizeof *item, error);
    field->call.list = item;
    for (int y = 0; item && y < cells->height; y++) {
        for (int x = 0; x < cells->width; x += 2, item++) {
            memcpy(item, fw_image_at(cells, x, y),
                   (size_t)FW_MIN(cells->width - x, 4) * sizeof(float));
        }
    }
    return field->call.list != NULL;
}

static void place(fw_field *field, const distance_grid *grid) {
    const double sides[] = {grid->cells->width, grid->cells->height};
    double slope = greatest_slope(grid->cells);
    float(*numbers)[4] = field->call.numbers;
    numbers[0][2] = (float)(1 / grid->metres);
    numbers[0][3] = (float)(grid->metres / slope);
    fw_box box = fw_box_everywhere();
    for (int axis = 0; axis < 2; axis++) {
        numbers[0][axis] = (float)sides[axis];
        numbers[1][axis] = (float)fmax(grid->low[axis] - 1 - SPLINE_REACH, 0);
        numbers[1][axis + 2] = (float)fmax(sides[axis] - 2 - grid->high[axis] - SPLINE_REACH, 0);
        double middle = (sides[axis] - 1) / 2;
        box.min[axis] =
            (axis ? middle - grid->high[axis] : grid->low[axis] - middle) * grid->metres;
        box.max[axis] =
            (axis ? middle - grid->low[axis] : grid->high[axis] - middle) * grid->metres;
    }
    const double *centre = field->values[CENTER].vector;
    double feature_size = grid->deepest * grid->metres;
    fw_shape_place(field, (const double[3]){centre[0], centre[1], 0}, box, INFINITY, feature_size);
    box.min[2] = -feature_size;
    box.max[2] = feature_size;
    fw_shape_show(field, box);
    field->flat = true;
    field->hull.growth = slope;
    field->hull.sink = 2 * SPLINE_REACH * grid->metres;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    fw_arena scratch = {0};
    fw_mask_rule rule = {0};
    distance_grid grid = {0};
    const fw_image *image = fw_arena_own(&scratch, read_image(field->values, &rule, notes, error),
                                         release_image, error);
    bool ready = image && measure(field->values, image, rule, &grid, &scratch, notes, error) &&
                 fill_list(field, grid.cells, error);
    if (ready) {
        place(field, &grid);
    } else if (image) {
        fw_error_prefix(error, "%s: ", field->values[FILE_PATH].text);
    }
    fw_arena_clear(&scratch);
    return ready;
}

const fw_node fw_image_node = {
    .info = {"image", "The shape in a mask or a signed texture, upright in the xy plane.", params,
             "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/image.glsl",
    .vectors = 4,
    .prepare = prepare,
};
