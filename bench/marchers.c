/** Times one picture by the fragment marcher and by the compute one, and prints JSON.
 *
 *      bench_marchers INPUT beauty|normal WIDTH HEIGHT [NAME=VALUE...]
 *
 *  For each it gives the seconds of the `shaders` alone, by gpu/timer.h, and of the whole `call`,
 *  to the pixels in host memory. `unlike` is the share of values in which the two pictures differ.
 */
#include "clock.h"
#include "require.h"

#include "fieldwork/input.h"
#include "gpu/timer.h"

#include <math.h>
#include <string.h>

enum {
    RUNS = 5
};

static void print_list(const char *name, const double seconds[RUNS], const char *ending) {
    printf("\"%s\": ", name);
    for (int run = 0; run < RUNS; run++) {
        printf("%s%.4g", run ? ", " : "[", seconds[run]);
    }
    printf("]%s", ending);
}

static fw_image *time_marcher(fw_marcher marcher, fw_field *field, const fw_render_params *params) {
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.marcher = marcher}, &error);
    fw_renderer *renderer = gpu ? fw_renderer_create(gpu, field, &error) : NULL;
    fw_image *image = renderer ? fw_renderer_render(renderer, params, &error) : NULL;
    require(image);
    double shaders[RUNS];
    double call[RUNS];
    for (int run = 0; run < RUNS; run++) {
        fw_image_destroy(image);
        require(fw_timer_start(gpu, &error));
        double start = now(gpu);
        image = fw_renderer_render(renderer, params, &error);
        call[run] = now(gpu) - start;
        require(image);
        shaders[run] = fw_timer_seconds(gpu, "render/");
    }
    print_list("shaders", shaders, ", ");
    print_list("call", call, "},\n");
    fw_renderer_destroy(renderer);
    fw_gpu_destroy(gpu);
    return image;
}

static double share_unlike(const fw_image *a, const fw_image *b) {
    size_t count = (size_t)a->width * (size_t)a->height * (size_t)a->channels;
    size_t unlike = 0;
    for (size_t i = 0; i < count; i++) {
        unlike += !(fabsf(a->pixels[i] - b->pixels[i]) < 0.02F);
    }
    return (double)unlike / (double)count;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fprintf(stderr, "usage: bench_marchers INPUT beauty|normal WIDTH HEIGHT [NAME=VALUE...]\n");
        return 2;
    }
    fw_input *input = fw_input_open(
        argv[1], &(fw_input_params){.settings = (const char *const *)argv + 5}, &error);
    require(input);
    const fw_render_params params = {.width = (int)strtol(argv[3], NULL, 10),
                                     .height = (int)strtol(argv[4], NULL, 10),
                                     .samples = 1,
                                     .pass = strcmp(argv[2], "normal") == 0 ? FW_PASS_NORMAL
                                                                            : FW_PASS_BEAUTY,
                                     .camera = {.eye = {0, 0, 3.6}, .fov_degrees = 40},
                                     .look = fw_input_look(input)};
    printf("{\"fragment\": {");
    fw_image *fragment = time_marcher(FW_MARCHER_FRAGMENT, fw_input_field(input), &params);
    printf("\"compute\": {");
    fw_image *compute = time_marcher(FW_MARCHER_COMPUTE, fw_input_field(input), &params);
    printf("\"unlike\": %g}\n", share_unlike(fragment, compute));
    fw_image_destroy(fragment);
    fw_image_destroy(compute);
    fw_input_destroy(input);
    return 0;
}
