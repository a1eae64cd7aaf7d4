#include "compute/outline_trace.h"

#include "base/error.h"
#include "compute/contour.h"

/** In texels. Any less would follow the steps of an 8-bit edge. */
#define TOLERANCE 0.15

/** Anticlockwise as the image is seen, where rows go down. */
static const int ways[4][2] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};

enum {
    LEFT = 2
};

/** Walks the pairs of an inside texel and the outside one that lies a `way` from it. `met` marks
 *  the texels whose left side has been walked. */
static bool trace_ring(fw_outline *outline, const fw_contour *contour, int start_x, int start_y,
                       uint8_t *met, fw_error *error) {
    size_t first = outline->count;
    int x = start_x;
    int y = start_y;
    int way = LEFT;
    do {
        const int *out = ways[way];
        const int *ahead = ways[(way + 1) % 4];
        met[(size_t)y * (size_t)contour->mask->width + (size_t)x] |= way == LEFT;
        int axis = way % 2;
        const int low[] = {x + FW_MIN(out[0], 0), y + FW_MIN(out[1], 0)};
        double at[] = {low[0], low[1]};
        at[axis] += fw_contour_crossing(contour, low[0], low[1], axis);
        if (!fw_outline_add(outline, at[0], -at[1], outline->count == first, error)) {
            return false;
        }
        if (fw_contour_row(contour, y + ahead[1] + out[1])[x + ahead[0] + out[0]]) {
            x += ahead[0] + out[0];
            y += ahead[1] + out[1];
            way = (way + 3) % 4;
        } else if (fw_contour_row(contour, y + ahead[1])[x + ahead[0]]) {
            x += ahead[0];
            y += ahead[1];
        } else {
            way = (way + 1) % 4;
        }
    } while (x != start_x || y != start_y || way != LEFT);
    fw_outline_simplify(outline, first, TOLERANCE);
    return outline->count <= FW_MAX_OUTLINE_POINTS ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its outline has over %zu points; simplify it, or use image",
                   FW_MAX_OUTLINE_POINTS);
}

bool fw_outline_trace(fw_outline *outline, const fw_image *coverage, fw_error *error) {
    fw_arena scratch = {0};
    fw_contour contour;
    size_t width = (size_t)coverage->width;
    uint8_t *met = fw_arena_alloc(&scratch, width, (size_t)coverage->height, error);
    bool going =
        met && fw_contour_find(&contour, coverage, (fw_mask_rule){0.5F, .greys = FW_GREYS_AREAS}, 0,
                               &scratch, error);
    for (int y = 1; going && y < coverage->height; y++) {
        const uint8_t *inside = fw_contour_row(&contour, y);
        for (int x = 1; going && x < coverage->width; x++) {
            if (inside[x] && !inside[x - 1] && !met[(size_t)y * width + (size_t)x]) {
                going = trace_ring(outline, &contour, x, y, met, error);
            }
        }
    }
    fw_arena_clear(&scratch);
    return going;
}
