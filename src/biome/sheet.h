/** A layer with all that its files need, so that it can be written with no planting at hand. */
#ifndef FW_BIOME_SHEET_H
#define FW_BIOME_SHEET_H

#include "biome/stamp.h"
#include "fieldwork/map_file.h"
#include "io/output.h"

typedef struct fw_sheet {
    fw_image *image; /**< With one channel, it is NaN where the terrain has no data. */
    fw_canvas canvas;
    fw_heightmap_write_params levels;
    const fw_map_place *land; /**< The whole terrain's. */
} fw_sheet;

/** The caller destroys its image. */
bool fw_planting_sheet(fw_planting *planting, const char *name, fw_sheet *sheet, fw_error *error);

/** See fw_planting_write_layer() and fw_biome_layer_path(). */
bool fw_sheet_write(fw_output_set *set, const fw_sheet *sheet, const char *const *paths,
                    fw_error *error);
bool fw_layer_path(const char *folder, const char *layer, bool is_placed, size_t index, char *path,
                   size_t size);

#endif
