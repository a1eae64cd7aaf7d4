/** One frame: its uniforms, and its passes in the site's order. */
#include "toy/player.h"

#include "base/error.h"
#include "fieldwork/frames.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#define SECONDS_IN_A_DAY 86400.0
/** Of the Unix epoch. */
#define YEAR_2000_SECONDS 946684800.0

enum {
    MAX_BINDINGS = 128,
    MAX_NAME_SIZE = 128,
};

typedef struct uniforms {
    fw_binding list[MAX_BINDINGS];
    size_t count;
    char names[MAX_BINDINGS][MAX_NAME_SIZE];
} uniforms;

static fw_binding *add(uniforms *all, const char *name, double x, double y, double z, double w) {
    fw_binding *binding = &all->list[all->count++];
    *binding = (fw_binding){.name = name, .value = {x, y, z, w}};
    binding[1].name = NULL;
    return binding;
}

static void add_number(uniforms *all, const char *name, double number) {
    add(all, name, number, 0, 0, 0);
}

static void add_vector(uniforms *all, const char *name, const double parts[4]) {
    add(all, name, parts[0], parts[1], parts[2], parts[3]);
}

/** A name for the binding that is added next. */
static const char *join(uniforms *all, const char *start, int number, const char *end) {
    char *name = all->names[all->count];
    if (number < 0) {
        snprintf(name, MAX_NAME_SIZE, "%s%s", start, end);
    } else {
        snprintf(name, MAX_NAME_SIZE, "%s%d%s", start, number, end);
    }
    return name;
}

static fw_toy_moment with_defaults(const fw_toy_moment *given) {
    fw_toy_moment moment = given ? *given : (fw_toy_moment){0};
    moment.delta = moment.delta > 0 ? moment.delta : 1.0 / FW_DEFAULT_FPS;
    moment.rate = moment.rate > 0 ? moment.rate : 1 / moment.delta;
    if (moment.date[0] == 0) {
        double days = floor(fmin(fmax(moment.time, -1e12), 1e12) / SECONDS_IN_A_DAY);
        time_t midnight = (time_t)(YEAR_2000_SECONDS + days * SECONDS_IN_A_DAY);
        struct tm day = {0};
        gmtime_r(&midnight, &day);
        moment.date[0] = 1900 + day.tm_year;
        moment.date[1] = day.tm_mon;
        moment.date[2] = day.tm_mday;
        moment.date[3] = moment.time - days * SECONDS_IN_A_DAY;
    }
    return moment;
}

static void add_site_uniforms(uniforms *all, const fw_toy_player *player, const int size[2],
                              const fw_toy_moment *moment) {
    double mouse[4];
    fw_controls_site_mouse(&player->controls, mouse);
    add(all, "iResolution", size[0], size[1], 1, 0);
    add_number(all, "iTime", moment->time);
    add_number(all, "iGlobalTime", moment->time);
    add_number(all, "iTimeDelta", moment->delta);
    add_number(all, "iFrame", player->frame);
    add_number(all, "iFrameRate", moment->rate);
    add_vector(all, "iMouse", mouse);
    add_vector(all, "iDate", moment->date);
    add_number(all, "iSampleRate", 44100);
}

static void add_viewer_uniforms(uniforms *all, const fw_toy_player *player, const int size[2],
                                const fw_toy_moment *moment) {
    const double *pointer = player->controls.pointer;
    add(all, "u_resolution", size[0], size[1], 1, 0);
    add_number(all, "u_time", moment->time);
    add_number(all, "u_delta", moment->delta);
    add_number(all, "u_frame", player->frame);
    add(all, "u_mouse", pointer[0], pointer[1], 0, 0);
    add_vector(all, "u_date", moment->date);
    add_number(all, "u_pixelDensity", 1);
    add(all, "resolution", size[0], size[1], 1, 0);
    add_number(all, "time", moment->time);
    add(all, "mouse", pointer[0] / size[0], pointer[1] / size[1], 0, 0);
}

/** NULL if it reads nothing. */
static fw_texture *channel_texture(const fw_toy_player *player, const fw_running_pass *running,
                                   int index, int size[3]) {
    const fw_toy_channel *channel = &running->channels[index];
    size[2] = 1;
    if (channel->feed == FW_FEED_MEDIA) {
        size[0] = channel->media->width;
        size[1] = channel->media->height;
        size[2] = FW_MAX(channel->media->depth, 1);
        return running->media[index];
    }
    if (channel->feed == FW_FEED_KEYBOARD) {
        size[0] = FW_KEY_CODES;
        size[1] = FW_KEY_ROWS;
        return player->keyboard;
    }
    if (channel->feed == FW_FEED_PASS) {
        fw_toy_target_size(player, channel->pass, size);
        return player->passes[channel->pass].latest;
    }
    size[2] = 0;
    return NULL;
}

static void add_channel(uniforms *all, const fw_toy_player *player, const fw_running_pass *running,
                        int index, double time) {
    const fw_toy_channel *channel = &running->channels[index];
    int size[3] = {0};
    fw_binding sampler = {.name = channel->uniform,
                          .texture = channel_texture(player, running, index, size),
                          .sampling = channel->sampling};
    const double resolution[4] = {size[0], size[1], size[2]};
    time = channel->plays ? time : 0;
    *add(all, NULL, 0, 0, 0, 0) = sampler;
    add_vector(all, join(all, channel->uniform, -1, "Resolution"), resolution);
    if (index < FW_SHADERTOY_CHANNELS && channel->uniform == fw_site_channels[index]) {
        add_vector(all, join(all, "iChannelResolution[", index, "]"), resolution);
        add_number(all, join(all, "iChannelTime[", index, "]"), time);
        add_vector(all, join(all, "iCh", index, ".size"), resolution);
        add_number(all, join(all, "iCh", index, ".time"), time);
        add_number(all, join(all, "iCh", index, ".loaded"), sampler.texture != NULL);
        sampler.name = join(all, "iCh", index, ".sampler");
        *add(all, NULL, 0, 0, 0, 0) = sampler;
    }
}

/** `rows` has the lowest and how many, or zeros for all. */
static bool draw_rows(fw_toy_player *player, fw_toy_pass pass, const fw_toy_moment *moment,
                      const int rows[2], const double span[2], fw_error *error) {
    fw_running_pass *running = &player->passes[pass];
    const fw_toy_stage *stage = &player->toy->passes[pass];
    int size[2];
    fw_toy_target_size(player, pass, size);
    uniforms all;
    all.count = 0;
    add_site_uniforms(&all, player, size, moment);
    add_viewer_uniforms(&all, player, size, moment);
    for (int i = 0; i < FW_TOY_CHANNELS; i++) {
        if (running->channels[i].uniform) {
            add_channel(&all, player, running, i, moment->time);
        }
    }
    add(&all, "fw_loop_report", 0, 0, 0, 0)->buffer = running->loops_cut;
    add(&all, "fw_size", size[0], size[1], 0, 0);
    fw_binding *face = add(&all, "fw_cube_face", 0, 0, 0, 0);
    fw_texture *target = running->next ? running->next : running->latest;
    const fw_gpu_crop crop = {
        .y = rows[0], .width = size[0], .height = rows[1] ? rows[1] : size[1]};
    fw_gpu_pass work = {.shader = stage->text.name,
                        .program = fw_toy_next_program(player, pass),
                        .bindings = all.list,
                        .more_bindings = player->toy->bindings,
                        .targets = {target},
                        .width = size[0],
                        .height = size[1],
                        .crop = &crop};
    // The site keeps what a discarded pixel had, and the viewers of plain shaders do not.
    bool done = !stage->plain || !stage->discards || fw_texture_clear(target, error);
    int layers = pass == FW_TOY_CUBE_A ? 6 : 1;
    double share = (span[1] - span[0]) / layers;
    for (; done && work.layer < layers; work.layer++) {
        face->value[0] = work.layer;
        double from = span[0] + share * work.layer;
        done = fw_strips_draw(&running->strips, player->gpu, work, &player->params.progress,
                              (double[2]){from, from + share}, error);
    }
    if (done && running->next) {
        running->next = running->latest;
        running->latest = target;
    }
    return done && fw_texture_make_mipmaps(target, error);
}

static bool draw(fw_toy_player *player, fw_toy_pass pass, const fw_toy_moment *moment,
                 const double span[2], fw_error *error) {
    return draw_rows(player, pass, moment, (const int[2]){0}, span, error);
}

static bool draw_timed(fw_toy_player *player, fw_toy_pass pass, const fw_toy_moment *moment,
                       const double span[2], fw_error *error) {
    fw_gpu_wait(player->gpu);
    fw_seconds began = fw_seconds_now();
    bool done = draw(player, pass, moment, span, error);
    fw_gpu_wait(player->gpu);
    player->passes[pass].seconds = fw_seconds_now().wall - began.wall;
    fw_stats_add_stage(player->params.stats, fw_toy_pass_names[pass], began);
    return done;
}

static bool upload_keys(const fw_toy_player *player, fw_error *error) {
    const fw_texel_block keys = {.width = FW_KEY_CODES, .height = FW_KEY_ROWS};
    return !player->keyboard ||
           fw_texture_write(player->keyboard, &keys, player->controls.keys, error);
}

fw_image *fw_toy_player_draw_rows(fw_toy_player *player, const fw_toy_moment *moment,
                                  fw_toy_pass pass, int first_row, int rows, fw_error *error) {
    if (fw_toy_has_feedback(player->toy) || pass == FW_TOY_CUBE_A ||
        !fw_toy_has_pass(player->toy, pass) || first_row < 0 || rows < 1 ||
        rows > player->params.height - first_row) {
        fw_error_set(
            error, FW_ERROR_USAGE,
            "%s: those rows cannot be drawn alone; ask for rows of a flat pass that it has, "
            "in a shader with no feedback",
            player->toy->path);
        return NULL;
    }
    const fw_toy_moment now = with_defaults(moment);
    const double span[2] = {0, 0};
    bool prepared = player->prepared.frame == player->frame && player->prepared.time == now.time;
    int turn = prepared ? player->prepared.turns : 0;
    bool drawn = upload_keys(player, error);
    int own_turn = fw_toy_turn_of(pass);
    for (; drawn && turn < own_turn; turn++) {
        fw_toy_pass earlier = fw_toy_pass_at_turn(turn);
        drawn = !player->passes[earlier].program || draw(player, earlier, &now, span, error);
    }
    player->prepared.frame = player->frame;
    player->prepared.time = now.time;
    player->prepared.turns = drawn ? own_turn : 0;
    const int from_below[2] = {player->params.height - first_row - rows, rows};
    return drawn && draw_rows(player, pass, &now, from_below, span, error)
               ? fw_toy_read_rows(player, pass, first_row, rows, error)
               : NULL;
}

bool fw_toy_player_step(fw_toy_player *player, const fw_toy_moment *moment, fw_error *error) {
    const fw_toy_moment now = with_defaults(moment);
    player->prepared.turns = 0;
    if (!upload_keys(player, error)) {
        return false;
    }
    fw_toy_pass due[FW_TOY_PASSES];
    int count = 0;
    for (int turn = 0; turn < FW_TOY_PASSES; turn++) {
        fw_toy_pass pass = fw_toy_pass_at_turn(turn);
        if (player->passes[pass].program && (!now.unseen || player->toy->passes[pass].lasts)) {
            due[count++] = pass;
        }
    }
    for (int i = 0; i < count; i++) {
        const double span[2] = {(double)i / count, (i + 1.0) / count};
        if (!(player->params.timed ? draw_timed : draw)(player, due[i], &now, span, error)) {
            return false;
        }
    }
    fw_controls_end_frame(&player->controls);
    player->frame += player->frame < INT_MAX;
    fw_stats_add_count(player->params.stats, "frames_stepped", 1);
    return true;
}
