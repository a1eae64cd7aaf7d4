#include "biome/sheet.h"

#include "base/error.h"
#include "base/path.h"
#include "data/image.h"
#include "fieldwork/io.h"
#include "io/set_members.h"

#include <string.h>
#include <strings.h>

bool fw_layer_path(const char *folder, const char *layer, bool is_placed, size_t index, char *path,
                   size_t size) {
    static const char *const formats[FW_MAX_LAYER_FILES] = {"png", "tif", "r16", "json"};
    bool is_colour = strcmp(layer, "tint") == 0 || strcmp(layer, "ground") == 0;
    size_t count = strcmp(layer, "height") == 0 ? FW_MAX_LAYER_FILES
                   : is_colour && !is_placed    ? 1
                                                : 2;
    if (index < count) {
        snprintf(path, size, "%.3500s/%s.%s", folder, layer,
                 is_colour && index == 1 ? "pgw" : formats[index]);
    }
    return index < count;
}

bool fw_biome_layer_path(const fw_biome *biome, const char *folder, const char *layer, size_t index,
                         char *path, size_t size) {
    bool is_placed = fw_heightmap_place(fw_terrain_heights(fw_biome_terrain(biome)))->known;
    return fw_layer_path(folder, layer, is_placed, index, path, size);
}

static fw_map_place place_of(const fw_sheet *sheet) {
    const fw_canvas *canvas = &sheet->canvas;
    fw_map_place place = *sheet->land;
    double corner[2] = {fw_canvas_place(canvas, 0, 0) / canvas->cell[0],
                        fw_canvas_place(canvas, 1, 0) / canvas->cell[1]};
    fw_map_from_sample(&place, corner);
    for (int i = 0; i < 3; i++) {
        place.x[i] = i < 2 ? place.x[i] / canvas->detail : corner[0];
        place.y[i] = i < 2 ? place.y[i] / canvas->detail : corner[1];
    }
    return place;
}

static fw_heightmap *lay_on_map(const fw_sheet *sheet, fw_error *error) {
    const fw_image *image = sheet->image;
    fw_heightmap *map = fw_heightmap_create(image->width, image->height, error);
    if (map) {
        map->cell_x = sheet->canvas.cell[0] / sheet->canvas.detail;
        map->cell_z = sheet->canvas.cell[1] / sheet->canvas.detail;
        memcpy(map->heights, image->pixels, fw_image_pixel_count(image) * sizeof(float));
        const fw_map_place place = place_of(sheet);
        fw_heightmap_set_place(map, &place);
    }
    return map;
}

static bool describe(fw_output_set *set, const fw_canvas *canvas,
                     const fw_heightmap_write_params *levels, const char *path, fw_error *error) {
    static const char *const keys[] = {"columns", "rows", "cell_x", "cell_z",
                                       "x",       "z",    "black",  "white"};
    const double values[] = {canvas->size[0],
                             canvas->size[1],
                             canvas->cell[0] / canvas->detail,
                             canvas->cell[1] / canvas->detail,
                             fw_canvas_place(canvas, 0, 0),
                             fw_canvas_place(canvas, 1, 0),
                             levels->black,
                             levels->white};
    fw_output output;
    if (!fw_output_open_in(set, &output, path, error)) {
        return false;
    }
    for (size_t i = 0; i < FW_COUNT_OF(keys); i++) {
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(values[i], number);
        fprintf(output.file, "%s\n  \"%s\": %s", i ? "," : "{", keys[i], number);
    }
    fputs("\n}\n", output.file);
    return fw_output_close(&output, true, error);
}

static bool write_world_file(fw_output_set *set, const fw_sheet *sheet, const char *path,
                             fw_error *error) {
    const fw_map_place place = place_of(sheet);
    if (!place.known) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: the terrain has no place; leave it out", path);
    }
    fw_output output;
    if (!fw_output_open_in(set, &output, path, error)) {
        return false;
    }
    for (int i = 0; i < 6; i++) {
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format((i % 2 ? place.y : place.x)[i / 2], number);
        fprintf(output.file, "%s\n", number);
    }
    return fw_output_close(&output, true, error);
}

static bool has_ending(const char *path, const char *ending) {
    return strcasecmp(fw_path_extension(path), ending) == 0;
}

bool fw_sheet_write(fw_output_set *set, const fw_sheet *sheet, const char *const *paths,
                    fw_error *error) {
    const fw_image *image = sheet->image;
    fw_heightmap *map = image->channels == 1 ? lay_on_map(sheet, error) : NULL;
    bool written = map || image->channels > 1;
    for (const char *const *path = paths; written && *path; path++) {
        written = has_ending(*path, ".json") || has_ending(*path, ".pgw") ||
                  (map ? fw_heightmap_write_in(set, map, *path, &sheet->levels, error)
                       : fw_image_write_in(set, image, *path, NULL, error));
    }
    // In a set, what describes a file comes after it.
    for (const char *const *path = paths; written && *path; path++) {
        written = has_ending(*path, ".json")
                      ? describe(set, &sheet->canvas, &sheet->levels, *path, error)
                      : !has_ending(*path, ".pgw") || write_world_file(set, sheet, *path, error);
    }
    fw_heightmap_destroy(map);
    return written;
}
