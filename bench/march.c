/** Times the normal pass on any input, and prints JSON.
 *
 *      bench_march INPUT OUT.raw auto|unpruned|PEER.glsl [NAME=VALUE...]
 *
 *  A peer's shader takes the place of the input's field, under the same renderer. It defines the
 *  functions of a leaf called `peer`, and its struct takes what it wants of upload_peer()'s list.
 */
#include "clock.h"
#include "require.h"

#include "data/spheres.h"
#include "field/node.h"
#include "fieldwork/input.h"
#include "fieldwork/io.h"
#include "io/output.h"
#include "io/source.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_RUNS = 15,
    ENOUGH_SECONDS = 3,
};

typedef struct peer {
    fw_source shader;
    fw_spheres spheres; /**< None, unless the input is a table. */
    double blend;
} peer;

static bool upload_peer(const fw_field *field, fw_gpu_field *target, fw_error *failure) {
    const peer *data = field->data;
    size_t count = data->spheres.count;
    float(*spheres)[4] = fw_arena_alloc(&target->arena, count, sizeof *spheres, failure);
    require(spheres);
    double radius = 0;
    for (size_t i = 0; i < count; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double place = data->spheres.centre[axis][i];
            spheres[i][axis] = (float)fw_gpu_field_coordinate(target, axis, place);
            squared += place * place;
        }
        spheres[i][3] = (float)(data->spheres.radius[i] / target->unit);
        radius = fmax(radius, sqrt(squared) + data->spheres.radius[i] + data->blend / 2);
    }
    fw_text_append(&target->glsl, data->shader.bytes, data->shader.size);
    fw_buffer *buffer =
        fw_buffer_create(target->gpu, &target->arena, count * sizeof *spheres, spheres, failure);
    const fw_binding members[] = {
        {"spheres", .buffer = buffer, .texel = FW_TEXEL_RGBA32F},
        {"count", .value = {(double)count}},
        {"blend", .value = {data->blend / target->unit}},
        {"radius", .value = {radius / target->unit}},
        {"unit", .value = {target->unit}},
        {"centre",
         .value = {fw_gpu_field_coordinate(target, 0, 0), fw_gpu_field_coordinate(target, 1, 0),
                   fw_gpu_field_coordinate(target, 2, 0)}},
        {0},
    };
    return buffer && fw_gpu_field_bind(target, members, failure);
}

static void hand_to_peer(fw_field *field, const char *input_path, const char *shader_path) {
    static const fw_node node = {.info = {.name = "peer"},
                                 .shader = "field/field.glsl",
                                 .glsl_struct = "Peer",
                                 .upload = upload_peer};
    peer *data = fw_arena_alloc(&field->arena, 1, sizeof *data, &error);
    require(data && fw_source_read(&data->shader, shader_path, &field->arena, &error));
    if (fw_format_check(input_path, FW_READS_TABLE, NULL)) {
        static fw_table *table;
        table = fw_table_read(input_path, NULL, &error);
        require(table && fw_spheres_from_table(table, &field->arena, &data->spheres, &error));
        data->blend = fw_field_param(field, "blend").number;
    }
    field->node = &node;
    field->data = data;
}

/** Prints what each picture takes, from the call to the pixels in host memory. */
static void time_pictures(const fw_gpu *gpu, fw_renderer *renderer,
                          const fw_render_params *params) {
    double spent = 0;
    for (int run = 0; run < MOST_RUNS && spent < ENOUGH_SECONDS; run++) {
        double start = now(gpu);
        fw_image *image = fw_renderer_render(renderer, params, &error);
        double seconds = now(gpu) - start;
        require(image);
        fw_image_destroy(image);
        printf("%s%g", run > 0 ? ", " : "", seconds);
        spent += seconds;
    }
}

static void write_floats(const fw_image *image, const char *path) {
    fw_output output;
    require(fw_output_open(&output, path, &error));
    fwrite(image->pixels, sizeof(float[3]), (size_t)image->width * (size_t)image->height,
           output.file);
    require(fw_output_close(&output, true, &error));
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fprintf(stderr,
                "usage: bench_march INPUT OUT.raw auto|unpruned|PEER.glsl [NAME=VALUE...]\n");
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    fw_input *input = fw_input_open(
        argv[1], &(fw_input_params){.settings = (const char *const *)argv + 4}, &error);
    require(gpu && input);
    if (strstr(argv[3], ".glsl")) {
        hand_to_peer(fw_input_field(input), argv[1], argv[3]);
    }
    fw_renderer *renderer = fw_renderer_create(gpu, fw_input_field(input), &error);
    require(renderer);
    fw_render_params params = {.width = 640,
                               .height = 360,
                               .pass = FW_PASS_NORMAL,
                               .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40},
                               .evaluator = strcmp(argv[3], "unpruned") == 0 ? FW_EVALUATOR_UNPRUNED
                                                                             : FW_EVALUATOR_AUTO};
    fw_render_params counted = params;
    counted.stats = fw_stats_create(&error);
    fw_render_params corner = params;
    corner.region = (fw_region){0, 0, 8, 8};
    fw_image_destroy(fw_renderer_render(renderer, &corner, &error)); // It compiles and uploads.
    double start = now(gpu);
    fw_image *image = counted.stats ? fw_renderer_render(renderer, &counted, &error) : NULL;
    double first = now(gpu) - start;
    require(image);
    write_floats(image, argv[2]);
    printf("{\"steps\": %g, \"primitives\": %g, \"seconds\": [",
           fw_stats_count(counted.stats, "steps_per_ray"),
           fw_stats_count(counted.stats, "primitives_per_ray"));
    // Counting is nothing beside a picture that takes this long, so it need not be drawn again.
    if (first > ENOUGH_SECONDS) {
        printf("%g", first);
    } else {
        time_pictures(gpu, renderer, &params);
    }
    printf("]}\n");
    fw_stats_destroy(counted.stats);
    fw_image_destroy(image);
    fw_renderer_destroy(renderer);
    fw_input_destroy(input);
    fw_gpu_destroy(gpu);
    return 0;
}
