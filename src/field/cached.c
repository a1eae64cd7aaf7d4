#include "field/cached.h"

#include "base/memory.h"
#include "data/release.h"
#include "field/node.h"
#include "field/release.h"
#include "io/cache.h"

#include <string.h>

/** The arguments of a call, less those that have been taken out. */
typedef struct arg_list {
    fw_arg items[2 * FW_MAX_PARAMS + 1];
    size_t count;
} arg_list;

static void release_nothing(void *mark) {
    (void)mark;
}

/** Zero for a call that reads no file, or has an argument that cannot be compared. */
static fw_cache_key key_of_call(const char *node, const fw_arg *args) {
    fw_cache_key key = fw_key_of_text(0, node);
    bool reads = false;
    for (const fw_arg *arg = args; arg->name; arg++) {
        fw_type type = arg->value.type;
        if (type != FW_TYPE_VECTOR && type != FW_TYPE_TEXT && type > FW_TYPE_PATH) {
            return 0;
        }
        char text[4 * FW_NUMBER_TEXT_SIZE];
        fw_value_format(&arg->value, text, sizeof text);
        key = fw_key_of_text(fw_key_of_text(key, arg->name), fw_type_name(type));
        key = type == FW_TYPE_PATH
                  ? fw_key_of_file(key, arg->value.text)
                  : fw_key_of_text(key, type == FW_TYPE_TEXT ? arg->value.text : text);
        reads |= type == FW_TYPE_PATH;
    }
    return reads ? key : 0;
}

/** Removes every argument of this name, and returns the last value that it was given. */
static fw_value take(arg_list *list, const char *name) {
    fw_value value = {0};
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) != 0) {
            list->items[kept++] = list->items[i];
        } else if (list->items[i].value.type != FW_TYPE_NONE) {
            value = list->items[i].value;
        }
    }
    list->count = kept;
    list->items[kept] = (fw_arg){0};
    return value;
}

static fw_field *create_with(const char *node, arg_list *list, fw_arg data, const fw_notes *notes,
                             fw_error *error) {
    list->items[list->count] = data;
    list->items[list->count + 1] = (fw_arg){0};
    return fw_field_create(node, list->items, notes, error);
}

static fw_field *heightmap_from_memory(fw_cache *cache, const char *path, arg_list *list,
                                       fw_error *error) {
    const fw_heightmap_read_params how = {.cell = take(list, "cell").number,
                                          .height = take(list, "height").number,
                                          .encoding = take(list, "encoding").text,
                                          .guess_cell = take(list, "guess_cell").number != 0,
                                          .smooth = take(list, "smooth").number != 0};
    fw_heightmap *map = fw_cache_read_heightmap(cache, path, &how, error);
    const fw_arg data = {"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}};
    fw_field *field = map ? create_with("heightmap", list, data, NULL, error) : NULL;
    fw_heightmap_destroy(map);
    if (field) {
        // A slider shows what the field reports.
        const fw_param *params = field->node->info.params;
        field->values[fw_params_find(params, "smooth", NULL) - params].number = how.smooth;
    }
    return field;
}

static fw_field *mesh_from_memory(fw_cache *cache, const char *path, arg_list *list,
                                  fw_error *error) {
    fw_cache_key key = fw_key_of_file(fw_key_of_text(0, "triangles"), path);
    fw_mesh *mesh = fw_cache_find(cache, key);
    if (!mesh && !((mesh = fw_mesh_read(path, NULL, error)) &&
                   fw_cache_keep(cache, key, mesh, fw_mesh_release))) {
        return NULL;
    }
    return create_with("mesh", list, (fw_arg){"mesh", {FW_TYPE_MESH, .mesh = mesh}}, NULL, error);
}

/** A file's contents are kept only once a second field is made from them, which most never need.
 *  The first has made the notes. NULL if this is the first, or on any failure, which reading the
 *  file in the usual way then explains. */
static fw_field *from_memory(fw_cache *cache, const char *node, const fw_arg *args, bool wanted) {
    arg_list list = {0};
    for (; args[list.count].name && list.count + 1 < FW_COUNT_OF(list.items); list.count++) {
        list.items[list.count] = args[list.count];
    }
    fw_value file = take(&list, "file");
    bool is_mesh = strcmp(node, "mesh") == 0;
    if (file.type != FW_TYPE_PATH || !(is_mesh || strcmp(node, "heightmap") == 0)) {
        return NULL;
    }
    fw_cache_key mark = fw_key_of_file(fw_key_of_text(0, "seen"), file.text);
    if (!fw_cache_find(cache, mark)) {
        fw_cache_keep(cache, mark, cache, release_nothing);
        return NULL;
    }
    fw_error unused;
    return !wanted   ? NULL
           : is_mesh ? mesh_from_memory(cache, file.text, &list, &unused)
                     : heightmap_from_memory(cache, file.text, &list, &unused);
}

fw_field *fw_field_create_cached(fw_cache *cache, const char *node, const fw_arg *args,
                                 const fw_notes *notes, fw_error *error) {
    fw_cache_key key = cache ? key_of_call(node, args) : 0;
    fw_field *kept = key ? fw_cache_find(cache, key) : NULL;
    fw_field *field = key ? from_memory(cache, node, args, !kept) : NULL;
    if (kept) {
        return fw_field_retain(kept);
    }
    field = field ? field : fw_field_create(node, args, notes, error);
    if (field && key) {
        fw_cache_keep(cache, key, fw_field_retain(field), fw_field_release);
    }
    return field;
}
