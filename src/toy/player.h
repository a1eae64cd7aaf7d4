/** A toy on the GPU. */
#ifndef FW_TOY_PLAYER_H
#define FW_TOY_PLAYER_H

#include "gpu/pass.h"
#include "toy/controls.h"
#include "toy/strips.h"
#include "toy/toy.h"

enum {
    FW_TOY_CUBE_SIDE = 1024
};

typedef struct fw_running_pass {
    const struct fw_program *program;
    /** The toy's, with guessed shapes settled. */
    fw_toy_channel channels[FW_TOY_CHANNELS];
    fw_texture *media[FW_TOY_CHANNELS];
    /** What it last wrote; and, if it has to keep that while it writes, where it writes next. */
    fw_texture *latest, *next;
    fw_strips strips;
    double seconds;
    fw_buffer *loops_cut; /**< One word, which the shader sets. NULL if it does not watch. */
    bool told_of_cut;
    /** The same program without the watch, once the pass has run long enough to repay it. */
    const struct fw_program *unwatched;
    unsigned draws;
} fw_running_pass;

struct fw_toy_player {
    fw_gpu *gpu;
    const fw_toy *toy;
    fw_toy_player_params params;
    fw_arena arena, targets; /**< The second holds what depends on the size. */
    fw_running_pass passes[FW_TOY_PASSES];
    int frame;
    fw_controls controls;
    fw_texture *keyboard;
    /** What fw_toy_player_draw_rows() last drew the earlier passes for. */
    struct {
        int frame, turns;
        double time;
    } prepared;
};

/** Fills the pass's `program`, `channels` and `loops_cut`. */
bool fw_toy_compile(fw_toy_player *player, fw_toy_pass pass, fw_error *error);

/** The program for the pass's next draw. */
const struct fw_program *fw_toy_next_program(fw_toy_player *player, fw_toy_pass pass);

/** Fills the `media` of every pass. */
bool fw_toy_upload_media(fw_toy_player *player, fw_error *error);

/** As fw_toy_player_show(), but in `target` unless that is NULL. */
bool fw_toy_show_in(fw_toy_player *player, const fw_toy_view *view, fw_texture *target,
                    const int size[2], fw_error *error);

/** Rows of a pass, as fw_toy_player_read() gives all of them. */
fw_image *fw_toy_read_rows(fw_toy_player *player, fw_toy_pass pass, int first_row, int rows,
                           fw_error *error);

/** The width and height that a pass draws at. */
void fw_toy_target_size(const fw_toy_player *player, fw_toy_pass pass, int size[2]);

fw_texel fw_toy_target_texel(const fw_toy_player *player, fw_toy_pass pass);

#endif
