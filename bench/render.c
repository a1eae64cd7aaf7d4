/** Times the beauty and the normal pass of any input by turns, at equal samples, and prints JSON:
 *  for each, the seconds of its first picture and of the later ones. FOLDER gets its last picture.
 *
 *      bench_render INPUT FOLDER SAMPLES TURNS [NAME=VALUE...]
 */
#include "bare_array.h"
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
} side;

/** From the call to the pixels in host memory. They are saved if there is a `folder`. */
static double time_picture(const fw_gpu *gpu, side *pass, const char *folder) {
    double start = now(gpu);
    fw_image *image = fw_renderer_render(pass->renderer, &pass->params, &error);
    double seconds = now(gpu) - start;
    require(image);
    if (folder) {
        size_t count = (size_t)image->width * (size_t)image->height * (size_t)image->channels;
        save_array(folder, fw_pass_names[pass->params.pass], image->pixels, count * sizeof(float));
    }
    fw_image_destroy(image);
    return seconds;
}

static void print_side(const side *pass, int turns) {
    printf("\"%s\": {\"first\": %g, \"later\": [", fw_pass_names[pass->params.pass],
           pass->seconds[0]);
    for (int turn = 1; turn <= turns; turn++) {
        printf("%g%s", pass->seconds[turn], turn < turns ? ", " : "]}");
    }
}

int main(int argc, char **argv) {
    int turns = argc > 4 ? (int)strtol(argv[4], NULL, 10) : 0;
    if (turns < 1 || turns > MOST_TURNS) {
        fprintf(stderr, "usage: bench_render INPUT FOLDER SAMPLES TURNS [NAME=VALUE...]\n");
        return 2;
    }
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    const fw_input_params how = {.settings = (const char *const *)argv + 5, .guess_cell = true};
    fw_input *input = fw_input_open(argv[1], &how, &error);
    require(gpu && input);
    side sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = (side){.renderer = fw_renderer_create(gpu, fw_input_field(input), &error),
                          .params = {.width = 640,
                                     .height = 360,
                                     .samples = (int)strtol(argv[3], NULL, 10),
                                     .pass = i ? FW_PASS_NORMAL : FW_PASS_BEAUTY,
                                     .camera = *fw_input_camera(input),
                                     .look = fw_input_look(input)}};
        require(sides[i].renderer);
    }
    for (int turn = 0; turn <= turns; turn++) {
        for (int i = 0; i < 2; i++) {
            sides[i].seconds[turn] = time_picture(gpu, &sides[i], turn == turns ? argv[2] : NULL);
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
