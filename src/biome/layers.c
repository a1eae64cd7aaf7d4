/** The layers of a planting, as images. */
#include "biome/sheet.h"

#include "base/error.h"
#include "points/export.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PUBLISHED "published_"
#define TEXTURE "texture_"

static const double dry_grass[3] = {0.47, 0.49, 0.29};

/** The coats lie one over another: the ground's paints, then each species' stamp. */
static size_t count_coats(const fw_biome *biome) {
    return biome->given.ground_count + biome->member_count;
}

/** `stamp` is NULL for one of the ground's paints. */
static bool cover_with(const fw_planting *planting, size_t coat, const fw_stamp *stamp,
                       const fw_canvas *canvas, float *cover, fw_error *error) {
    const fw_biome_params *given = &planting->biome->given;
    if (stamp) {
        fw_stamp_cover(planting->stands[coat - given->ground_count], stamp, canvas, cover);
        return true;
    }
    fw_mask *where = given->ground[coat].where;
    if (where && !fw_canvas_read(planting, where, canvas, cover, error)) {
        return false;
    }
    for (size_t i = 0, count = fw_canvas_pixels(canvas); i < count; i++) {
        cover[i] = !where ? 1 : cover[i] > 0 ? FW_MIN(cover[i], 1) : 0;
    }
    return true;
}

/** Lays `value` over an image whose channels are weighted by their cover. */
static void lay_over(fw_image *image, const double *value, const float *cover) {
    float *pixel = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        for (int part = 0; part < image->channels; part++, pixel++) {
            *pixel += cover[i] * ((float)value[part] - *pixel);
        }
    }
}

static bool lay_colours(const fw_planting *planting, const fw_canvas *canvas, size_t first,
                        fw_image *image, float *cover, fw_error *error) {
    const fw_biome *biome = planting->biome;
    size_t paints = biome->given.ground_count;
    for (size_t coat = first; coat < count_coats(biome); coat++) {
        const fw_stamp *tint = coat < paints ? NULL : biome->members[coat - paints].given->tint;
        if (coat >= paints && !tint) {
            continue;
        }
        const double *colour = tint ? tint->colour : biome->given.ground[coat].colour;
        if (!cover_with(planting, coat, tint, canvas, cover, error)) {
            return false;
        }
        lay_over(image, (double[]){colour[0], colour[1], colour[2], 1}, cover);
    }
    return true;
}

/** With an alpha, it has the tints alone. */
static fw_image *paint(const fw_planting *planting, const fw_canvas *canvas, bool has_alpha,
                       fw_error *error) {
    size_t count = fw_canvas_pixels(canvas);
    fw_image *image = fw_image_create(canvas->size[0], canvas->size[1], has_alpha ? 4 : 3, error);
    float *cover = image ? fw_alloc(count, sizeof *cover, error) : NULL;
    for (size_t i = 0; cover && !has_alpha && i < 3 * count; i++) {
        image->pixels[i] = (float)dry_grass[i % 3];
    }
    size_t first = has_alpha ? planting->biome->given.ground_count : 0;
    if (!cover || !lay_colours(planting, canvas, first, image, cover, error)) {
        fw_image_destroy(image);
        image = NULL;
    }
    for (size_t i = 0; image && has_alpha && i < 4 * count; i++) {
        float alpha = image->pixels[i | 3];
        image->pixels[i] /= i % 4 < 3 && alpha > 0 ? alpha : 1;
    }
    free(cover);
    return image;
}

fw_image *fw_paint_ground(const fw_planting *planting, const fw_canvas *canvas, fw_error *error) {
    return paint(planting, canvas, false, error);
}

static int texture_of(const fw_biome *biome, size_t coat, const fw_stamp **stamp) {
    size_t paints = biome->given.ground_count;
    *stamp = coat < paints ? NULL : biome->members[coat - paints].given->texture;
    return coat < paints ? biome->given.ground[coat].texture : *stamp ? (*stamp)->id : 0;
}

/** Works out how much of each texture shows through those laid over it, once for all the layers. */
static bool weigh_textures(fw_planting *planting, const fw_canvas *canvas, fw_error *error) {
    fw_image **weights = planting->textures;
    float *cover = fw_alloc(fw_canvas_pixels(canvas), sizeof *cover, error);
    bool going = cover != NULL;
    for (size_t *coat = &planting->coats_weighed; going && *coat < count_coats(planting->biome);
         *coat += going) {
        const fw_stamp *stamp;
        int laid = texture_of(planting->biome, *coat, &stamp);
        if (laid == 0) {
            continue;
        }
        if (!weights[laid]) {
            weights[laid] = fw_image_create(canvas->size[0], canvas->size[1], 1, error);
        }
        going = weights[laid] && cover_with(planting, *coat, stamp, canvas, cover, error);
        for (int id = 1; going && id <= FW_MAX_TEXTURE_ID; id++) {
            if (weights[id]) {
                lay_over(weights[id], (double[4]){laid == id}, cover);
            }
        }
    }
    free(cover);
    return going;
}

/** `which` is a texture's number; or "id" for the one that shows most, or "blend" for its weight.
 */
static fw_image *read_texture(fw_planting *planting, const fw_canvas *canvas, const char *which,
                              fw_error *error) {
    fw_image *image = weigh_textures(planting, canvas, error)
                          ? fw_image_create(canvas->size[0], canvas->size[1], 1, error)
                          : NULL;
    long only = strtol(which, NULL, 10);
    int ids[FW_MAX_TEXTURE_ID];
    int count = 0;
    for (int id = 1; id <= FW_MAX_TEXTURE_ID; id++) {
        if (planting->textures[id] && (only == 0 || only == id)) {
            ids[count++] = id;
        }
    }
    bool wants_id = strcmp(which, "id") == 0;
    for (size_t i = 0; image && i < fw_canvas_pixels(canvas); i++) {
        float most = 0;
        for (int j = 0; j < count; j++) {
            float weight = planting->textures[ids[j]]->pixels[i];
            if (weight > most) {
                most = weight;
                image->pixels[i] = wants_id ? (float)ids[j] : weight;
            }
        }
    }
    return image;
}

static fw_image *read_published(const fw_planting *planting, const fw_canvas *canvas,
                                const char *name, fw_error *error) {
    const fw_arg args[] = {{"name", {FW_TYPE_TEXT, .text = name}}, {0}};
    fw_mask *mask = fw_mask_create(planting->biome->given.terrain, "published", args, NULL, error);
    fw_image *image = mask ? fw_image_create(canvas->size[0], canvas->size[1], 1, error) : NULL;
    if (image && !fw_canvas_read(planting, mask, canvas, image->pixels, error)) {
        fw_image_destroy(image);
        image = NULL;
    }
    fw_mask_destroy(mask);
    return image;
}

static fw_image *crop_heights(const fw_heightmap *map, const fw_canvas *canvas, fw_error *error) {
    fw_image *image = fw_image_create(canvas->size[0], canvas->size[1], 1, error);
    for (int row = 0; image && row < image->height; row++) {
        memcpy(image->pixels + (size_t)row * (size_t)image->width,
               map->heights + (size_t)(canvas->first[1] + row) * (size_t)map->columns +
                   canvas->first[0],
               (size_t)image->width * sizeof(float));
    }
    return image;
}

static bool is_height(const char *name) {
    return strcmp(name, "height") == 0;
}

static fw_canvas canvas_for(const fw_planting *planting, const char *name) {
    return fw_canvas_of(planting, is_height(name) ? 1 : planting->biome->given.layer_detail);
}

fw_image *fw_planting_layer(fw_planting *planting, const char *name, fw_error *error) {
    size_t index = 0;
    const char *listed;
    while ((listed = fw_biome_layer_at(planting->biome, index++)) && strcmp(listed, name) != 0) {
    }
    if (!listed) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "it has no layer \"%.80s\"; fw_biome_layer_at() lists them", name);
        return NULL;
    }
    const fw_canvas canvas = canvas_for(planting, name);
    if (strncmp(name, PUBLISHED, strlen(PUBLISHED)) == 0) {
        return read_published(planting, &canvas, name + strlen(PUBLISHED), error);
    }
    if (strncmp(name, TEXTURE, strlen(TEXTURE)) == 0) {
        return read_texture(planting, &canvas, name + strlen(TEXTURE), error);
    }
    return is_height(name) ? crop_heights(planting->heights, &canvas, error)
                           : paint(planting, &canvas, strcmp(name, "tint") == 0, error);
}

static void clear_voids(const fw_heightmap *land, const fw_canvas *canvas, fw_image *image) {
    for (int row = 0; row < image->height; row++) {
        const float *heights = land->heights + (size_t)((canvas->first[1] + row) / canvas->detail) *
                                                   (size_t)land->columns;
        float *pixels = image->pixels + (size_t)row * (size_t)image->width;
        for (int column = 0; column < image->width; column++) {
            bool is_void = isnan(heights[(canvas->first[0] + column) / canvas->detail]);
            pixels[column] = is_void ? NAN : pixels[column];
        }
    }
}

/** The heights' range leaves room for any mound, so that all tiles share it. */
static fw_heightmap_write_params choose_levels(const fw_planting *planting, const char *name) {
    if (!is_height(name)) {
        return (fw_heightmap_write_params){.white =
                                               strcmp(name, TEXTURE "id") == 0 ? UINT16_MAX : 1};
    }
    float ends[2] = {0, 0};
    fw_heightmap_range(fw_terrain_heights(planting->biome->given.terrain), &ends[0], &ends[1]);
    double black = floor(ends[0] - fw_stamp_most_change(planting->biome, -1));
    double white = ceil(ends[1] + fw_stamp_most_change(planting->biome, 1));
    return (fw_heightmap_write_params){black, white > black ? white : black + 1, "m"};
}

bool fw_planting_sheet(fw_planting *planting, const char *name, fw_sheet *sheet, fw_error *error) {
    *sheet = (fw_sheet){fw_planting_layer(planting, name, error), canvas_for(planting, name),
                        choose_levels(planting, name), fw_heightmap_place(planting->heights)};
    if (sheet->image && sheet->image->channels == 1) {
        clear_voids(planting->heights, &sheet->canvas, sheet->image);
    }
    return sheet->image != NULL;
}

static bool write_layer(fw_output_set *set, fw_planting *planting, const char *name,
                        const char *const *paths, fw_error *error) {
    fw_sheet sheet;
    bool written = fw_planting_sheet(planting, name, &sheet, error) &&
                   fw_sheet_write(set, &sheet, paths, error);
    fw_image_destroy(sheet.image);
    return written;
}

bool fw_planting_write_layer(fw_planting *planting, const char *name, const char *const *paths,
                             fw_error *error) {
    fw_output_set set = {0};
    return fw_output_set_close(&set, write_layer(&set, planting, name, paths, error), error);
}

static bool write_usual_files(fw_output_set *set, fw_planting *planting, const char *folder,
                              const char *name, fw_error *error) {
    char paths[FW_MAX_LAYER_FILES][PATH_MAX];
    const char *list[FW_MAX_LAYER_FILES + 1] = {0};
    for (size_t i = 0; i < FW_MAX_LAYER_FILES &&
                       fw_biome_layer_path(planting->biome, folder, name, i, paths[i], PATH_MAX);
         i++) {
        list[i] = paths[i];
    }
    return write_layer(set, planting, name, list, error);
}

bool fw_planting_write(fw_planting *planting, const fw_planting_files *files, fw_error *error) {
    size_t count = 0;
    while (files->layers && fw_biome_layer_at(planting->biome, count)) {
        count++;
    }
    fw_output_set set = {0};
    // The table goes first, as its assets may yet be refused.
    bool written =
        fw_group_export_in(&set, fw_planting_group(planting), files->path, &files->table, error);
    for (size_t i = 0; written && i < count; i++) {
        written = fw_progress_report(&files->progress, (double)i / (double)count, error) &&
                  write_usual_files(&set, planting, files->layers,
                                    fw_biome_layer_at(planting->biome, i), error);
    }
    return fw_output_set_close(&set, written, error);
}
