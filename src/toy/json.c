/** Shadertoy's JSON. Its API wraps a shader in "Shader", and writes "ctype", "src" and numbers for
 *  ids. The site's export writes "type", "filepath" and text, and may hold many shaders. */
#include "toy/toy.h"

#include "base/error.h"
#include "io/encoding.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define MAX_BYTES ((size_t)64 << 20)

typedef struct reader {
    fw_toy *toy;
    const fw_notes *notes;
    const json_t *entries[FW_TOY_PASSES];
} reader;

static const char *text_of(const json_t *object, const char *key, const char *other_key) {
    const char *text = json_string_value(json_object_get(object, key));
    text = text || !other_key ? text : json_string_value(json_object_get(object, other_key));
    return text ? text : "";
}

static bool is(const char *text, const char *word) {
    return strcmp(text, word) == 0;
}

static bool is_on(const json_t *sampler, const char *key) {
    return json_is_true(json_object_get(sampler, key)) || is(text_of(sampler, key, NULL), "true");
}

/** The pass that the site gives this id, or FW_TOY_PASSES. */
static fw_toy_pass pass_with_id(const json_t *id) {
    static const struct {
        const char *text, *number;
    } ids[FW_TOY_PASSES] = {{"", ""},          {"4dXGR8", "257"}, {"XsXGR8", "258"},
                            {"4sXGR8", "259"}, {"XdfGR8", "260"}, {"4dX3Rr", "41"}};
    char number[32];
    snprintf(number, sizeof number, "%lld", (long long)json_integer_value(id));
    const char *text = json_is_string(id) ? json_string_value(id) : number;
    fw_toy_pass pass = FW_TOY_BUFFER_A;
    while (pass < FW_TOY_PASSES && !is(text, ids[pass].text) && !is(text, ids[pass].number)) {
        pass++;
    }
    return pass;
}

static const json_t *output_id(const json_t *entry) {
    return json_object_get(json_array_get(json_object_get(entry, "outputs"), 0), "id");
}

static bool is_buffer(fw_toy_pass pass) {
    return pass >= FW_TOY_BUFFER_A && pass <= FW_TOY_BUFFER_D;
}

static fw_toy_pass buffer_written(const reader *from, const json_t *entry) {
    const char *name = text_of(entry, "name", NULL);
    fw_toy_pass pass = pass_with_id(output_id(entry));
    pass = is_buffer(pass) ? pass : fw_toy_pass_named(name, strlen(name));
    if (!is_buffer(pass)) {
        for (pass = FW_TOY_BUFFER_A; pass < FW_TOY_BUFFER_D && from->entries[pass];) {
            pass++;
        }
    }
    return pass;
}

/** FW_TOY_PASSES if the input names none. */
static fw_toy_pass buffer_read(const reader *from, const json_t *input) {
    const json_t *id = json_object_get(input, "id");
    for (fw_toy_pass pass = FW_TOY_BUFFER_A; is_buffer(pass); pass++) {
        if (json_equal(id, output_id(from->entries[pass]))) {
            return pass;
        }
    }
    if (is_buffer(pass_with_id(id))) {
        return pass_with_id(id);
    }
    const char *icon = strstr(text_of(input, "filepath", "src"), "buffer0");
    int letter = icon ? icon[strlen("buffer0")] - '0' : -1;
    return letter >= 0 && letter < 4 ? (fw_toy_pass)(FW_TOY_BUFFER_A + letter) : FW_TOY_PASSES;
}

static bool reads_cube_pass(const reader *from, const json_t *input) {
    const json_t *id = json_object_get(input, "id");
    return pass_with_id(id) == FW_TOY_CUBE_A ||
           json_equal(id, output_id(from->entries[FW_TOY_CUBE_A])) ||
           strstr(text_of(input, "filepath", "src"), "previz/cubemap00");
}

static void take_sampler(fw_toy_channel *channel, const json_t *sampler) {
    const char *filter = text_of(sampler, "filter", NULL);
    const char *wrap = text_of(sampler, "wrap", NULL);
    if (*filter) {
        channel->sampling.filter = is(filter, "mipmap")   ? FW_FILTER_MIPMAP
                                   : is(filter, "linear") ? FW_FILTER_LINEAR
                                                          : FW_FILTER_NEAREST;
    }
    if (*wrap) {
        channel->sampling.clamp_x = channel->sampling.clamp_y = is(wrap, "clamp");
    }
    // The site writes these for every input, and applies them only to pictures.
    bool is_picture = channel->feed == FW_FEED_MEDIA && channel->shape != FW_TEXTURE_3D &&
                      channel->stock != &fw_stock_sound;
    channel->flip = is_picture && is_on(sampler, "vflip");
    channel->srgb = is_picture && is_on(sampler, "srgb");
}

static bool take_feed(const reader *from, const json_t *input, fw_toy_channel *channel) {
    const char *type = text_of(input, "ctype", "type");
    if (is(type, "buffer") && is_buffer(buffer_read(from, input))) {
        fw_channel_feed_pass(channel, buffer_read(from, input));
    } else if (is(type, "cubemap") && reads_cube_pass(from, input)) {
        fw_channel_feed_pass(channel, FW_TOY_CUBE_A);
    } else if (is(type, "keyboard")) {
        fw_channel_feed(channel, FW_FEED_KEYBOARD, FW_TEXTURE_2D);
    } else if (is(type, "cubemap") || is(type, "volume")) {
        fw_channel_feed(channel, FW_FEED_MEDIA,
                        is(type, "volume") ? FW_TEXTURE_3D : FW_TEXTURE_CUBE);
    } else {
        fw_channel_feed(channel, FW_FEED_MEDIA, FW_TEXTURE_2D);
        if (is(type, "video") || is(type, "webcam")) {
            channel->stock = &fw_stock_video;
        } else if (is(type, "music") || is(type, "musicstream") || is(type, "mic")) {
            channel->stock = &fw_stock_sound;
        }
        channel->plays = channel->stock != NULL;
        return channel->plays || is(type, "texture");
    }
    return true;
}

static bool take_input(const reader *from, fw_toy_pass pass, const json_t *input, fw_error *error) {
    fw_toy_stage *stage = &from->toy->passes[pass];
    const json_t *number = json_object_get(input, "channel");
    json_int_t index = json_is_integer(number) ? json_integer_value(number) : -1;
    if (index < 0 || index >= FW_SHADERTOY_CHANNELS) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: an input has no \"channel\" from 0 to 3; export the shader again",
                       stage->text.name);
    }
    fw_toy_channel *channel = &stage->channels[index];
    if (!take_feed(from, input, channel)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: iChannel%d is an unknown \"%.40s\"; export the shader again",
                       stage->text.name, (int)index, text_of(input, "ctype", "type"));
    }
    take_sampler(channel, json_object_get(input, "sampler"));
    channel->file = fw_arena_copy_text(&from->toy->arena, text_of(input, "filepath", "src"), error);
    return channel->file != NULL;
}

static bool take_code(fw_toy *toy, const json_t *entry, const char *part, fw_toy_text *text,
                      fw_error *error) {
    const char *code = json_string_value(json_object_get(entry, "code"));
    if (text->code || !code) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: its %s pass %s; export the shader again",
                       toy->path, part, code ? "comes twice" : "has no \"code\"");
    }
    size_t size = strlen(toy->path) + strlen(part) + sizeof "[]";
    char *name = fw_arena_alloc(&toy->arena, size, 1, error);
    if (name) {
        snprintf(name, size, "%s[%s]", toy->path, part);
        *text = (fw_toy_text){name, fw_arena_copy_text(&toy->arena, code, error)};
    }
    return text->code != NULL;
}

static bool take_pass(reader *from, const json_t *entry, fw_error *error) {
    static const char *const shown[FW_TOY_PASSES] = {"Image",    "Buffer A", "Buffer B",
                                                     "Buffer C", "Buffer D", "Cube A"};
    fw_toy *toy = from->toy;
    const char *type = text_of(entry, "type", NULL);
    if (is(type, "sound")) {
        fw_note(from->notes, "%s: its sound pass is skipped", toy->path);
        return true;
    }
    if (is(type, "common")) {
        return take_code(toy, entry, "Common", &toy->common, error);
    }
    fw_toy_pass pass = is(type, "image") || !*type ? FW_TOY_IMAGE
                       : is(type, "cubemap")       ? FW_TOY_CUBE_A
                       : is(type, "buffer")        ? buffer_written(from, entry)
                                                   : FW_TOY_PASSES;
    if (pass == FW_TOY_PASSES) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: a pass has the unknown type \"%.40s\"; export the shader again",
                       toy->path, type);
    }
    from->entries[pass] = entry;
    return take_code(toy, entry, shown[pass], &toy->passes[pass].text, error);
}

static bool take_shader(reader *from, const json_t *shader, fw_error *error) {
    const json_t *passes = json_object_get(shader, "renderpass");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        if (!take_pass(from, json_array_get(passes, i), error)) {
            return false;
        }
    }
    if (!from->entries[FW_TOY_IMAGE]) {
        const char *complaint = text_of(shader, "Error", NULL);
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it has no \"renderpass\" with an image%s%.200s; give a shader that "
                       "Shadertoy exported",
                       from->toy->path, *complaint ? ", and says: " : "", complaint);
    }
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        const json_t *inputs = json_object_get(from->entries[pass], "inputs");
        for (int i = 0; i < FW_SHADERTOY_CHANNELS; i++) {
            from->toy->passes[pass].channels[i].feed = FW_FEED_NOTHING;
        }
        for (size_t i = 0; i < json_array_size(inputs); i++) {
            if (!take_input(from, pass, json_array_get(inputs, i), error)) {
                return false;
            }
        }
    }
    return true;
}

static const json_t *unwrap(const json_t *shader) {
    const json_t *inner = json_object_get(shader, "Shader");
    return inner ? inner : shader;
}

static const json_t *choose(const reader *from, const json_t *root, const char *wanted,
                            fw_error *error) {
    const json_t *list = json_is_array(root) ? root : json_object_get(root, "shaders");
    size_t count = list ? json_array_size(list) : 1;
    for (size_t i = 0; i < count; i++) {
        const json_t *shader = unwrap(list ? json_array_get(list, i) : root);
        const json_t *info = json_object_get(shader, "info");
        char number[32];
        snprintf(number, sizeof number, "%zu", i);
        if (!wanted && count > 1) {
            fw_note(from->notes,
                    "%s: this is the first of its %zu shaders; choose with -D shader=NUMBER, or "
                    "its id or name",
                    from->toy->path, count);
        }
        if (!wanted || is(wanted, number) || is(wanted, text_of(info, "id", NULL)) ||
            is(wanted, text_of(info, "name", NULL))) {
            return shader;
        }
    }
    if (!wanted) {
        return root;
    }
    fw_error_set(error, FW_ERROR_USAGE,
                 "%s: no shader in it is \"%.80s\"; give an id, a name, or a number below %zu",
                 from->toy->path, wanted, count);
    return NULL;
}

bool fw_toy_read_json(fw_toy *toy, const char *wanted, const fw_notes *notes, fw_error *error) {
    fw_arena scratch = {0};
    fw_source file;
    json_t *root = NULL;
    const fw_source_limit limit = {MAX_BYTES, "export fewer shaders in one file"};
    if (fw_toy_remember_path(toy, toy->path, error) &&
        fw_source_read_within(&file, toy->path, limit, &scratch, error) &&
        fw_encoding_to_utf8(&file, &scratch, error)) {
        json_error_t fault;
        root = json_loadb(file.bytes, file.size, JSON_ALLOW_NUL, &fault);
        if (!root) {
            fw_error_set(error, FW_ERROR_INPUT, "%s:%d: it is not JSON (%s); export it again",
                         toy->path, fault.line, fault.text);
        }
    }
    fw_arena_clear(&scratch);
    reader from = {.toy = toy, .notes = notes};
    const json_t *shader = root ? choose(&from, root, wanted, error) : NULL;
    bool read = shader && take_shader(&from, shader, error);
    json_decref(root);
    return read;
}
