/** Joins a biome's bands: the table, then one layer at a time. */
#include "biome/joining.h"

#include "base/error.h"
#include "data/image.h"
#include "fieldwork/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/** Assets are named from the script's folder, which the merge may not have been started in. */
static const char *find_source(const fw_record *plan) {
    const char *typed = fw_record_text(plan, "source");
    const char *real = fw_record_text(plan, "real_source");
    return !*typed ? NULL : access(typed, F_OK) != 0 && *real ? real : typed;
}

static bool write_table(const fw_joining *work, const char *path, const fw_notes *notes,
                        fw_error *error) {
    const fw_record *plan = &work->ledger->record;
    const fw_band_map *kept = &work->maps[FW_MAP_OF_TABLE];
    int choices[2];
    if (!fw_record_integers(plan, "table", 0, INT_MAX, choices, 2) ||
        choices[0] >= FW_TARGET_COUNT) {
        return fw_ledger_fail_plan(work->ledger, error);
    }
    fw_heightmap *map = NULL;
    if (kept->size[0] > 0) {
        if (!(map = fw_heightmap_create(kept->size[0], kept->size[1], error))) {
            return false;
        }
        map->cell_x = kept->cell[0];
        map->cell_z = kept->cell[1];
        fw_heightmap_set_place(map, &kept->place);
    }
    const fw_export_params params = {
        (fw_target)choices[0], find_source(plan), *notes, {(fw_coordinates_kind)choices[1], map}};
    bool written = fw_join_instances(work, path, &params, error);
    fw_heightmap_destroy(map);
    return written;
}

/** Neighbours share a row of samples or two, in which they agree. */
static bool stitch(const fw_joining *work, const char *name, fw_sheet *sheet, fw_error *error) {
    const fw_band_map *land = &work->maps[FW_MAP_OF_TERRAIN];
    size_t last = work->bands - 1;
    fw_kept_layer north, south;
    if (!fw_ledger_read(work->ledger, 0, work->offsets[0], &north, sizeof north, error) ||
        !fw_ledger_read(work->ledger, last, work->offsets[last], &south, sizeof south, error)) {
        return false;
    }
    int64_t rows = (int64_t)south.first[1] + south.size[1] - north.first[1];
    if (north.detail < 1 || north.first[1] < 0 || !fw_image_check_size(north.size[0], rows, NULL)) {
        return fw_ledger_fail_plan(work->ledger, error);
    }
    *sheet = (fw_sheet){fw_image_create(north.size[0], (int)rows, north.channels, error),
                        {{land->cell[0], land->cell[1]},
                         north.detail,
                         {north.first[0], north.first[1]},
                         {north.size[0], (int)rows}},
                        {north.black, north.white, strcmp(name, "height") == 0 ? "m" : NULL},
                        &land->place};
    size_t row_bytes = (size_t)north.size[0] * (size_t)north.channels * sizeof(float);
    bool read = sheet->image != NULL;
    for (size_t band = 0; read && band <= last; band++) {
        fw_kept_layer own = {0};
        read = fw_joining_read(work, band, &own, sizeof own, error);
        int64_t top = (int64_t)own.first[1] - north.first[1];
        read = read &&
               ((top >= 0 && own.size[1] > 0 && top + own.size[1] <= rows) ||
                fw_ledger_fail_plan(work->ledger, error)) &&
               fw_joining_read(work, band, fw_image_at(sheet->image, 0, (int)top),
                               row_bytes * (size_t)own.size[1], error);
    }
    return read;
}

static bool write_layer(const fw_joining *work, const char *folder, const char *name,
                        fw_error *error) {
    if (strchr(name, '/')) {
        return fw_ledger_fail_plan(work->ledger, error);
    }
    bool is_placed = work->maps[FW_MAP_OF_TERRAIN].place.known;
    char paths[FW_MAX_LAYER_FILES][PATH_MAX];
    const char *list[FW_MAX_LAYER_FILES + 1] = {0};
    for (size_t i = 0;
         i < FW_MAX_LAYER_FILES && fw_layer_path(folder, name, is_placed, i, paths[i], PATH_MAX);
         i++) {
        list[i] = paths[i];
    }
    fw_sheet sheet = {0};
    bool written =
        stitch(work, name, &sheet, error) && fw_sheet_write(work->files, &sheet, list, error);
    fw_image_destroy(sheet.image);
    return written;
}

static bool read_maps(fw_joining *work, fw_error *error) {
    bool read = true;
    for (size_t band = 0; read && band < work->bands; band++) {
        read = fw_joining_read(work, band, work->maps, sizeof work->maps, error);
    }
    for (int i = 0; read && i < FW_BAND_MAPS; i++) {
        fw_map_place *place = &work->maps[i].place;
        place->geotiff.text[FW_MAX_GEO_TEXT - 1] = '\0';
        read = ((unsigned)place->geotiff.key_count <= FW_MAX_GEO_KEYS &&
                (unsigned)place->geotiff.number_count <= FW_MAX_GEO_KEYS) ||
               fw_ledger_fail_plan(work->ledger, error);
    }
    return read;
}

bool fw_biome_join(const fw_ledger *ledger, const char *path, const char *layers,
                   const fw_notes *notes, fw_error *error) {
    const fw_record *plan = &ledger->record;
    bool has_layers = *fw_record_text(plan, "layer");
    if (layers && !has_layers) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s: its shards made no layers; run them again with --layers", path);
    }
    layers = layers ? layers : fw_record_text(plan, "layers");
    fw_output_set files = {0};
    fw_joining work = {ledger, ledger->plan.count, .files = &files,
                       .offsets = fw_alloc(ledger->plan.count, sizeof(size_t), error)};
    // The table may be meant to go in the layers' folder.
    bool done = work.offsets && (work.bands > 0 || fw_ledger_fail_plan(ledger, error)) &&
                (!has_layers || fw_folder_make(layers, NULL, error)) && read_maps(&work, error) &&
                write_table(&work, path, notes, error);
    for (size_t i = 0; done && i < plan->count; i++) {
        done = strcmp(plan->lines[i].key, "layer") != 0 ||
               write_layer(&work, layers, plan->lines[i].value, error);
    }
    free(work.offsets);
    return fw_output_set_close(&files, done, error);
}
