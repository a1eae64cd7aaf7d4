/** Times the beauty and the normal pass of any input by turns, at equal samples, and prints JSON:
 *  for each, the seconds of its first picture and of the later ones, and the pixels that it covers.
 *
 *      bench_render INPUT SAMPLES TURNS [NAME=VALUE...]
 */
#include "clock.h"
#include "require.h"

#include "fieldwork/input.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TURNS = 100
};

typedef struct side {
    fw_renderer *renderer;
    fw_render_params params;
    double seconds[1 + MOST_TURNS];
    size_t covered;
} side;

/** From the call to the pixels in host memory. */
static double time_picture(const fw_gpu *gpu, side *pass) {
    double start = now(gpu);
    fw_image *image = fw_renderer_render(pass->renderer, &pass->params, &error);
    double seconds = now(gpu) - start;
    require(image);
    pass->covered = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const float *pixel = image->pixels + i * (size_t)image->channels;
        pass->covered += pixel[0] != 0 || pixel[1] != 0 || pixel[2] != 0;
    }
    fw_image_destroy(image);
    return seconds;
}

static void print_side(const side *pass, int turns) {
    printf("\"%s\": {\"covered\": %zu, \"first\": %g, \"later\": [",
           fw_pass_names[pass->params.pass], pass->covered, pass->seconds[0]);
    for (int turn = 1; turn <= turns; turn++) {
        printf("%g%s", pass->seconds[turn], turn < turns ? ", " : "]}");
    }
}

int main(int argc, char **argv) {
    int turns = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 0;
    if (turns < 1 || turns > MOST_TURNS) {
        fprintf(stderr, "usage: bench_render INPUT SAMPLES TURNS [NAME=VALUE...]\n");
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    const fw_input_params how = {.settings = (const char *const *)argv + 4, .guess_cell = true};
    fw_input *input = fw_input_open(argv[1], &how, &error);
    require(gpu && input);
    side sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = (side){.renderer = fw_renderer_create(gpu, fw_input_field(input), &error),
                          .params = {.width = 640,
                                     .height = 360,
                                     .samples = (int)strtol(argv[2], NULL, 10),
                                     .pass = i ? FW_PASS_NORMAL : FW_PASS_BEAUTY,
                                     .camera = *fw_input_camera(input),
                                     .look = fw_input_look(input)}};
        require(sides[i].renderer);
    }
    for (int turn = 0; turn <= turns; turn++) {
        for (int i = 0; i < 2; i++) {
            sides[i].seconds[turn] = time_picture(gpu, &sides[i]);
        }
    }
    for (int i = 0; i < 2; i++) {
        printf(i ? ", " : "{");
        print_side(&sides[i], turns);
        fw_renderer_destroy(sides[i].renderer);
    }
    printf("}\n");
    fw_input_destroy(input);
    fw_gpu_destroy(gpu);
    return 0;
}
