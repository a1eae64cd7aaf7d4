/** Times the distance transform on both engines, checks that they agree, and prints JSON.
 *
 *  bench_transform SIDE [RUNS]
 *
 *  For each of its own inputs there are lists of seconds: `kernel` is by timer queries, `shader` is
 *  from host memory to host memory, and `threads` is the same in C. A mask also has them with
 *  `signed_` in front, for the distance to its edge from both sides. */
#include "base/random.h"
#include "clock.h"
#include "compute/edge_distance.h"
#include "compute/gpu_grid.h"
#include "gpu/timer.h"
#include "require.h"

#include <math.h>

enum {
    MAX_SIDE = 8192,
    DEFAULT_RUNS = 5
};

/** The square at which a texel starts. A mask has only 0, inside, and infinity. */
typedef double start_square(int x, int y, int side);

static double disc(int x, int y, int side) {
    return hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) < 0.35 * side ? 0 : INFINITY;
}

static double islands(int x, int y, int side) {
    float u = ((float)x + 0.5F) / (float)side;
    float v = ((float)y + 0.5F) / (float)side;
    float waves = sinf(41 * u + 3 * sinf(17 * v)) * cosf(37 * v) + 0.6F * sinf(23 * u - 29 * v);
    return waves > 0.2F ? 0 : INFINITY;
}

static double noise(int x, int y, int side) {
    (void)side;
    return fw_random_unit((uint64_t)x, (uint64_t)y) < 0.5 ? 0 : INFINITY;
}

static double specks(int x, int y, int side) {
    return fw_random_unit((uint64_t)x, (uint64_t)y) * side < 1 ? 0 : INFINITY;
}

static double lone_texel(int x, int y, int side) {
    return x == side / 7 && y == side / 5 ? 0 : INFINITY;
}

static double hills(int x, int y, int side) {
    float u = (float)x / (float)side;
    float v = (float)y / (float)side;
    double depth = 0.025 * side * (2 + sinf(19 * u) * cosf(13 * v) + sinf(7 * u + 5 * v));
    return depth * depth;
}

static const struct {
    const char *name;
    start_square *square;
    bool is_mask;
} inputs[] = {
    {"a disc", disc, true},   {"islands", islands, true},           {"noise", noise, true},
    {"specks", specks, true}, {"one lone texel", lone_texel, true}, {"a relief", hills, false},
};

typedef struct trial {
    fw_gpu *gpu;
    fw_image *squares;
    size_t texels, bytes;
    fw_contour contour;
    fw_gpu_grid grid;
    fw_buffer *inside;
    fw_distance_engine engine;
    fw_image *results[FW_DISTANCE_THREADS + 1];
    int runs;
} trial;

static double time_kernel(trial *t) {
    size_t side = (size_t)t->squares->width;
    require(fw_buffer_write(t->grid.squares, 0, t->bytes, t->squares->pixels, &error));
    require(fw_timer_start(t->gpu, &error));
    require(fw_gpu_grid_transform(&t->grid, &(fw_gpu_lines){side, side, 1, false}, &error) &&
            fw_gpu_grid_transform(&t->grid, &(fw_gpu_lines){side, side, side, false}, &error));
    return fw_timer_seconds(t->gpu, "compute/");
}

static double time_signed_kernel(trial *t) {
    const int size[] = {t->squares->width, t->squares->height};
    require(fw_timer_start(t->gpu, &error));
    require(fw_gpu_grid_measure_mask(&t->grid, t->inside, size, false, &error));
    return fw_timer_seconds(t->gpu, "compute/");
}

static double time_whole(trial *t) {
    int side = t->squares->width;
    fw_image_destroy(t->results[t->engine]);
    fw_image *result = t->results[t->engine] = fw_image_create(side, side, 1, &error);
    require(result);
    memcpy(result->pixels, t->squares->pixels, t->bytes);
    const fw_distance_grid grid = {result->pixels, {side, side}, .engine = t->engine};
    double start = now(t->gpu);
    require(fw_distance_transform(t->gpu, &grid, &error));
    return now(t->gpu) - start;
}

static double time_signed_whole(trial *t) {
    fw_image_destroy(t->results[t->engine]);
    double start = now(t->gpu);
    t->results[t->engine] = fw_edge_distance(
        t->gpu, &t->contour, &(fw_edge_distance_params){.engine = t->engine}, &error);
    require(t->results[t->engine]);
    return now(t->gpu) - start;
}

/** A first run compiles the shaders and wakes the card. */
static void print_times(trial *t, const char *prefix, const char *name, double (*time)(trial *)) {
    time(t);
    printf("\"%s%s\": [", prefix, name);
    for (int run = 0; run < t->runs; run++) {
        printf("%s%.6f", run ? ", " : "", time(t));
    }
    printf("], ");
}

static void compare_engines(trial *t, const char *prefix, double (*kernel)(trial *),
                            double (*whole)(trial *)) {
    print_times(t, prefix, "kernel", kernel);
    t->engine = FW_DISTANCE_SHADER;
    print_times(t, prefix, "shader", whole);
    t->engine = FW_DISTANCE_THREADS;
    print_times(t, prefix, "threads", whole);
    size_t unequal = 0;
    for (size_t i = 0; i < t->texels; i++) {
        float got = t->results[FW_DISTANCE_SHADER]->pixels[i];
        float expected = t->results[FW_DISTANCE_THREADS]->pixels[i];
        unequal += got != expected;
        if (got != expected && !(fabsf(got - expected) <= 1e-6F * fabsf(expected))) {
            fprintf(stderr, "texel %zu is %.9g by the shader and %.9g in C\n", i, got, expected);
            exit(1);
        }
    }
    printf("\"%srounded_otherwise\": %zu", prefix, unequal);
}

static void measure(trial *t, size_t input) {
    int side = t->squares->width;
    for (size_t i = 0; i < t->texels; i++) {
        t->squares->pixels[i] =
            (float)inputs[input].square((int)(i % (size_t)side), (int)(i / (size_t)side), side);
    }
    printf("%s\"%s\": {", input ? ",\n " : "{", inputs[input].name);
    compare_engines(t, "", time_kernel, time_whole);
    if (inputs[input].is_mask) {
        fw_arena arena = {0};
        const fw_mask_rule rule = {1, .invert = true};
        require(fw_contour_find(&t->contour, t->squares, rule, 0, &arena, &error) &&
                fw_buffer_write(t->inside, 0, t->texels, t->contour.inside, &error));
        printf(", ");
        compare_engines(t, "signed_", time_signed_kernel, time_signed_whole);
        fw_arena_clear(&arena);
    }
    printf("}");
}

int main(int argc, char **argv) {
    long side = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    trial t = {.runs = argc > 2 ? (int)strtol(argv[2], NULL, 10) : DEFAULT_RUNS};
    if (side < 2 || side > MAX_SIDE || t.runs < 1) {
        fputs("usage: bench_transform SIDE [RUNS]\n", stderr);
        return 2;
    }
    t.texels = (size_t)(side * side);
    t.bytes = t.texels * sizeof(float);
    fw_arena arena = {0};
    t.gpu = fw_gpu_create(NULL, &error);
    require(t.gpu);
    t.squares = fw_image_create((int)side, (int)side, 1, &error);
    t.inside = fw_buffer_create(t.gpu, &arena, t.texels, NULL, &error);
    require(t.squares && t.inside && fw_gpu_grid_create(&t.grid, t.gpu, t.texels, &arena, &error));
    for (size_t input = 0; input < FW_COUNT_OF(inputs); input++) {
        measure(&t, input);
    }
    puts("}");
    fw_arena_clear(&arena);
    fw_image_destroy(t.results[FW_DISTANCE_SHADER]);
    fw_image_destroy(t.results[FW_DISTANCE_THREADS]);
    fw_image_destroy(t.squares);
    fw_gpu_destroy(t.gpu);
    return 0;
}
