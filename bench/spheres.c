/** Times the normal pass on a file of spheres, and prints JSON.
 *
 *      bench_spheres SPHERES BLEND OUT.tif [PEER.glsl]
 *
 *  With a peer, its shader takes the place of the leaf `blobs` under the same renderer. */
#include "data/spheres.h"
#include "field/node.h"
#include "fieldwork/io.h"
#include "fieldwork/render.h"
#include "io/source.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_RUNS = 15,
    FEWEST_RUNS = 2,
    ENOUGH_SECONDS = 3,
};

static fw_error error;

static void require(bool done) {
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

typedef struct peer {
    fw_source shader;
    fw_spheres spheres;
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
        {"centre",
         .value = {fw_gpu_field_coordinate(target, 0, 0), fw_gpu_field_coordinate(target, 1, 0),
                   fw_gpu_field_coordinate(target, 2, 0)}},
        {0},
    };
    return buffer && fw_gpu_field_bind(target, members, failure);
}

static void hand_to_peer(fw_field *field, const fw_table *table, const char *shader_path) {
    static const fw_node node = {.info = {.name = "every_sphere"},
                                 .shader = "field/field.glsl",
                                 .glsl_struct = "EverySphere",
                                 .upload = upload_peer};
    peer *data = fw_arena_alloc(&field->arena, 1, sizeof *data, &error);
    require(data && fw_source_read(&data->shader, shader_path, &field->arena, &error) &&
            fw_spheres_from_table(table, &field->arena, &data->spheres, &error));
    data->blend = fw_field_param(field, "blend").number;
    field->node = &node;
    field->data = data;
}

/** The least that one picture takes, from the call to the pixels in host memory. */
static double time_pictures(fw_renderer *renderer, const fw_render_params *params, bool software) {
    double best = INFINITY;
    double spent = 0;
    for (int run = 0; run < MOST_RUNS && (run < FEWEST_RUNS || spent < ENOUGH_SECONDS); run++) {
        fw_seconds start = fw_seconds_now();
        fw_image *image = fw_renderer_render(renderer, params, &error);
        fw_seconds end = fw_seconds_now();
        require(image);
        fw_image_destroy(image);
        double seconds = software ? end.cpu - start.cpu : end.wall - start.wall;
        best = fmin(best, seconds);
        spent += seconds;
    }
    return best;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fprintf(stderr, "usage: bench_spheres SPHERES BLEND OUT.tif [PEER.glsl]\n");
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    fw_table *table = fw_table_read(argv[1], NULL, &error);
    require(gpu && table);
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = table}},
                           {"blend", {FW_TYPE_NUMBER, .number = strtod(argv[2], NULL)}},
                           {0}};
    fw_field *field = fw_field_create("blobs", args, NULL, &error);
    require(field);
    if (argc > 4) {
        hand_to_peer(field, table, argv[4]);
    }
    fw_renderer *renderer = fw_renderer_create(gpu, field, &error);
    fw_stats *stats = fw_stats_create(&error);
    require(renderer && stats);
    fw_render_params params = {.width = 640,
                               .height = 360,
                               .pass = FW_PASS_NORMAL,
                               .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40},
                               .stats = stats};
    fw_image *image = fw_renderer_render(renderer, &params, &error);
    require(image && fw_image_write(image, argv[3], NULL, &error));
    params.stats = NULL;
    bool software = fw_gpu_describe(gpu)->software;
    double seconds = time_pictures(renderer, &params, software);
    fw_seconds build = fw_stats_stage(stats, "build");
    printf("{\"seconds\": %g, \"build_seconds\": %g, \"steps_per_ray\": %g, "
           "\"primitives_per_ray\": %g, \"software\": %s}\n",
           seconds, software ? build.cpu : build.wall, fw_stats_count(stats, "steps_per_ray"),
           fw_stats_count(stats, "primitives_per_ray"), software ? "true" : "false");
    fw_image_destroy(image);
    fw_stats_destroy(stats);
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
    fw_table_destroy(table);
    fw_gpu_destroy(gpu);
    return 0;
}
