/** Biomes: species that compete for a terrain, and what they write back to it.
 *
 *  docs/biomes.md gives the rules, and fw_biome_section_at() each member's range, default and
 *  meaning. Zero means default, and -0.0 gives zero itself. Like masks, all of these belong to one
 *  thread at a time. */
#ifndef FIELDWORK_BIOME_H
#define FIELDWORK_BIOME_H

#include "fieldwork/ledger.h"
#include "fieldwork/points.h"
#include "fieldwork/terrain.h"

enum {
    FW_MAX_SPECIES = 256,
    FW_MAX_BIOME_LIST = 256, /**< Of masks, sizes, variants, stops or recipes. */
    FW_MAX_TEXTURE_ID = 255,
    FW_VIABILITY_STEPS = 64, /**< Viabilities within one such part of 1 are a tie. */
};

/** For all the species of one planting. */
#define FW_MAX_CANDIDATES 1e8

/* Species */

/** Straight lines between pairs of a value and a result, and level beyond them. */
typedef struct fw_curve {
    const double (*stops)[2];
    size_t count;
} fw_curve;

typedef struct fw_factor {
    fw_mask *mask;
    fw_curve ramp;
    double multiplier;
    const char *name;
} fw_factor;

typedef struct fw_named_mask {
    fw_mask *mask;
    const char *name;
} fw_named_mask;

typedef struct fw_age_rule {
    double distance;
    fw_curve ramp;
    double influence;
} fw_age_rule;

typedef struct fw_variant {
    const char *asset;
    double weight;
} fw_variant;

typedef struct fw_size_class {
    double height;
    const fw_variant *variants;
    size_t variant_count;
} fw_size_class;

typedef struct fw_paint {
    double colour[3]; /**< sRGB. */
    fw_mask *where;
    int texture;
} fw_paint;

typedef struct fw_rotation_rule {
    double slope;
    fw_mask *toward;
    double toward_tilt;
    double wind, wind_tilt;
    fw_mask *exposure;
    const char *face;
    double spin, jitter;
} fw_rotation_rule;

typedef struct fw_clearance {
    fw_field *field;
    double distance;
} fw_clearance;

/** What an instance writes around itself. Each use reads one of the first four members. */
typedef struct fw_stamp {
    double colour[3];
    int id;
    double height;
    const char *name;
    double reach, strength, blend;
} fw_stamp;

typedef struct fw_species_params {
    const char *name;
    const fw_factor *viability;
    size_t viability_count;
    double threshold;
    const fw_named_mask *exclude;
    size_t exclude_count;
    const fw_clearance *clearance;
    size_t clearance_count;

    int priority;
    double radius, priority_radius;
    double density;
    fw_curve density_by_size, density_by_viability;

    const fw_age_rule *age;
    const fw_size_class *sizes;
    size_t size_count;
    double size_jitter;

    double colour[3];
    const fw_paint *shades;
    size_t shade_count;
    double colour_jitter;
    const fw_rotation_rule *rotation;

    const fw_stamp *tint, *texture, *raise;
    const fw_stamp *publish;
    size_t publish_count;

    const char *shape;
    fw_field *model;
} fw_species_params;

typedef struct fw_species fw_species;

/** It copies all that `params` points to, and becomes one more owner of each mask and field. */
FW_API fw_species *fw_species_create(const fw_species_params *params, fw_error *error);
FW_API void fw_species_destroy(fw_species *species);

/* Biomes */

typedef struct fw_recipe {
    const char *name;
    fw_mask *where;
    fw_species *const *species;
    size_t species_count;
} fw_recipe;

typedef struct fw_biome_params {
    fw_terrain *terrain;
    const fw_recipe *recipes;
    size_t recipe_count;
    fw_species *const *species; /**< Those that may grow anywhere. */
    size_t species_count;

    const fw_named_mask *exclude;
    size_t exclude_count;
    double density, scale;
    int seed;
    const fw_paint *ground;
    size_t ground_count;
    int layer_detail;
    const fw_named_mask *masks;
    size_t mask_count;
} fw_biome_params;

typedef struct fw_biome fw_biome;

/** It keeps what it needs of `params`, and works nothing out. */
FW_API fw_biome *fw_biome_create(const fw_biome_params *params, fw_error *error);
/** Adds an owner. Each owner calls fw_biome_destroy(). */
FW_API fw_biome *fw_biome_retain(fw_biome *biome);
FW_API void fw_biome_destroy(fw_biome *biome);

FW_API fw_terrain *fw_biome_terrain(const fw_biome *biome);

/** Its masks in order, then NULL: each species' viability and "NAME.age", each recipe's share, what
 *  is published, and its own `masks`. Give one that awaits another to fw_planting_mask(). */
FW_API const fw_named_mask *fw_biome_mask_at(const fw_biome *biome, size_t index);

/** The names of the layers that a planting of it has, then NULL. The first is "height". */
FW_API const char *fw_biome_layer_at(const fw_biome *biome, size_t index);

/* Planting */

/** From x and z up to, but not including, another x and z. */
typedef struct fw_plot {
    double min[2], max[2];
} fw_plot;

typedef struct fw_planting_params {
    uint32_t seed;
    /** It gets exactly the instances that the whole terrain has there. Default: all of it. */
    const fw_plot *region;
    fw_mask_work work; /**< Clearance needs its GPU. */
    fw_notes notes;    /**< Hears each species' count, or why it has none. */
} fw_planting_params;

typedef struct fw_planting fw_planting;

/** The result is one more owner of `biome`. What `params->work` points to must outlive it. */
FW_API fw_planting *fw_biome_plant(fw_biome *biome, const fw_planting_params *params,
                                   fw_error *error);
FW_API void fw_planting_destroy(fw_planting *planting);

/** A table for each species, named after it. The planting owns them. */
FW_API const fw_group *fw_planting_group(const fw_planting *planting);

/** The whole terrain, as it was changed within the region. The planting owns it. */
FW_API fw_heightmap *fw_planting_heights(const fw_planting *planting);

/** `mask`, with what was published filled in. The caller destroys it. */
FW_API fw_mask *fw_planting_mask(const fw_planting *planting, fw_mask *mask, fw_error *error);

/** A layer, over the samples of the cells that the region touches. Colours are sRGB. The caller
 *  destroys it. */
FW_API fw_image *fw_planting_layer(fw_planting *planting, const char *name, fw_error *error);

/** Writes a layer to each of `paths`, which ends with NULL, in the formats of fw_heightmap_write()
 *  or, for colours, fw_image_write(). A .json gets its size, its cell and its black and white.
 *  A .pgw is the world file that puts a PNG in the terrain's place. */
FW_API bool fw_planting_write_layer(fw_planting *planting, const char *name,
                                    const char *const *paths, fw_error *error);

enum {
    FW_MAX_LAYER_FILES = 4
};

/** The usual files of a layer, in `folder`. Returns false after the last. */
FW_API bool fw_biome_layer_path(const fw_biome *biome, const char *folder, const char *layer,
                                size_t index, char *path, size_t size);

typedef struct fw_planting_files {
    const char *path; /**< Of the table, as for fw_group_export(). */
    fw_export_params table;
    const char *layers; /**< A folder that exists, for the usual files of every layer. Or NULL. */
    fw_progress progress;
} fw_planting_files;

/** Writes the table and the layers. They replace earlier files together, or not at all. */
FW_API bool fw_planting_write(fw_planting *planting, const fw_planting_files *files,
                              fw_error *error);

/* Planting in parts */

typedef struct fw_biome_parts_params {
    fw_planting_params planting;
    fw_export_params table;
    const char *layers; /**< A folder for the usual files of every layer. Default: none. */
    /** Is lent the planting of each band that is made. May be NULL. */
    bool (*take_band)(void *user, fw_planting *band, fw_error *error);
    void *user;
} fw_biome_parts_params;

/** Plants the region in bands from north to south, each a part in the ledger. A shard plants one,
 *  and leaves it for fw_merge(). Any other run joins them in the ledger's output. */
FW_API bool fw_biome_plant_parts(fw_biome *biome, const fw_biome_parts_params *params,
                                 fw_ledger *ledger, fw_error *error);

/** One of those bands. `region` may be NULL. */
FW_API fw_plot fw_biome_band(const fw_biome *biome, const fw_plot *region, int band, int bands);

/* Showing */

/** The changed terrain, in the colours of the layer "ground". The caller destroys it, as it does
 *  the results of the next two. */
FW_API fw_field *fw_planting_ground(const fw_planting *planting, fw_error *error);

/** `ground`, with a stand-in shape for each instance. */
FW_API fw_field *fw_planting_show(const fw_planting *planting, fw_field *ground, fw_error *error);

/** A mask's terrain, or `heights` if that is not NULL, coloured from violet where the mask is low
 *  to yellow where it is high. `notes` hears the values at those ends. */
FW_API fw_field *fw_mask_show(fw_mask *mask, fw_heightmap *heights, const fw_mask_work *work,
                              const fw_notes *notes, fw_error *error);

/* The vocabulary */

typedef enum fw_setting_form {
    FW_SETTING_VALUE, /**< Of the type that its `param` has. */
    FW_SETTING_MASK,
    FW_SETTING_FIELD,
    FW_SETTING_CURVE,
    FW_SETTING_SECTION,  /**< A pointer, which may be NULL. */
    FW_SETTING_SECTIONS, /**< A pointer, and then a count. */
} fw_setting_form;

/** A member of one of the structs above. Lists of them end with a NULL name. */
typedef struct fw_biome_setting {
    fw_param param;
    size_t offset;
    fw_setting_form form;
    const struct fw_biome_section *section;
} fw_biome_setting;

/** One of those structs, as users see it. In a script its first setting needs no name. */
typedef struct fw_biome_section {
    const char *name;
    const char *help;
    const fw_biome_setting *settings;
    size_t size;
    bool keyed; /**< In a script's list of them, a key gives the `name`. */
} fw_biome_section;

/** "biome", "recipe", "species", the sections within them, and then NULL. */
FW_API const fw_biome_section *fw_biome_section_at(size_t index);

/** "mask", "list of size" and so on, in `text`, which it returns. */
FW_API const char *fw_biome_setting_takes(const fw_biome_setting *setting, char text[64]);

#endif
