#include "base/memory.h"
#include "data/image.h"
#include "fieldwork/io.h"
#include "support/testing.h"

enum {
    SIDE = 20
};

typedef struct rgba {
    float parts[4];
} rgba;

/** A square of `figure`, `side` pixels across, on `ground`, with `corner` at the top left. */
static const char *write_square(const char *name, int side, rgba figure, rgba ground, rgba corner) {
    rgba pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool within = i % SIDE >= SIDE - side && i / SIDE >= SIDE - side;
        pixels[i] = i == 0 ? corner : within ? figure : ground;
    }
    fw_error error;
    assert_ok(
        fw_image_write(&(fw_image){SIDE, SIDE, 4, (float *)pixels}, test_path(name), NULL, &error),
        error);
    return test_path(name);
}

static size_t count_inside(const char *path, fw_channel asked, fw_channel expected) {
    test_notes heard = {0};
    fw_error error;
    fw_channel chosen;
    fw_image *mask =
        fw_mask_read(path, &(fw_mask_read_params){.channel = asked, .notes = test_listen(&heard)},
                     &chosen, &error);
    assert_ok(mask, error);
    assert_int_equal(chosen, expected);
    assert_int_equal(strstr(heard.text, fw_channel_names[expected]) != NULL,
                     asked == FW_CHANNEL_AUTO);
    size_t count = 0;
    for (size_t i = 0; i < fw_image_pixel_count(mask); i++) {
        count += mask->pixels[i] > 0.5F;
    }
    fw_image_destroy(mask);
    return count;
}

static const rgba black = {{0, 0, 0, 1}}, white = {{1, 1, 1, 1}}, red = {{1, 0, 0, 1}};
static const rgba clear = {{0, 0, 0, 0}}, clear_white = {{1, 1, 1, 0}};

static void the_channel_that_holds_the_shape_is_chosen_and_named(void **state) {
    (void)state;
    const struct {
        int side;
        rgba figure, ground, corner;
        fw_channel channel;
        size_t inside;
    } cases[] = {
        {8, black, clear, clear, FW_CHANNEL_ALPHA, 64},
        {8, black, clear_white, clear, FW_CHANNEL_ALPHA, 64},
        {8, black, clear, white, FW_CHANNEL_ALPHA, 65},
        {1, red, clear, clear, FW_CHANNEL_ALPHA, 1},
        {1, clear_white, black, black, FW_CHANNEL_ALPHA, 399},
        {8, white, black, black, FW_CHANNEL_BRIGHTNESS, 64},
        {8, black, white, clear_white, FW_CHANNEL_BRIGHTNESS, 336},
        {8, red, black, black, FW_CHANNEL_BRIGHTNESS, 0},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        const char *names[] = {"a.png", "a.tif", "a.exr"};
        for (size_t j = 0; j < FW_COUNT_OF(names); j++) {
            const char *path = write_square(names[j], cases[i].side, cases[i].figure,
                                            cases[i].ground, cases[i].corner);
            assert_int_equal(count_inside(path, FW_CHANNEL_AUTO, cases[i].channel),
                             cases[i].inside);
        }
    }
}

static void a_channel_that_is_asked_for_is_read(void **state) {
    (void)state;
    const char *path =
        write_square("b.png", 8, (rgba){{1, 0, 0, 0}}, (rgba){{0, 1, 0, 1}}, (rgba){{0, 0, 1, 1}});
    const size_t counts[] = {0, 336, 335, 64, 335, 1};
    for (fw_channel channel = FW_CHANNEL_ALPHA; channel <= FW_CHANNEL_BLUE; channel++) {
        assert_int_equal(count_inside(path, channel, channel), counts[channel]);
    }
    fw_error error;
    assert_ok(fw_image_write(&(fw_image){1, 1, 1, (float[]){1}}, path, NULL, &error), error);
    assert_int_equal(count_inside(path, FW_CHANNEL_BLUE, FW_CHANNEL_BLUE), 1);
    assert_null(
        fw_mask_read(path, &(fw_mask_read_params){.channel = FW_CHANNEL_ALPHA}, NULL, &error));
    assert_contains(error.message, "b.png: it has no alpha");
}

static void real_icons_and_silhouettes_give_their_shapes(void **state) {
    (void)state;
    assert_int_equal(count_inside(test_data("masks/cog-8x.png"), FW_CHANNEL_AUTO, FW_CHANNEL_ALPHA),
                     2147);
    assert_int_equal(
        count_inside(test_data("masks/aperture.png"), FW_CHANNEL_AUTO, FW_CHANNEL_ALPHA), 88080);
    assert_int_equal(
        count_inside(test_data("masks/horse.png"), FW_CHANNEL_AUTO, FW_CHANNEL_BRIGHTNESS),
        400 * 328 - 43412);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_channel_that_holds_the_shape_is_chosen_and_named),
        cmocka_unit_test(a_channel_that_is_asked_for_is_read),
        cmocka_unit_test(real_icons_and_silhouettes_give_their_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
