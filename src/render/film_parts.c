#include "render/film_parts.h"

#include "base/error.h"
#include "data/image.h"
#include "render/look.h"

enum {
    /** A band also renders a margin above and below, which a thinner one would not repay. */
    LEAST_PART_ROWS = 8,
    PART_FLOATS = 8 << 20,
};

/** A picture's layout, in the order that its plan has it. */
// clang-format off
enum { WIDTH, HEIGHT, PART_ROWS, WRITER_ROWS, RAW, FLOATS, ALPHA, DITHER, PNG_BITS, TONE_MAP, PASSES, MEMBERS };
// clang-format on

static int choose_part_rows(const fw_ledger *ledger, const fw_band_source *source, int channels) {
    int parts = fw_ledger_wanted_parts(ledger);
    int rows = FW_MIN((source->height + parts - 1) / parts, PART_FLOATS / source->width / channels);
    return FW_MAX((rows + LEAST_PART_ROWS - 1) / LEAST_PART_ROWS, 1) * LEAST_PART_ROWS;
}

static bool plan_picture(fw_ledger *ledger, const fw_print *print, const fw_band_source *source,
                         int part_rows, int writer_rows, fw_error *error) {
    const double members[MEMBERS] = {[WIDTH] = source->width,
                                     [HEIGHT] = source->height,
                                     [PART_ROWS] = part_rows,
                                     [WRITER_ROWS] = FW_MIN(writer_rows, source->height),
                                     [RAW] = print->raw,
                                     [FLOATS] = print->floats,
                                     [ALPHA] = print->alpha,
                                     [DITHER] = print->dither,
                                     [PNG_BITS] = print->png_bits,
                                     [TONE_MAP] = fw_look_tone_map(&print->look),
                                     [PASSES] = (double)print->count};
    double passes[FW_PASS_COUNT];
    for (size_t i = 0; i < print->count; i++) {
        passes[i] = print->passes[i];
    }
    fw_text layout = {0};
    fw_record_put_numbers(&layout, "picture", members, MEMBERS);
    fw_record_put_numbers(&layout, "passes", passes, print->count);
    fw_record_put_numbers(&layout, "exposure", &print->look.exposure, 1);
    const fw_plan plan = {"picture", "####.part", .inside = true,
                          .count = (size_t)((source->height + part_rows - 1) / part_rows)};
    return fw_ledger_plan(ledger, &plan, &layout, NULL, error);
}

static bool write_part(fw_ledger *ledger, const fw_print *print, int width, fw_error *error) {
    fw_byte_run spans[FW_PASS_COUNT];
    for (size_t i = 0; i < print->count; i++) {
        const fw_image *image = print->images[i];
        if (image->width != width) {
            return fw_fail(error, FW_ERROR_USAGE, "a band is %d wide; give each the picture's %d",
                           image->width, width);
        }
        spans[i] = (fw_byte_run){image->pixels, fw_image_pixel_count(image) *
                                                    (size_t)image->channels * sizeof(float)};
    }
    return fw_ledger_write(ledger, spans, print->count, error);
}

bool fw_picture_make_parts(fw_ledger *ledger, fw_print *print, const fw_band_source *source,
                           int writer_rows, fw_error *error) {
    int rows = choose_part_rows(ledger, source, fw_print_channels(print));
    bool going = plan_picture(ledger, print, source, rows, writer_rows, error);
    size_t count = ledger->plan.count;
    size_t step = (size_t)FW_MAX(ledger->params.shards, 1);
    for (size_t i = (size_t)ledger->params.shard; going && i < count; i += step) {
        char path[PATH_MAX];
        const double span[2] = {(double)i / (double)count,
                                (double)FW_MIN(i + step, count) / (double)count};
        going =
            fw_ledger_path(ledger, i, path, error) &&
            (fw_ledger_begin(ledger, path, NULL) ||
             (fw_print_fill(print, source, (fw_band){(int)i * rows, .rows = rows}, span, error) &&
              write_part(ledger, print, source->width, error)));
    }
    return going;
}

typedef struct kept_picture {
    const fw_ledger *ledger;
    int members[MEMBERS];
} kept_picture;

/** A part has all its rows of one pass, then of the next. */
static bool read_band(const void *user, const fw_band *band, fw_print *print, fw_error *error) {
    const kept_picture *kept = user;
    int width = kept->members[WIDTH];
    int part_rows = kept->members[PART_ROWS];
    size_t earlier_passes = 0;
    for (size_t i = 0; i < print->count; i++) {
        int channels = fw_print_image_channels(print, i);
        size_t row_bytes = (size_t)width * (size_t)channels * sizeof(float);
        if (!(print->images[i] = fw_image_create(width, band->rows, channels, error))) {
            return false;
        }
        for (int y = band->y, rows; y < band->y + band->rows; y += rows) {
            int within = y % part_rows;
            int held = FW_MIN(part_rows, kept->members[HEIGHT] - (y - within));
            rows = FW_MIN(held - within, band->y + band->rows - y);
            if (!fw_ledger_read(kept->ledger, (size_t)(y / part_rows),
                                earlier_passes * (size_t)held + row_bytes * (size_t)within,
                                fw_image_at(print->images[i], 0, y - band->y),
                                row_bytes * (size_t)rows, error)) {
                return false;
            }
        }
        earlier_passes += row_bytes;
    }
    return fw_progress_report(&band->progress, 1, error);
}

static bool read_layout(kept_picture *kept, fw_print *print) {
    const fw_record *plan = &kept->ledger->record;
    const int *members = kept->members;
    int passes[FW_PASS_COUNT];
    if (!fw_record_integers(plan, "picture", 0, FW_MAX_RENDER_SIDE, kept->members, MEMBERS) ||
        members[PART_ROWS] < 1 || members[WRITER_ROWS] < 1 || members[RAW] > 4 ||
        members[TONE_MAP] > FW_TONE_MAP_NONE || members[PASSES] < 1 ||
        members[PASSES] > (members[RAW] || !members[FLOATS] ? 1 : FW_PASS_COUNT) ||
        !fw_record_integers(plan, "passes", 0, FW_PASS_COUNT - 1, passes,
                            (size_t)members[PASSES])) {
        return false;
    }
    *print = (fw_print){.count = (size_t)members[PASSES],
                        .raw = members[RAW],
                        .floats = members[FLOATS],
                        .alpha = members[ALPHA],
                        .dither = members[DITHER],
                        .png_bits = members[PNG_BITS],
                        .look.tone_map = (fw_tone_map)members[TONE_MAP]};
    for (size_t i = 0; i < print->count; i++) {
        print->passes[i] = (fw_pass)passes[i];
    }
    return fw_record_numbers(plan, "exposure", &print->look.exposure, 1);
}

bool fw_picture_join(const fw_ledger *ledger, const char *path, const fw_progress *progress,
                     fw_error *error) {
    kept_picture kept = {.ledger = ledger};
    fw_print print;
    if (!read_layout(&kept, &print)) {
        return fw_ledger_fail_plan(ledger, error);
    }
    const fw_band_source source = {kept.members[WIDTH], kept.members[HEIGHT], read_band, &kept,
                                   *progress};
    bool written = fw_print_stream(&print, &source, kept.members[WRITER_ROWS], path, error);
    fw_print_clear(&print);
    return written;
}

bool fw_video_plan(fw_ledger *ledger, const fw_video_params *params, double first, size_t count,
                   fw_error *error) {
    fw_text layout = {0};
    fw_record_put_numbers(&layout, "size", (const double[]){params->width, params->height}, 2);
    fw_record_put_numbers(&layout, "fps", &params->fps, 1);
    return fw_ledger_plan(ledger, &(fw_plan){"video", FW_VIDEO_PARTS, true, first, count}, &layout,
                          NULL, error);
}

bool fw_video_add_kept(fw_video *video, const char *path, fw_error *error) {
    fw_image *kept = fw_image_read(path, error);
    bool added = kept && fw_video_add(video, kept, false, error);
    fw_image_destroy(kept);
    return added;
}

bool fw_video_join(const fw_ledger *ledger, const char *path, const fw_notes *notes,
                   const fw_progress *progress, fw_error *error) {
    int size[2];
    double fps;
    if (!fw_record_integers(&ledger->record, "size", 1, FW_MAX_VIDEO_SIDE, size, 2) ||
        !fw_record_numbers(&ledger->record, "fps", &fps, 1)) {
        return fw_ledger_fail_plan(ledger, error);
    }
    const fw_video_params params = {size[0], size[1], fps, *notes};
    fw_video *video =
        fw_video_check(path, &params, error) ? fw_video_create(path, &params, error) : NULL;
    bool going = video != NULL;
    for (size_t i = 0; going && i < ledger->plan.count; i++) {
        char frame[PATH_MAX];
        going = fw_ledger_path(ledger, i, frame, error) && fw_video_add_kept(video, frame, error) &&
                fw_progress_report(progress, (double)(i + 1) / (double)ledger->plan.count, error);
    }
    going = going && fw_video_finish(video, error);
    fw_video_destroy(video);
    return going;
}
