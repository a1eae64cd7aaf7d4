#include "render/pictures.h"

#include "data/image.h"
#include "support/testing.h"

#include <stdio.h>

fw_input *open_scene(const char *format, ...) {
    char text[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    fw_error error;
    fw_input *input = fw_input_open(test_write("scene.lua", text), NULL, &error);
    assert_ok(input, error);
    return input;
}

fw_image *render_field(fw_field *field, const fw_render_params *params) {
    fw_error error;
    fw_renderer *renderer = fw_renderer_create(test_gpu(), field, &error);
    fw_image *image = renderer ? fw_renderer_render(renderer, params, &error) : NULL;
    fw_renderer_destroy(renderer);
    assert_ok(image, error);
    for (size_t i = 0; i < fw_image_pixel_count(image) * (size_t)image->channels; i++) {
        assert_that(!isnan(image->pixels[i]), "pixel %zu is NaN", i / (size_t)image->channels);
    }
    return image;
}

double count_in_picture(fw_field *field, fw_render_params params, const char *name) {
    fw_error error;
    params.stats = fw_stats_create(&error);
    fw_image_destroy(render_field(field, &params));
    double count = fw_stats_count(params.stats, name);
    fw_stats_destroy(params.stats);
    return count;
}

fw_image *render_scene(const fw_input *input, fw_render_params params) {
    params.camera = *fw_input_camera(input);
    params.look = fw_input_look(input);
    return render_field(fw_input_field(input), &params);
}

double mean_of(const fw_image *image, int channel) {
    double sum = 0;
    for (size_t i = 0; i < fw_image_pixel_count(image); i++) {
        sum += image->pixels[i * (size_t)image->channels + (size_t)channel];
    }
    return sum / (double)fw_image_pixel_count(image);
}

double greatest_difference(const fw_image *whole, int x, int y, const fw_image *part) {
    double most = 0;
    for (int row = 0; row < part->height; row++) {
        const float *ours = fw_image_at(part, 0, row);
        const float *theirs = fw_image_at(whole, x, y + row);
        for (int i = 0; i < part->width * part->channels; i++) {
            double apart = ours[i] == theirs[i] ? 0 : fabs((double)ours[i] - theirs[i]);
            most = isnan(apart) ? INFINITY : fmax(most, apart);
        }
    }
    return most;
}
