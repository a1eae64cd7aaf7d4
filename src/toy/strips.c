#include "toy/strips.h"

#include <math.h>

enum {
    DRAWS_BETWEEN_TIMINGS = 30
};

typedef struct pace {
    double first_pixels;
    /** For a card it is far below the driver's patience, as a strip of ground may follow one of
     *  sky. A software rasteriser is never reset, and only has to report its progress. */
    double seconds;
    int row_multiple; /**< Less would leave part of the driver's tiles idle. */
} pace;

static const pace card_pace = {1 << 14, 0.04, 8};
static const pace software_pace = {1 << 20, 1, 64};

static int rows_of(double pixels, const fw_gpu_crop *strip, int end, const pace *goal) {
    double rows = fmax(floor(pixels / strip->width / goal->row_multiple), 1) * goal->row_multiple;
    return (int)fmin(rows, end - strip->y);
}

bool fw_strips_draw(fw_strips *strips, fw_gpu *gpu, fw_gpu_pass pass, const fw_progress *progress,
                    const double span[2], fw_error *error) {
    const pace *goal = fw_gpu_describe(gpu)->software ? &software_pace : &card_pace;
    strips->pixels = strips->pixels > 0 ? strips->pixels : goal->first_pixels;
    bool timed = strips->draws_until_timed == 0;
    if (timed) {
        fw_gpu_wait(gpu);
    }
    double affordable = INFINITY;
    int count = 0;
    fw_gpu_crop strip = *pass.crop;
    pass.crop = &strip;
    int start = strip.y;
    int end = start + strip.height;
    for (; strip.y < end; strip.y += strip.height, count++) {
        strip.height = rows_of(strips->pixels, &strip, end, goal);
        double began = timed ? fw_seconds_now().wall : 0;
        if (!fw_gpu_run(gpu, &pass, error)) {
            return false;
        }
        if (timed) {
            fw_gpu_wait(gpu);
            double seconds = fw_seconds_now().wall - began;
            double pixels = (double)strip.height * strip.width;
            // A quick strip's time is mostly the cost of any draw, and tells nothing of its pixels.
            if (seconds > goal->seconds / 8) {
                affordable = fmin(affordable, pixels * goal->seconds / seconds);
            }
            strips->pixels = fmin(fmax(strips->pixels, 4 * pixels), affordable);
        } else if (strip.height < pass.height) {
            fw_gpu_flush(gpu);
        }
        double done = (double)(strip.y + strip.height - start) / (end - start);
        if (!fw_progress_report(progress, span[0] + done * (span[1] - span[0]), error)) {
            return false;
        }
    }
    // Waiting costs a slow pass nothing, so that is timed at every draw.
    strips->draws_until_timed = count > 1 ? 0
                                : timed   ? DRAWS_BETWEEN_TIMINGS
                                          : strips->draws_until_timed - 1;
    return true;
}
