/** What a pass drew: as numbers, and for the eye. */
#include "toy/player.h"

#include "base/error.h"
#include "data/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FACES_ACROSS = 3,
    FACES_DOWN = 2,
};

static bool check_pass(const fw_toy_player *player, fw_toy_pass pass, fw_error *error) {
    return fw_toy_has_pass(player->toy, pass) ||
           fw_fail(error, FW_ERROR_USAGE, "%s: it has no %s; `fieldwork info` lists its passes",
                   player->toy->path,
                   (unsigned)pass < FW_TOY_PASSES ? fw_toy_pass_names[pass] : "such pass");
}

/** Reading the flag waits for the passes, so it is done only where the caller waits anyway. */
static bool tell_of_cut_loops(fw_toy_player *player, fw_error *error) {
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        fw_running_pass *running = &player->passes[pass];
        if (!running->loops_cut || running->told_of_cut) {
            continue;
        }
        uint32_t cut = 0;
        fw_gpu_wait(player->gpu);
        if (!fw_buffer_read(running->loops_cut, 0, sizeof cut, &cut, error)) {
            return false;
        }
        if (cut) {
            running->told_of_cut = true;
            fw_note(
                &player->params.notes,
                "%s: this software driver stopped its loops after 65,535 turns in all, so some "
                "pixels are wrong; lower its counts of steps or samples, or use a graphics card",
                player->toy->passes[pass].text.name);
        }
    }
    return true;
}

void fw_toy_player_size(const fw_toy_player *player, fw_toy_pass pass, int size[2]) {
    fw_toy_target_size(player, pass, size);
    size[0] *= pass == FW_TOY_CUBE_A ? FACES_ACROSS : 1;
    size[1] *= pass == FW_TOY_CUBE_A ? FACES_DOWN : 1;
}

static void turn_over(fw_image *image) {
    size_t length = (size_t)image->width * (size_t)image->channels;
    for (int y = 0; y < image->height / 2; y++) {
        float *upper = fw_image_at(image, 0, y);
        float *lower = fw_image_at(image, 0, image->height - 1 - y);
        for (size_t i = 0; i < length; i++) {
            float held = upper[i];
            upper[i] = lower[i];
            lower[i] = held;
        }
    }
}

/** Gives a block of a target of bytes as floats, top row first. */
static bool read_bytes(const fw_texture *target, const fw_texel_block *block, float *pixels,
                       fw_error *error) {
    size_t length = 4 * (size_t)block->width;
    uint8_t *bytes = fw_alloc((size_t)block->height, length, error);
    bool read = bytes && fw_texture_read(target, block, bytes, error);
    for (size_t y = (size_t)block->height; read && y-- > 0; pixels += length) {
        for (size_t i = 0; i < length; i++) {
            pixels[i] = (float)bytes[y * length + i] / UINT8_MAX;
        }
    }
    free(bytes);
    return read;
}

/** A face has its top row first already. */
static fw_image *read_cube(fw_toy_player *player, fw_error *error) {
    int whole[2];
    fw_toy_player_size(player, FW_TOY_CUBE_A, whole);
    fw_image *image =
        tell_of_cut_loops(player, error) ? fw_image_create(whole[0], whole[1], 4, error) : NULL;
    fw_texel_block block = {
        .width = FW_TOY_CUBE_SIDE, .height = FW_TOY_CUBE_SIDE, .row_length = whole[0]};
    for (; image && block.layer < FACES_ACROSS * FACES_DOWN; block.layer++) {
        float *corner = fw_image_at(image, block.layer % FACES_ACROSS * FW_TOY_CUBE_SIDE,
                                    block.layer / FACES_ACROSS * FW_TOY_CUBE_SIDE);
        if (!fw_texture_read(player->passes[FW_TOY_CUBE_A].latest, &block, corner, error)) {
            fw_image_destroy(image);
            return NULL;
        }
    }
    return image;
}

fw_image *fw_toy_read_rows(fw_toy_player *player, fw_toy_pass pass, int first_row, int rows,
                           fw_error *error) {
    const fw_texel_block block = {.y = player->params.height - first_row - rows,
                                  .width = player->params.width,
                                  .height = rows};
    const fw_texture *target = player->passes[pass].latest;
    bool bytes = fw_toy_target_texel(player, pass) == FW_TEXEL_RGBA8;
    fw_image *image =
        tell_of_cut_loops(player, error) ? fw_image_create(block.width, rows, 4, error) : NULL;
    if (!image || !(bytes ? read_bytes(target, &block, image->pixels, error)
                          : fw_texture_read(target, &block, image->pixels, error))) {
        fw_image_destroy(image);
        return NULL;
    }
    if (!bytes) {
        turn_over(image);
    }
    return image;
}

fw_image *fw_toy_player_read(fw_toy_player *player, fw_toy_pass pass, fw_error *error) {
    if (!check_pass(player, pass, error)) {
        return NULL;
    }
    return pass == FW_TOY_CUBE_A ? read_cube(player, error)
                                 : fw_toy_read_rows(player, pass, 0, player->params.height, error);
}

bool fw_toy_player_pixel(fw_toy_player *player, fw_toy_pass pass, int x, int y, float rgba[4],
                         fw_error *error) {
    if (!check_pass(player, pass, error)) {
        return false;
    }
    int size[2];
    fw_toy_player_size(player, pass, size);
    if (x < 0 || y < 0 || x >= size[0] || y >= size[1]) {
        return fw_fail(error, FW_ERROR_USAGE, "there is no pixel %d,%d; give one within %d by %d",
                       x, y, size[0], size[1]);
    }
    fw_texel_block block = {.x = x, .y = size[1] - 1 - y, .width = 1, .height = 1};
    if (pass == FW_TOY_CUBE_A) {
        block.x = x % FW_TOY_CUBE_SIDE;
        block.y = y % FW_TOY_CUBE_SIDE;
        block.layer = y / FW_TOY_CUBE_SIDE * FACES_ACROSS + x / FW_TOY_CUBE_SIDE;
    }
    const fw_texture *target = player->passes[pass].latest;
    return fw_toy_target_texel(player, pass) == FW_TEXEL_RGBA8
               ? read_bytes(target, &block, rgba, error)
               : fw_texture_read(target, &block, rgba, error);
}

/** shaders/toy/show.frag does the same. */
static void map_pixel(const float rgba[4], const fw_toy_view *view, float rgb[3]) {
    static const float magenta[3] = {1, 0, 1};
    static const float cyan[3] = {0, 1, 1};
    const float *warning = NULL;
    for (int part = 0; view->warn && part < 4; part++) {
        warning = isnan(rgba[part]) ? magenta : isinf(rgba[part]) && !warning ? cyan : warning;
    }
    for (int part = 0; part < 3; part++) {
        float value = warning ? warning[part] : rgba[view->alpha ? 3 : part];
        rgb[part] = value > 0 ? FW_MIN(value, 1) : 0;
    }
}

fw_image *fw_toy_for_display(const fw_image *pixels, const fw_toy_view *view, fw_error *error) {
    if (pixels->channels != 4) {
        fw_error_set(error, FW_ERROR_USAGE, "a pass has 4 channels, not %d; give one that was read",
                     pixels->channels);
        return NULL;
    }
    const fw_toy_view chosen = view ? *view : (fw_toy_view){0};
    fw_image *display = fw_image_create(pixels->width, pixels->height, 3, error);
    for (size_t i = 0; display && i < fw_image_pixel_count(pixels); i++) {
        map_pixel(pixels->pixels + 4 * i, &chosen, display->pixels + 3 * i);
    }
    return display;
}

bool fw_toy_show_in(fw_toy_player *player, const fw_toy_view *view, fw_texture *target,
                    const int size[2], fw_error *error) {
    const fw_toy_view chosen = view ? *view : (fw_toy_view){0};
    if (!check_pass(player, chosen.pass, error) || !tell_of_cut_loops(player, error)) {
        return false;
    }
    const fw_binding bindings[] = {
        {"picture", .texture = player->passes[chosen.pass].latest},
        {"window_size", .value = {size[0], size[1]}},
        {"warn", .value = {chosen.warn}},
        {"alpha", .value = {chosen.alpha}},
        {0},
    };
    const fw_gpu_pass show = {.shader = "toy/show.frag",
                              .prelude = chosen.pass == FW_TOY_CUBE_A ? "#define CUBE\n" : "",
                              .bindings = bindings,
                              .targets = {target},
                              .width = size[0],
                              .height = size[1]};
    return fw_gpu_run(player->gpu, &show, error);
}

bool fw_toy_player_show(fw_toy_player *player, const fw_toy_view *view, int width, int height,
                        fw_error *error) {
    return fw_toy_show_in(player, view, NULL, (int[2]){width, height}, error);
}
