/** Times frames of moving spheres beside the same at rest, and prints JSON.
 *
 *      bench_moving WIDTH HEIGHT FRAMES COUNT|INPUT [NAME=VALUE...]
 *
 *  With a COUNT this program moves the spheres, and hands them over as a C caller would. Each frame
 *  is drawn twice, and the second is the one at rest. Every list has seconds for each frame: of the
 *  CPU on a software rasteriser, and of the clock on a card.
 *
 *      moving, rest    From the new positions, or from the call, to the pixels in host memory
 *      field           Making the field: all of a script's frame, a simulation's step or a file
 *      build           Uploading it, and building its tree
 *      march           The marcher alone
 */
#include "require.h"

#include "base/random.h"
#include "fieldwork/input.h"

#include <math.h>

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

static double seconds_of(const fw_gpu *gpu, fw_seconds seconds) {
    return fw_gpu_describe(gpu)->software ? seconds.cpu : seconds.wall;
}

static double now(const fw_gpu *gpu) {
    return seconds_of(gpu, fw_seconds_now());
}

/** Returns when it ended. */
static double draw(fw_gpu *gpu, fw_renderer *renderer, fw_render_params params,
                   double measured[MEASURES]) {
    params.stats = fw_stats_create(&error);
    fw_image *image = params.stats ? fw_renderer_render(renderer, &params, &error) : NULL;
    double end = now(gpu);
    require(image);
    measured[BUILD] = seconds_of(gpu, fw_stats_stage(params.stats, "build"));
    measured[MARCH] = seconds_of(gpu, fw_stats_stage(params.stats, "march"));
    fw_image_destroy(image);
    fw_stats_destroy(params.stats);
    return end;
}

static void time_frame(fw_gpu *gpu, fw_renderer **renderer, fw_input *input, size_t count,
                       double time, const fw_render_params *params, double measured[MEASURES]) {
    fw_table *table = input ? NULL : swirl(count, time);
    double start = now(gpu);
    require(!input || fw_input_set_time(input, time, &error));
    fw_field *field = input ? fw_field_retain(fw_input_field(input)) : blobs_of(table);
    require(field);
    *renderer = *renderer ? *renderer : fw_renderer_create(gpu, field, &error);
    require(*renderer);
    fw_renderer_set_field(*renderer, field);
    fw_field_destroy(field);
    measured[FIELD] = now(gpu) - start;
    measured[MOVING] = draw(gpu, *renderer, *params, measured) - start;

    start = now(gpu);
    measured[REST] = draw(gpu, *renderer, *params, (double[MEASURES]){0}) - start;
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
    fw_input *input = *end ? fw_input_open(argv[4], &how, &error) : NULL;
    require(input || !*end);
    const fw_render_params params = {.width = (int)strtol(argv[1], NULL, 10),
                                     .height = (int)strtol(argv[2], NULL, 10),
                                     .pass = FW_PASS_NORMAL,
                                     .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40}};
    static double measured[WARM_UP_FRAMES + MOST_FRAMES][MEASURES];
    fw_renderer *renderer = NULL;
    for (int frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
        time_frame(gpu, &renderer, input, count, frame / FPS, &params, measured[frame]);
    }
    static const char *const names[] = {"moving", "rest", "field", "build", "march"};
    for (int measure = 0; measure < MEASURES; measure++) {
        printf("%s\"%s\": [", measure ? "],\n " : "{", names[measure]);
        for (int frame = 0; frame < frames; frame++) {
            printf("%s%.4g", frame ? ", " : "", measured[WARM_UP_FRAMES + frame][measure]);
        }
    }
    printf("]}\n");
    fw_renderer_destroy(renderer);
    fw_input_destroy(input);
    fw_gpu_destroy(gpu);
    return 0;
}
