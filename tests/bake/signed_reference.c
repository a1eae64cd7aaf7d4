#include "bake/signed_reference.h"

#include "data/image.h"
#include "fieldwork/io.h"
#include "support/testing.h"

enum {
    SUBSAMPLES = 16
};

static fw_image *blank(int width, int height) {
    fw_error error;
    fw_image *mask = fw_image_create(width, height, 1, &error);
    assert_ok(mask, error);
    return mask;
}

fw_image *random_mask(int width, int height, double share, uint64_t seed) {
    fw_image *mask = blank(width, height);
    for (size_t i = 0; share > 0 && i < fw_image_pixel_count(mask); i++) {
        mask->pixels[i] = test_random(&seed, 0, 1) < share ? 1.0F : 0.0F;
    }
    return mask;
}

fw_image *bake_signed(const fw_image *mask, const fw_signed_params *params) {
    fw_error error;
    fw_image *field = fw_bake_signed(test_gpu(), mask, params, &error);
    assert_ok(field, error);
    return field;
}

static double gap(int from, int to, int length, bool wrap) {
    int straight = abs(from - to);
    return wrap && length - straight < straight ? length - straight : straight;
}

double signed_by_brute_force(const fw_image *mask, int x, int y, bool wrap) {
    bool inside = *fw_image_at(mask, x, y) > 0.5F;
    double least = INFINITY;
    for (int j = 0; j < mask->height; j++) {
        const float *row = fw_image_at(mask, 0, j);
        double down = gap(y, j, mask->height, wrap);
        for (int i = 0; i < mask->width; i++) {
            if ((row[i] > 0.5F) != inside) {
                double across = gap(x, i, mask->width, wrap);
                least = fmin(least, across * across + down * down);
            }
        }
    }
    double distance = least < INFINITY ? sqrt(least) - 0.5 : fmax(mask->width + mask->height, 16);
    return inside ? -distance : distance;
}

void assert_signed_is_exact(const fw_image *mask, bool wrap, size_t samples) {
    fw_image *field = bake_signed(mask, &(fw_signed_params){.wrap = wrap});
    size_t count = fw_image_pixel_count(mask);
    uint64_t seed = 7;
    for (size_t i = 0; i < (samples ? samples : count); i++) {
        size_t at = !samples || i == 0 ? i
                    : i == 1           ? count - 1
                                       : (size_t)test_random(&seed, 0, (double)count);
        int x = (int)(at % (size_t)mask->width);
        int y = (int)(at / (size_t)mask->width);
        double expected = signed_by_brute_force(mask, x, y, wrap);
        assert_that(fabs(field->pixels[at] - expected) <= 2e-7 * fabs(expected),
                    "(%d, %d) of %dx%d, wrap %d, is %.9g, not %.9g", x, y, mask->width,
                    mask->height, wrap, field->pixels[at], expected);
    }
    fw_image_destroy(field);
}

static double coverage(exact_distance *distance, const double *numbers, int x, int y) {
    double centre = distance(numbers, x, y);
    if (fabs(centre) > 1) {
        return centre < 0;
    }
    double sum = 0;
    for (int j = 0; j < SUBSAMPLES; j++) {
        for (int i = 0; i < SUBSAMPLES; i++) {
            double d = distance(numbers, x - 0.5 + (i + 0.5) / SUBSAMPLES,
                                y - 0.5 + (j + 0.5) / SUBSAMPLES);
            sum += fmin(fmax(0.5 - d * SUBSAMPLES, 0), 1);
        }
    }
    return sum / (SUBSAMPLES * SUBSAMPLES);
}

fw_image *covered_mask(int width, int height, exact_distance *distance, const double *numbers) {
    fw_image *mask = blank(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *fw_image_at(mask, x, y) =
                (float)(round(255 * coverage(distance, numbers, x, y)) / 255);
        }
    }
    return mask;
}

double disc_distance(const double *numbers, double x, double y) {
    return hypot(x - numbers[0], y - numbers[1]) - numbers[2];
}

void write_mask(const char *name, const fw_image *mask) {
    fw_error error;
    assert_ok(fw_image_write(mask, test_path(name), NULL, &error), error);
}
