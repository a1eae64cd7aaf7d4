/** Plants a biome a band at a time, and keeps each as a part. */
#include "biome/bands.h"

#include "base/error.h"
#include "data/image.h"
#include "data/table.h"
#include "io/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** Each is planted with a margin, which more would not repay. */
    RESUMED_BANDS = 8
};

fw_plot fw_biome_band(const fw_biome *biome, const fw_plot *region, int band, int bands) {
    fw_plot cut = region ? *region : (fw_plot){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    double north = fmax(cut.min[1], 0);
    double south = fmin(cut.max[1], fw_biome_extent(biome).max[1]);
    cut.min[1] = north + (south - north) * band / bands;
    if (band + 1 < bands) {
        cut.max[1] = north + (south - north) * (band + 1) / bands;
    }
    return cut;
}

/** All the variants of a species' sizes in turn, then NULL. */
static const char *asset_at(const fw_species_params *given, size_t index) {
    for (size_t i = 0; i < given->size_count; index -= given->sizes[i++].variant_count) {
        if (index < given->sizes[i].variant_count) {
            return given->sizes[i].variants[index].asset;
        }
    }
    return NULL;
}

static bool plan_biome(fw_ledger *ledger, const fw_biome *biome,
                       const fw_biome_parts_params *params, fw_error *error) {
    fw_text layout = {0};
    const fw_export_params *table = &params->table;
    fw_record_put_numbers(&layout, "table",
                          (const double[]){table->target, table->coordinates.kind}, 2);
    for (size_t i = 0; i < biome->member_count; i++) {
        const fw_species_params *given = biome->members[i].given;
        fw_record_put(&layout, "species", given->name);
        for (size_t j = 0; asset_at(given, j); j++) {
            fw_record_put(&layout, "asset", asset_at(given, j));
        }
    }
    for (size_t i = 0; params->layers && fw_biome_layer_at(biome, i); i++) {
        fw_record_put(&layout, "layer", fw_biome_layer_at(biome, i));
    }
    fw_text own = {0};
    char real[PATH_MAX];
    fw_record_put(&own, "layers", params->layers ? params->layers : "");
    fw_record_put(&own, "source", table->source ? table->source : "");
    fw_record_put(&own, "real_source", table->source && realpath(table->source, real) ? real : "");
    int shards = ledger->params.shards;
    const fw_plan plan = {"biome", "####.part", .inside = true,
                          .count = (size_t)(shards ? shards : RESUMED_BANDS)};
    fw_record_put_numbers(&layout, "bands", (const double[]){(double)plan.count}, 1);
    return fw_ledger_plan(ledger, &plan, &layout, &own, error);
}

static void write_map(const fw_heightmap *map, FILE *file) {
    fw_band_map kept;
    memset(&kept, 0, sizeof kept);
    if (map) {
        kept.size[0] = map->columns;
        kept.size[1] = map->rows;
        kept.cell[0] = map->cell_x;
        kept.cell[1] = map->cell_z;
        kept.place = *fw_heightmap_place(map);
    }
    fwrite(&kept, sizeof kept, 1, file);
}

static void write_instances(const fw_planting *planting, size_t member, FILE *file) {
    const fw_species_params *given = planting->biome->members[member].given;
    const fw_table *table = planting->group->tables[member];
    const double *columns[FW_INSTANCE_NUMBERS];
    for (int i = 0; i < FW_INSTANCE_NUMBERS; i++) {
        columns[i] = fw_table_any_numbers(table, fw_table_find(table, fw_instance_columns[i]));
    }
    size_t assets = fw_table_find(table, "asset");
    const uint64_t count = fw_table_rows(table);
    fwrite(&count, sizeof count, 1, file);
    const fw_plant *plant = planting->stands[member]->plants;
    for (size_t row = 0; row < count; row++, plant++) {
        while (!fw_plot_holds(&planting->region, plant->x, plant->z)) {
            plant++;
        }
        fw_kept_instance kept = {.rank = fw_sow_rank(planting, member, plant)};
        while (asset_at(given, kept.asset + 1) &&
               strcmp(asset_at(given, kept.asset), fw_table_text(table, assets, row)) != 0) {
            kept.asset++;
        }
        for (int i = 0; i < FW_INSTANCE_NUMBERS; i++) {
            kept.numbers[i] = columns[i][row];
        }
        fwrite(&kept, sizeof kept, 1, file);
    }
}

static bool write_layer(fw_planting *planting, const char *name, FILE *file, fw_error *error) {
    fw_sheet sheet;
    if (!fw_planting_sheet(planting, name, &sheet, error)) {
        return false;
    }
    const fw_canvas *canvas = &sheet.canvas;
    const fw_kept_layer kept = {sheet.image->channels,
                                canvas->detail,
                                {canvas->first[0], canvas->first[1]},
                                {canvas->size[0], canvas->size[1]},
                                sheet.levels.black,
                                sheet.levels.white};
    fwrite(&kept, sizeof kept, 1, file);
    fwrite(sheet.image->pixels, sizeof(float) * (size_t)kept.channels,
           fw_image_pixel_count(sheet.image), file);
    fw_image_destroy(sheet.image);
    return true;
}

static bool write_band(fw_planting *planting, const fw_biome_parts_params *params, const char *path,
                       fw_error *error) {
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    write_map(planting->heights, output.file);
    write_map(params->table.coordinates.map, output.file);
    for (size_t i = 0; i < planting->biome->member_count; i++) {
        write_instances(planting, i, output.file);
    }
    bool written = true;
    for (size_t i = 0; written && params->layers && fw_biome_layer_at(planting->biome, i); i++) {
        written = write_layer(planting, fw_biome_layer_at(planting->biome, i), output.file, error);
    }
    return fw_output_close(&output, written, error);
}

typedef struct band_progress {
    const fw_progress *whole;
    double before, share;
} band_progress;

static bool advance_band(void *user, double fraction, fw_error *error) {
    const band_progress *band = user;
    return fw_progress_report(band->whole, band->before + band->share * fraction, error);
}

static bool make_band(fw_biome *biome, const fw_biome_parts_params *params, fw_ledger *ledger,
                      int band, fw_error *error) {
    char path[PATH_MAX];
    if (!fw_ledger_path(ledger, (size_t)band, path, error)) {
        return false;
    }
    if (fw_ledger_begin(ledger, path, NULL)) {
        return true;
    }
    int bands = (int)ledger->plan.count;
    const fw_plot region = fw_biome_band(biome, params->planting.region, band, bands);
    band_progress progress = {&params->planting.work.progress, (double)band / bands, 1.0 / bands};
    fw_planting_params how = params->planting;
    how.region = &region;
    if (!ledger->params.shards) {
        how.work.progress = (fw_progress){advance_band, &progress};
        // The counts of one band would mislead.
        how.notes = (fw_notes){0};
    }
    fw_planting *planting = fw_biome_plant(biome, &how, error);
    if (!planting && params->table.source) {
        fw_error_prefix(error, "%s: ", params->table.source);
    }
    bool made = planting &&
                (!params->take_band || params->take_band(params->user, planting, error)) &&
                fw_ledger_make_folder(ledger, error) && write_band(planting, params, path, error) &&
                fw_ledger_end(ledger, false, error);
    fw_planting_destroy(planting);
    return made;
}

bool fw_biome_plant_parts(fw_biome *biome, const fw_biome_parts_params *params, fw_ledger *ledger,
                          fw_error *error) {
    const fw_biome_parts_params given = params ? *params : (fw_biome_parts_params){0};
    bool done = plan_biome(ledger, biome, &given, error);
    for (size_t band = 0; done && band < ledger->plan.count; band++) {
        done = !fw_ledger_owns(ledger, band) || make_band(biome, &given, ledger, (int)band, error);
    }
    done = done && (ledger->params.shards ||
                    fw_biome_join(ledger, ledger->params.output, NULL, &given.table.notes, error));
    if (done) {
        fw_ledger_finish(ledger);
    }
    return done;
}
