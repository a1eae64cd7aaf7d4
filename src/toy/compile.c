/** A pass's program: the user's text, with the site's uniforms before it and a main() after. */
#include "toy/player.h"

#include "base/text.h"
#include "gpu/user_program.h"

#include <stdio.h>
#include <string.h>

#define UNIT "toy.frag"

enum {
    /** After the first so many draws, only one in so many watches for cut loops. */
    WATCH_PERIOD = 16,
    /** A longer shader does not notice the watch, and would notice a second compile. */
    MAX_UNWATCHED_BYTES = 4096,
};

static bool is_wanted(const fw_user_shader *shader, const char *name) {
    return fw_user_shader_mentions(shader, name) && !fw_user_shader_declares(shader, name) &&
           !fw_user_shader_defines(shader, name);
}

/** Only those that it lacks, since a port from the site declares them, and not always alike. */
static void declare_uniforms(fw_text *text, const fw_user_shader *shader,
                             const fw_toy_channel *channels) {
    static const char *const uniforms[][3] = {
        {"vec3", "iResolution", ""},
        {"float", "iTime", ""},
        {"float", "iGlobalTime", ""},
        {"float", "iTimeDelta", ""},
        {"int", "iFrame", ""},
        {"float", "iFrameRate", ""},
        {"vec4", "iMouse", ""},
        {"vec4", "iDate", ""},
        {"float", "iSampleRate", ""},
        {"vec3", "iChannelResolution", "[4]"},
        {"float", "iChannelTime", "[4]"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(uniforms); i++) {
        const char *type = uniforms[i][0];
        const char *name = uniforms[i][1];
        if (!is_wanted(shader, name)) {
            continue;
        }
        fw_text_printf(text, "uniform %s %s%s;\n", type, name, uniforms[i][2]);
        // A software rasteriser gathers a uniform at each use, so the shader reads a copy.
        if (!*uniforms[i][2]) {
            fw_text_printf(text, "%s fw_%s = %s;\n#define %s fw_%s\n", type, name, name, name,
                           name);
        }
    }
    // The site's own names for its output, which it overwrites afterwards.
    static const char *const outputs[] = {"shadertoy_out_color", "outColor"};
    for (size_t i = 0; i < FW_COUNT_OF(outputs); i++) {
        if (is_wanted(shader, outputs[i]) && fw_user_shader_kind(shader) == FW_USER_TOY) {
            fw_text_printf(text, "vec4 %s = vec4(1.0);\n", outputs[i]);
        }
    }
    for (int i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
        const char *type = fw_sampler_types[channels[i].shape];
        char record[16];
        snprintf(record, sizeof record, "iCh%d", i);
        if (is_wanted(shader, fw_site_channels[i])) {
            fw_text_printf(text, "uniform %s %s;\n", type, fw_site_channels[i]);
        }
        if (is_wanted(shader, record)) {
            fw_text_printf(text, "FW_CHANNEL_RECORD(fw_%s, %s) %s;\n", record, type, record);
        }
    }
}

static const char *varying_value(const char *name) {
    char lower[FW_USER_NAME_SIZE] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)(name[i] | 0x20);
    }
    return strstr(lower, "pos")      ? "fw_position()"
           : strstr(lower, "colo")   ? "vec4(1.0)"
           : strstr(lower, "normal") ? "vec4(0.0, 0.0, 1.0, 0.0)"
                                     : "fw_texture_place()";
}

static void connect_plain(fw_text *text, const fw_user_shader *shader) {
    const fw_user_variable *output = NULL;
    const fw_user_variable *variable = NULL;
    fw_text_printf(text, "vec4 fw_plain_colour() {\n");
    for (size_t i = 0; (variable = fw_user_shader_variable(shader, i)); i++) {
        output = !output && variable->role == FW_USER_OUTPUT ? variable : output;
        if (variable->role == FW_USER_VARYING && !variable->array &&
            strncmp(variable->type, "vec", 3) == 0) {
            fw_text_printf(text, "%s = %s(%s);\n", variable->name, variable->type,
                           varying_value(variable->name));
        }
    }
    fw_text_printf(text, "user_main();\nreturn fw_widen(%s%s);\n}\n", output ? output->name : "",
                   output && output->array ? "[0]" : "");
}

static bool has_loops(const fw_user_shader *shader) {
    return fw_user_shader_mentions(shader, "for") || fw_user_shader_mentions(shader, "while");
}

static const struct fw_program *compile(fw_toy_player *player, fw_toy_pass pass, bool watch,
                                        fw_error *error) {
    const struct fw_program *program = NULL;
    const fw_toy_stage *stage = &player->toy->passes[pass];
    fw_running_pass *running = &player->passes[pass];
    fw_text before = {0};
    fw_text after = {0};
    fw_text_printf(&before, "#define %s\n%s%s#include \"toy/before.glsl\"\n",
                   stage->plain            ? "FW_PLAIN"
                   : pass == FW_TOY_CUBE_A ? "FW_CUBE"
                                           : "FW_IMAGE",
                   watch ? "#define FW_WATCH_LOOPS\n" : "",
                   is_wanted(stage->shader, "st_assert") ? "#define FW_ASSERTS\n" : "");
    declare_uniforms(&before, stage->shader, running->channels);
    if (stage->plain) {
        connect_plain(&after, stage->shader);
    }
    fw_text_printf(&after, "#include \"toy/after.glsl\"\n");
    const fw_gpu_pass source = {.shader = UNIT,
                                .prelude = fw_text_string(&before),
                                .text = fw_user_shader_text(stage->shader),
                                .appendix = fw_text_string(&after)};
    if (fw_text_check(&before, error) && fw_text_check(&after, error)) {
        program = fw_user_program_create(player->gpu, &player->arena, &source, error);
    }
    fw_text_clear(&before);
    fw_text_clear(&after);
    return program;
}

static bool try_compile(fw_toy_player *player, fw_toy_pass pass, fw_error *error) {
    fw_running_pass *running = &player->passes[pass];
    running->program = compile(player, pass, running->loops_cut != NULL, error);
    return running->program != NULL;
}

const struct fw_program *fw_toy_next_program(fw_toy_player *player, fw_toy_pass pass) {
    fw_running_pass *running = &player->passes[pass];
    if (running->draws++ == WATCH_PERIOD && running->loops_cut && !running->unwatched &&
        strlen(fw_user_shader_text(player->toy->passes[pass].shader)) <= MAX_UNWATCHED_BYTES) {
        running->unwatched = compile(player, pass, false, NULL);
    }
    return running->unwatched && running->draws % WATCH_PERIOD ? running->unwatched
                                                               : running->program;
}

static bool take_new_shapes(fw_toy_player *player, fw_toy_pass pass, fw_error *error) {
    for (int i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
        fw_toy_channel *channel = &player->passes[pass].channels[i];
        if (channel->guessed && channel->shape != channel->media->shape) {
            fw_media *media = fw_arena_alloc(&player->arena, 1, sizeof *media, error);
            if (!media ||
                !fw_stand_in_make(media, fw_stock_unknown(channel->shape), &player->arena, error)) {
                return false;
            }
            channel->media = media;
        }
    }
    return true;
}

/** Code that was copied from the site alone does not say which channels were cube maps or volumes.
 *  A wrong guess fails in the compiler's first stage, so trying each is quick. */
static bool try_other_shapes(fw_toy_player *player, fw_toy_pass pass) {
    fw_toy_channel *channels = player->passes[pass].channels;
    unsigned guessed = 0;
    for (unsigned i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
        guessed |= (unsigned)(channels[i].guessed &&
                              is_wanted(player->toy->passes[pass].shader, fw_site_channels[i]))
                   << i;
    }
    for (fw_texture_shape shape = FW_TEXTURE_CUBE; shape <= FW_TEXTURE_3D; shape++) {
        for (unsigned changed = 1; changed <= guessed; changed++) {
            for (unsigned i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
                if (guessed >> i & 1) {
                    channels[i].shape = changed >> i & 1 ? shape : FW_TEXTURE_2D;
                }
            }
            if (!(changed & ~guessed) && try_compile(player, pass, NULL)) {
                return true;
            }
        }
    }
    return false;
}

bool fw_toy_compile(fw_toy_player *player, fw_toy_pass pass, fw_error *error) {
    const fw_toy_stage *stage = &player->toy->passes[pass];
    fw_running_pass *running = &player->passes[pass];
    memcpy(running->channels, stage->channels, sizeof running->channels);
    if (fw_gpu_describe(player->gpu)->software && has_loops(stage->shader)) {
        running->loops_cut =
            fw_buffer_create(player->gpu, &player->arena, sizeof(uint32_t), NULL, error);
        if (!running->loops_cut) {
            return false;
        }
    }
    fw_error first;
    if (try_compile(player, pass, &first)) {
        return true;
    }
    bool about_samplers = strstr(first.message, "sampler") || strstr(first.message, "tex");
    if (about_samplers && try_other_shapes(player, pass)) {
        return take_new_shapes(player, pass, error);
    }
    fw_user_shader_blame(stage->shader, UNIT, 0, &first);
    fw_error_set(error, first.status, "%s", first.message);
    return false;
}
