/** The texts of a scene's moments differ only in their marked numbers, unless its shape changes.
 *  Each number that does differ becomes a variable, which set_time() reads from keys. */
#include "bake/export.h"

#include <stdlib.h>
#include <string.h>

static const char marks[] = {FW_EXPORT_MARK, 0};

void fw_export_unmark(const char *marked, fw_text *glsl) {
    while (*marked) {
        size_t length = strcspn(marked, marks);
        fw_text_append(glsl, marked, length);
        marked += length + (marked[length] != 0);
    }
}

typedef struct tracks {
    size_t keys, count;
    double *numbers; /**< A track's keys lie together. There is room for one track too many. */
} tracks;

/** Takes the track that stands after the last, and returns its place or that of its twin. */
static size_t keep_track(tracks *all) {
    size_t place = 0;
    while (memcmp(all->numbers + place * all->keys, all->numbers + all->count * all->keys,
                  all->keys * sizeof *all->numbers) != 0) {
        place++;
    }
    all->count += place == all->count;
    return place;
}

/** Returns why it cannot be done, or NULL. */
static const char *merge(const char **texts, tracks *all, fw_text *glsl) {
    for (;;) {
        size_t length = strcspn(texts[0], marks);
        for (size_t key = 1; key < all->keys; key++) {
            if (strncmp(texts[key], texts[0], length + 1) != 0) {
                return "its shapes or its data change";
            }
        }
        fw_text_append(glsl, texts[0], length);
        if (!texts[0][length]) {
            return NULL;
        }
        double *track = all->numbers + all->count * all->keys;
        bool varies = false;
        for (size_t key = 0; key < all->keys; key++) {
            texts[key] += length + 1;
            track[key] = fw_export_read_number(texts[key]);
            texts[key] += strcspn(texts[key], marks) + 1;
            varies |= track[key] != track[0];
        }
        if (!varies) {
            fw_export_write_fixed(glsl, track, 1);
            continue;
        }
        size_t place = keep_track(all);
        if (all->count * all->keys > FW_MAX_EXPORT_KEYED) {
            return "too many of its numbers change for so long";
        }
        fw_text_printf(glsl, "keyed%zu.%c", place / 4, "xyzw"[place % 4]);
    }
}

static void write_key(const tracks *all, size_t vector, size_t key, fw_text *glsl) {
    double numbers[4] = {0};
    for (size_t i = 4 * vector; i < FW_MIN(4 * vector + 4, all->count); i++) {
        numbers[i % 4] = all->numbers[i * all->keys + key];
    }
    fw_export_write_fixed(glsl, numbers, 4);
}

static void write_keys(const tracks *all, double seconds, fw_text *glsl) {
    size_t vectors = (all->count + 3) / 4;
    fw_text_printf(glsl, "const vec4 keys[%zu] = vec4[](", vectors * all->keys + 1);
    for (size_t i = 0; i < vectors * all->keys; i++) {
        fw_text_printf(glsl, i % 2 ? " " : "\n");
        write_key(all, i / all->keys, i % all->keys, glsl);
        fw_text_printf(glsl, ",");
    }
    fw_text_printf(glsl, " vec4(0.0));\n");
    for (size_t i = 0; i < vectors; i++) {
        fw_text_printf(glsl, "vec4 keyed%zu = ", i);
        write_key(all, i, 0, glsl);
        fw_text_printf(glsl, ";\n");
    }
    fw_text_printf(glsl, "void read_keys(float seconds) {\nfloat at = fract(seconds / ");
    fw_export_write_fixed(glsl, &seconds, 1);
    fw_text_printf(glsl, ") * %zu.0;\nint key = min(int(at), %zu);\n", all->keys - 1,
                   all->keys - 2);
    for (size_t i = 0; i < vectors; i++) {
        fw_text_printf(glsl, "keyed%zu = mix(keys[key + %zu], keys[key + %zu], at - float(key));\n",
                       i, i * all->keys, i * all->keys + 1);
    }
    fw_text_printf(glsl, "}\n");
}

bool fw_export_key(const char **texts, size_t count, double seconds, fw_text *glsl,
                   const char **obstacle, fw_error *error) {
    tracks all = {count,
                  .numbers = fw_alloc(FW_MAX_EXPORT_KEYED + 2 * count, sizeof(double), error)};
    if (!all.numbers) {
        return false;
    }
    fw_text merged = {0};
    *obstacle = merge(texts, &all, &merged);
    if (!*obstacle) {
        write_keys(&all, seconds, glsl);
        fw_text_printf(glsl, "%s", fw_text_string(&merged));
    }
    bool sound = fw_text_check(&merged, error);
    fw_text_clear(&merged);
    free(all.numbers);
    return sound;
}
