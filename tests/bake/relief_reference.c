#include "bake/relief_reference.h"

#include "data/image.h"
#include "support/testing.h"

fw_image *relief_input(int width, int height, relief_content content, uint64_t seed) {
    fw_error error;
    fw_image *image = fw_image_create(width, height, 1, &error);
    assert_ok(image, error);
    double side = fmax(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            double value = test_random(&seed, 0, 1);
            if (content == RELIEF_HILLS) {
                value = 0.5 + 0.3 * sin(17 * x / side) * cos(11 * y / side) + 0.002 * value;
            } else if (content == RELIEF_SPIKES) {
                value = value < 4.0 / width / height ? test_random(&seed, 0.9, 1) : 0.25;
            } else if (content == RELIEF_HOLES && (x != width / 3 || y != height / 3)) {
                value = value < 0.02 ? value * 50 : NAN;
            }
            *fw_image_at(image, x, y) = (float)value;
        }
    }
    return image;
}

static double span(int from, int to, int length, bool wrap) {
    int direct = abs(from - to);
    return wrap && 2 * direct > length ? length - direct : direct;
}

static double relief_at(const fw_image *values, const fw_relief_params *params, int x, int y) {
    double texel = 1 / fmax(values->width, values->height);
    double least = INFINITY;
    const float *value = values->pixels;
    for (int row = 0; row < values->height; row++) {
        double v = span(y, row, values->height, params->wrap) * texel;
        for (int column = 0; column < values->width; column++, value++) {
            double u = span(x, column, values->width, params->wrap) * texel;
            double down = params->ratio * (params->depth ? *value : 1.0 - *value);
            double square = u * u + v * v + down * down;
            least = square < least ? square : least;
        }
    }
    return sqrt(least) / params->ratio;
}

void assert_relief_is_exact(const fw_image *values, const fw_relief_params *params, int samples) {
    fw_error error;
    fw_image *baked = fw_bake_relief(test_gpu(), values, params, &error);
    assert_ok(baked, error);
    int width = values->width;
    int height = values->height;
    bool every = width * height <= samples;
    uint64_t seed = 1;
    for (int i = 0; i < (every ? width * height : samples); i++) {
        int x = every ? i % width : i < 4 ? i % 2 * (width - 1) : (int)test_random(&seed, 0, width);
        int y = every   ? i / width
                : i < 4 ? i / 2 * (height - 1)
                        : (int)test_random(&seed, 0, height);
        double got = *fw_image_at(baked, x, y);
        double expected = relief_at(values, params, x, y);
        // Only among NaNs can the distance pass 1, and then a float's own precision is the limit.
        assert_that(fabs(got - expected) <= 1e-6 * fmax(expected, 1),
                    "%dx%d, ratio %g, wrap %d, depth %d: (%d, %d) is %.9g, not %.9g", width, height,
                    params->ratio, params->wrap, params->depth, x, y, got, expected);
    }
    fw_image_destroy(baked);
}
