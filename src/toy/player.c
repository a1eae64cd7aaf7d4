/** A player's life, and the textures that its passes draw in. */
#include "toy/player.h"

#include "base/error.h"

#include <stdlib.h>

void fw_toy_target_size(const fw_toy_player *player, fw_toy_pass pass, int size[2]) {
    size[0] = pass == FW_TOY_CUBE_A ? FW_TOY_CUBE_SIDE : player->params.width;
    size[1] = pass == FW_TOY_CUBE_A ? FW_TOY_CUBE_SIDE : player->params.height;
}

static bool is_read(const fw_toy_player *player, fw_toy_pass pass, bool by_mipmaps) {
    for (int i = 0; i < FW_TOY_PASSES * FW_TOY_CHANNELS; i++) {
        const fw_toy_channel *channel =
            &player->passes[i / FW_TOY_CHANNELS].channels[i % FW_TOY_CHANNELS];
        if (channel->feed == FW_FEED_PASS && channel->pass == pass &&
            (!by_mipmaps || channel->sampling.filter == FW_FILTER_MIPMAP)) {
            return true;
        }
    }
    return false;
}

fw_texel fw_toy_target_texel(const fw_toy_player *player, fw_toy_pass pass) {
    // A card gains nothing that shows, and may round to either neighbour.
    bool bytes = player->params.bytes && pass == FW_TOY_IMAGE && !is_read(player, pass, false) &&
                 fw_gpu_describe(player->gpu)->software;
    return bytes ? FW_TEXEL_RGBA8 : pass == FW_TOY_CUBE_A ? FW_TEXEL_RGBA16F : FW_TEXEL_RGBA32F;
}

/** The site gives every buffer two textures, so a pixel that is discarded keeps its value of two
 *  frames before. Where nothing can tell, one serves. */
static bool needs_two(const fw_toy_player *player, fw_toy_pass pass) {
    for (int i = 0; i < FW_TOY_CHANNELS; i++) {
        const fw_toy_channel *channel = &player->passes[pass].channels[i];
        if (channel->feed == FW_FEED_PASS && channel->pass == pass) {
            return true;
        }
    }
    return pass != FW_TOY_IMAGE && player->toy->passes[pass].discards;
}

/** Makes an empty target, or one that starts as `old`. */
static fw_texture *make_target(fw_toy_player *player, fw_toy_pass pass, const int size[2],
                               const fw_texture *old, fw_arena *arena, fw_error *error) {
    bool cube = pass == FW_TOY_CUBE_A;
    const fw_texture_params shape = {.width = size[0],
                                     .height = size[1],
                                     .texel = fw_toy_target_texel(player, pass),
                                     .shape = cube ? FW_TEXTURE_CUBE : FW_TEXTURE_2D,
                                     .mipmaps = is_read(player, pass, true)};
    fw_texture *texture = fw_texture_create(player->gpu, arena, &shape, error);
    return texture && fw_texture_clear(texture, error) &&
                   (!old || fw_texture_copy(texture, old, error))
               ? texture
               : NULL;
}

static bool make_targets(fw_toy_player *player, fw_toy_pass pass, const int size[2],
                         fw_texture *made[2], fw_arena *arena, fw_error *error) {
    const fw_running_pass *running = &player->passes[pass];
    if (!running->program) {
        return true;
    }
    made[0] = make_target(player, pass, size, running->latest, arena, error);
    if (made[0] && needs_two(player, pass)) {
        made[1] = make_target(player, pass, size, running->next, arena, error);
        return made[1] != NULL;
    }
    return made[0] != NULL;
}

static bool check_size(const fw_gpu *gpu, int width, int height, fw_error *error) {
    int most = fw_gpu_describe(gpu)->max_texture_side;
    return (FW_MIN(width, height) >= 1 && FW_MAX(width, height) <= most) ||
           fw_fail(error, FW_ERROR_USAGE,
                   "a shader cannot draw %d by %d pixels here; give each side from 1 up to %d",
                   width, height, most);
}

bool fw_toy_player_resize(fw_toy_player *player, int width, int height, fw_error *error) {
    if (player->passes[FW_TOY_IMAGE].latest && width == player->params.width &&
        height == player->params.height) {
        return true;
    }
    fw_arena arena = {0};
    fw_texture *made[FW_TOY_CUBE_A][2] = {0};
    bool done = check_size(player->gpu, width, height, error);
    for (fw_toy_pass pass = 0; done && pass < FW_TOY_CUBE_A; pass++) {
        done = make_targets(player, pass, (int[2]){width, height}, made[pass], &arena, error);
    }
    if (!done) {
        fw_arena_clear(&arena);
        return false;
    }
    for (fw_toy_pass pass = 0; pass < FW_TOY_CUBE_A; pass++) {
        player->passes[pass].latest = made[pass][0];
        player->passes[pass].next = made[pass][1];
    }
    fw_arena_clear(&player->targets);
    player->targets = arena;
    player->prepared.turns = 0;
    player->params.width = width;
    player->params.height = height;
    return true;
}

static bool make_cube(fw_toy_player *player, fw_error *error) {
    fw_texture *made[2] = {0};
    bool done = make_targets(player, FW_TOY_CUBE_A, (int[2]){FW_TOY_CUBE_SIDE, FW_TOY_CUBE_SIDE},
                             made, &player->arena, error);
    player->passes[FW_TOY_CUBE_A].latest = made[0];
    player->passes[FW_TOY_CUBE_A].next = made[1];
    return done;
}

static bool make_keyboard(fw_toy_player *player, fw_error *error) {
    for (int i = 0; i < FW_TOY_PASSES * FW_TOY_CHANNELS; i++) {
        if (player->passes[i / FW_TOY_CHANNELS].channels[i % FW_TOY_CHANNELS].feed ==
            FW_FEED_KEYBOARD) {
            const fw_texture_params shape = {
                .width = FW_KEY_CODES, .height = FW_KEY_ROWS, .texel = FW_TEXEL_R8};
            player->keyboard = fw_texture_create(player->gpu, &player->arena, &shape, error);
            return player->keyboard != NULL;
        }
    }
    return true;
}

static bool start(fw_toy_player *player, fw_error *error) {
    fw_toy_player_params *params = &player->params;
    params->width = params->width ? params->width : 1280;
    params->height = params->height ? params->height : 720;
    params->timed |= params->stats != NULL;
    if (!check_size(player->gpu, params->width, params->height, error)) {
        return false;
    }
    fw_seconds began = fw_seconds_now();
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        if (fw_toy_has_pass(player->toy, pass) && !fw_toy_compile(player, pass, error)) {
            return false;
        }
    }
    fw_stats_add_stage(params->stats, "compile", began);
    began = fw_seconds_now();
    bool made = fw_toy_upload_media(player, error) && make_keyboard(player, error) &&
                make_cube(player, error) &&
                fw_toy_player_resize(player, params->width, params->height, error);
    fw_gpu_end_stage(player->gpu, params->stats, "upload", &began);
    return made;
}

fw_toy_player *fw_toy_player_create(fw_gpu *gpu, const fw_toy *toy,
                                    const fw_toy_player_params *params, fw_error *error) {
    fw_toy_player *player = fw_alloc(1, sizeof *player, error);
    if (!player) {
        return NULL;
    }
    player->gpu = gpu;
    player->toy = toy;
    player->params = params ? *params : (fw_toy_player_params){0};
    if (!start(player, error)) {
        fw_toy_player_destroy(player);
        return NULL;
    }
    return player;
}

void fw_toy_player_destroy(fw_toy_player *player) {
    if (player) {
        fw_arena_clear(&player->targets);
        fw_arena_clear(&player->arena);
        free(player);
    }
}

bool fw_toy_player_reset(fw_toy_player *player, fw_error *error) {
    player->frame = player->prepared.turns = 0;
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        fw_running_pass *running = &player->passes[pass];
        if ((running->latest && !fw_texture_clear(running->latest, error)) ||
            (running->next && !fw_texture_clear(running->next, error))) {
            return false;
        }
    }
    return true;
}

int fw_toy_player_frame(const fw_toy_player *player) {
    return player->frame;
}

void fw_toy_player_set_frame(fw_toy_player *player, int frame) {
    // A click or a press belongs to a frame that was passed over.
    if (frame > player->frame) {
        fw_controls_end_frame(&player->controls);
    }
    player->frame = frame;
}

void fw_toy_player_mouse(fw_toy_player *player, double x, double y, bool down) {
    fw_controls_mouse(&player->controls, x, y, down);
}

void fw_toy_player_key(fw_toy_player *player, int code, bool down) {
    fw_controls_key(&player->controls, code, down);
}

void fw_toy_player_take_controls(fw_toy_player *player, const fw_toy_player *from,
                                 const double scale[2]) {
    fw_controls controls = from->controls;
    for (int axis = 0; axis < 2; axis++) {
        controls.pointer[axis] *= scale[axis];
        controls.dragged[axis] *= scale[axis];
        controls.clicked[axis] *= scale[axis];
    }
    player->controls = controls;
}

double fw_toy_player_seconds(const fw_toy_player *player, fw_toy_pass pass) {
    return fw_toy_has_pass(player->toy, pass) ? player->passes[pass].seconds : 0;
}
