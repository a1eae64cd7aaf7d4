/** Times frames of moving spheres beside the same at rest, and prints JSON.
 *
 *      bench_moving WIDTH HEIGHT FRAMES COUNT [drag]
 *      bench_moving WIDTH HEIGHT FRAMES INPUT [NAME=VALUE...]
 *
 *  With a COUNT this program moves the spheres, and hands them over as a C caller would; or it
 *  drags one of them, as the window would. Each frame is drawn twice, and the second is the one at
 *  rest. Every list has seconds for each frame.
 *
 *      moving, rest    From the new positions, or from the call, to the pixels in host memory
 *      field           Making the field: all of a script's frame, a simulation's step or a file
 *      build           Uploading it, and building its tree
 *      march           The marcher alone
 */
#include "clock.h"
#include "require.h"

#include "base/random.h"
#include "fieldwork/editor.h"
#include "fieldwork/input.h"

#include <math.h>
#include <string.h>

enum {
    MOVING,
    REST,
    FIELD,
    BUILD,
    MARCH,
    MEASURES
};

enum {
    WARM_UP_FRAMES = 2,
    MOST_FRAMES = 200,
};

#define FPS 24.0

typedef struct show {
    fw_gpu *gpu;
    fw_renderer *renderer;
    fw_render_params params;
    fw_image *last;
    /** The spheres come from the first of these that there is. */
    fw_input *input;
    fw_editor *editor;
    size_t count;
} show;

static double blend_for(size_t count) {
    return 0.45 / cbrt((double)count);
}

/** As bench/moving.lua has them. */
static fw_table *swirl(size_t count, double time) {
    static const char *const names[] = {"x", "y", "z", "radius"};
    fw_table *table = fw_table_create(count, &error);
    double *columns[4];
    require(table);
    for (int i = 0; i < 4; i++) {
        columns[i] = fw_table_set_numbers(table, names[i], FW_COLUMN_FLOAT64, &error);
        require(columns[i]);
    }
    double blend = blend_for(count);
    for (size_t i = 0; i < count; i++) {
        double from_centre = cbrt(fw_random_unit(0, i));
        double rise = 2 * fw_random_unit(1, i) - 1;
        double from_axis = from_centre * sqrt(1 - rise * rise);
        double angle = 2 * M_PI * fw_random_unit(2, i) + (1.5 - from_axis) * time;
        columns[0][i] = from_axis * cos(angle);
        columns[1][i] = from_centre * rise;
        columns[2][i] = from_axis * sin(angle);
        columns[3][i] = blend * (0.7 + 0.6 * fw_random_unit(3, i));
    }
    return table;
}

static fw_field *blobs_of(fw_table *table) {
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = table}},
                           {"blend", {FW_TYPE_NUMBER, .number = blend_for(fw_table_rows(table))}},
                           {0}};
    return fw_field_create("blobs", args, NULL, &error);
}

/** Round a circle in front of the rest. */
static fw_table *drag(fw_editor *editor, double time) {
    const fw_ball ball = {{0.3 * cos(8 * time), 0.3 * sin(8 * time), 1}, 0.02};
    require(fw_editor_set(editor, 0, ball, true, &error));
    fw_table *table = fw_editor_table(editor, &error);
    require(table);
    return table;
}

/** Adds its time to `*seconds`, less that of counting the rays, which only this program wants. */
static fw_image *draw(const show *on, double *seconds, double measured[MEASURES]) {
    fw_render_params params = on->params;
    params.stats = fw_stats_create(&error);
    double start = now(on->gpu);
    fw_image *image = params.stats ? fw_renderer_render(on->renderer, &params, &error) : NULL;
    require(image);
    *seconds += now(on->gpu) - start - on_clock(on->gpu, fw_stats_stage(params.stats, "count"));
    measured[BUILD] = on_clock(on->gpu, fw_stats_stage(params.stats, "build"));
    measured[MARCH] = on_clock(on->gpu, fw_stats_stage(params.stats, "march"));
    fw_stats_destroy(params.stats);
    return image;
}

static bool are_equal(const fw_image *a, const fw_image *b) {
    size_t bytes = (size_t)a->width * (size_t)a->height * sizeof(float[3]);
    return memcmp((const void *)a->pixels, (const void *)b->pixels, bytes) == 0;
}

static void time_frame(show *on, double time, double measured[MEASURES]) {
    fw_table *table = on->input || on->editor ? NULL : swirl(on->count, time);
    double start = now(on->gpu);
    require(!on->input || fw_input_set_time(on->input, time, &error));
    table = on->editor ? drag(on->editor, time) : table;
    fw_field *field = on->input ? fw_field_retain(fw_input_field(on->input)) : blobs_of(table);
    require(field);
    on->renderer = on->renderer ? on->renderer : fw_renderer_create(on->gpu, field, &error);
    require(on->renderer);
    fw_renderer_set_field(on->renderer, field);
    fw_field_destroy(field);
    measured[MOVING] = measured[FIELD] = now(on->gpu) - start;

    fw_image *moved = draw(on, &measured[MOVING], measured);
    fw_image *still = draw(on, &measured[REST], (double[MEASURES]){0});
    fw_error_set(&error, FW_ERROR_SYSTEM, "a frame must differ from the last, and then stay");
    require(are_equal(moved, still) && !(on->last && are_equal(moved, on->last)));
    fw_image_destroy(still);
    fw_image_destroy(on->last);
    on->last = moved;
    fw_table_destroy(table);
}

static fw_gpu *lend_gpu(void *gpu, fw_error *failure) {
    (void)failure;
    return gpu;
}

int main(int argc, char **argv) {
    long frames = argc < 5 ? 0 : strtol(argv[3], NULL, 10);
    if (frames < 1 || frames > MOST_FRAMES) {
        fprintf(stderr, "usage: bench_moving WIDTH HEIGHT FRAMES COUNT|INPUT [NAME=VALUE...]\n");
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    require(gpu);
    char *end;
    size_t count = strtoul(argv[4], &end, 10);
    const fw_input_params how = {
        .settings = (const char *const *)argv + 5, .gpu = {lend_gpu, gpu}, .fps = FPS};
    show on = {.gpu = gpu,
               .params = {.width = (int)strtol(argv[1], NULL, 10),
                          .height = (int)strtol(argv[2], NULL, 10),
                          .pass = FW_PASS_NORMAL,
                          .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40}},
               .count = count};
    if (*end) {
        on.input = fw_input_open(argv[4], &how, &error);
        require(on.input);
    } else if (argc > 5) {
        fw_table *table = swirl(count, 0);
        on.editor = fw_editor_create(table, 0, &error);
        require(on.editor);
        fw_table_destroy(table);
    }
    static double measured[WARM_UP_FRAMES + MOST_FRAMES][MEASURES];
    for (int frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        time_frame(&on, frame / FPS, measured[frame]);
    }
    static const char *const names[] = {"moving", "rest", "field", "build", "march"};
    for (int measure = 0; measure < MEASURES; measure++) {
        printf("%s\"%s\": [", measure ? "],\n " : "{", names[measure]);
        for (int frame = 0; frame < frames; frame++) {
            printf("%s%.4g", frame ? ", " : "", measured[WARM_UP_FRAMES + frame][measure]);
        }
    }
    printf("]}\n");
    fw_image_destroy(on.last);
    fw_renderer_destroy(on.renderer);
    fw_editor_destroy(on.editor);
    fw_input_destroy(on.input);
    fw_gpu_destroy(gpu);
    return 0;
}
