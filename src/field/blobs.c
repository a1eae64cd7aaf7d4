/** The leaf `blobs`: spheres under the order-free blend. shaders/field/blobs.glsl has the maths. */
#include "base/colour.h"
#include "base/error.h"
#include "base/vector.h"
#include "data/sphere_sizes.h"
#include "data/table.h"
#include "field/blobs_materials.h"
#include "field/blobs_spheres.h"
#include "field/packed_spheres.h"
#include "field/resident_spheres.h"
#include "field/sphere_tree.h"
#include "gpu/loan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS,
    BLEND,
    RADIUS,
    COLOUR,
    MATERIAL
};

enum {
    MAX_SPHERES = 30000000,
    /** Past this a list needs the shaders' unrolled loops, and past the next even those run out. */
    LONG_LIST = 2048,
    MAX_LIST = 60000,
    /** In a tree: the longest lists that beat a search, for the whole band and for the marcher's.
     */
    LONGEST_FOR_BAND = 1000,
    LONGEST_FOR_MARCH = 12000,
    CROWDED_LIST = 16,    // The mean over all nodes.
    MOST_NARROW = 300000, // Spheres whose leaves may take three times the memory.
};

/** Bands, in typical radii plus blends. */
#define CHEAP_BAND 1.5
#define WIDEST_BAND 100.0

/** Squares of lengths in field space must fit in a float. */
#define MAX_SIZE_RATIO 1e15
#define MAX_LENGTH 1e30
#define MIN_FEATURE_SIZE 1e-30

/** What fluid solvers use, at rest, is a half. This fills the gaps of a less even cloud too. */
#define RADIUS_PER_SPACING 0.66
/** Points with no radii are a fluid or a scan, and should show as one skin. */
#define RADII_PER_FLUID_BLEND 2.5

static const fw_param params[] = {
    [POINTS] = {"points", FW_TYPE_TABLE, .required = true,
                .help =
                    "The spheres: x, y, z, and optionally radius, colour and what a material has."},
    [BLEND] = {"blend", FW_TYPE_NUMBER, .max = MAX_LENGTH,
               .help = "How near spheres start to merge, in metres. Default: the median radius, "
                       "or 2.5 radii where the points have none."},
    [RADIUS] = {"radius", FW_TYPE_NUMBER, .max = MAX_LENGTH, .above_min = true,
                .help = "The radius, where the points have none. Default: 0.66 of their spacing."},
    [COLOUR] = {"colour",
                FW_TYPE_COLOUR,
                {FW_TYPE_COLOUR, .vector = {0.25, 0.7, 0.95}},
                .help = "The colour, where the points have none."},
    FW_MATERIAL_PARAMS,
    {0},
};

typedef struct blobs {
    const char *source;
    size_t count;
    double (*spheres)[4]; /**< Centre and radius. */
    uint32_t *colours;
    fw_material_rows rows;
    fw_box bounds; /**< Without the blend. */
    double typical_radius, least_radius;
    fw_resident_spheres resident; /**< If it has any, `spheres` only enclose them. */
} blobs;

fw_blobs_spheres fw_blobs_spheres_of(const fw_field *field) {
    const blobs *data = field->node->info.params == params ? field->data : NULL;
    return data && !data->resident.count
               ? (fw_blobs_spheres){data->count, data->spheres, data->colours}
               : (fw_blobs_spheres){0};
}

/** A worked-out default reads better, and can be typed again, with three digits. */
static fw_value rounded(double number) {
    char text[FW_NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.2e", number);
    return (fw_value){FW_TYPE_NUMBER, .number = strtod(text, NULL)};
}

/** Returns the typical radius. */
static double settle_sizes(fw_value *values, const fw_spheres *spheres, const char *source,
                           const fw_notes *notes) {
    double typical = fw_spheres_typical_radius(spheres);
    if (spheres->radius && values[RADIUS].type != FW_TYPE_NONE) {
        fw_note(notes, "%s: it has its own radii, so the radius given is not used", source);
        values[RADIUS] = (fw_value){0};
    }
    if (!spheres->radius) {
        if (values[RADIUS].type == FW_TYPE_NONE) {
            double spacing = fw_spheres_typical_spacing(spheres);
            values[RADIUS] = rounded(spacing > 0 ? RADIUS_PER_SPACING * spacing : 1);
            fw_note(notes,
                    "%s: it has no radii, so each is %g; set -D radius for another, or in a script "
                    "give blobs a radius",
                    source, values[RADIUS].number);
        }
        typical = values[RADIUS].number;
    }
    if (values[BLEND].type == FW_TYPE_NONE) {
        values[BLEND] = rounded(spheres->radius ? typical : RADII_PER_FLUID_BLEND * typical);
    }
    return typical;
}

static bool copy_spheres(fw_field *field, const fw_spheres *spheres, fw_error *error) {
    blobs *data = field->data;
    data->count = spheres->count;
    data->spheres = fw_spheres_pack(spheres, field->values[RADIUS].number, &field->arena,
                                    &data->bounds, &data->least_radius, error);
    if (spheres->colours) {
        data->colours = fw_arena_alloc(&field->arena, data->count, sizeof *data->colours, error);
    }
    if (!data->spheres || (spheres->colours && !data->colours)) {
        return false;
    }
    if (spheres->colours) {
        memcpy(data->colours, spheres->colours, data->count * sizeof *data->colours);
    }
    return true;
}

/** Equal spheres in one place lower the value by this much, and nothing lowers it more. */
static double greatest_swell(const fw_field *field) {
    const blobs *data = field->data;
    return 0.5 * field->values[BLEND].number * (1 - 1 / (double)data->count);
}

static double extent(const fw_field *field, const double direction[3]) {
    const blobs *data = field->data;
    // Each frame asks for its floor.
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(direction[axis]) == 1 && direction[(axis + 1) % 3] == 0 &&
            direction[(axis + 2) % 3] == 0) {
            return (direction[axis] > 0 ? data->bounds.max[axis] : -data->bounds.min[axis]) +
                   greatest_swell(field);
        }
    }
    double furthest = -INFINITY;
    for (size_t i = 0; i < data->count; i++) {
        const double *sphere = data->spheres[i];
        furthest = FW_MAX(furthest, fw_dot(sphere, direction) + sphere[3]);
    }
    return furthest + greatest_swell(field);
}

static bool measure(fw_field *field, fw_error *error) {
    const blobs *data = field->data;
    double blend = field->values[BLEND].number;
    double swell = greatest_swell(field);
    double span = blend;
    for (int axis = 0; axis < 3; axis++) {
        field->bounds.min[axis] = data->bounds.min[axis] - swell;
        field->bounds.max[axis] = data->bounds.max[axis] + swell;
        span = fmax(span, data->bounds.max[axis] - data->bounds.min[axis]);
    }
    field->feature_size = data->typical_radius > 0 ? data->typical_radius : blend;
    if (field->feature_size == 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: every radius is 0, so nothing is inside; give radii, or remove the "
                       "column and set -D radius",
                       data->source);
    }
    if (field->feature_size < MIN_FEATURE_SIZE || span > MAX_LENGTH ||
        span > MAX_SIZE_RATIO * field->feature_size) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: spheres of radius %g spread over %g, past the limit of %g radii and "
                       "lengths from %g to %g; remove stray rows, or change the units",
                       data->source, field->feature_size, span, MAX_SIZE_RATIO, MIN_FEATURE_SIZE,
                       MAX_LENGTH);
    }
    return true;
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    const fw_table *table = field->values[POINTS].table;
    if (fw_table_rows(table) > MAX_SPHERES) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it has %zu spheres, past the limit of %d; thin it or split it",
                       fw_table_source(table), fw_table_rows(table), MAX_SPHERES);
    }
    blobs *data = field->data = fw_arena_alloc(&field->arena, 1, sizeof *data, error);
    if (!data) {
        return false;
    }
    data->source = fw_arena_copy_text(&field->arena, fw_table_source(table), error);
    fw_arena scratch = {0};
    fw_spheres spheres;
    bool read = data->source && fw_spheres_from_table(table, &scratch, &spheres, error);
    if (read) {
        data->typical_radius = settle_sizes(field->values, &spheres, data->source, notes);
    }
    bool prepared =
        read && copy_spheres(field, &spheres, error) && measure(field, error) &&
        fw_blobs_read_materials(field, table, field->values + MATERIAL, field->values + COLOUR,
                                &data->colours, &data->rows, notes, error);
    fw_arena_clear(&scratch);
    return prepared;
}

static bool build_tree(const blobs *data, const fw_gpu_field *target, double reach, bool narrow,
                       fw_arena *arena, fw_sphere_tree *tree, fw_error *error) {
    fw_arena scratch = {0};
    fw_sphere_tree_params wanted = {
        .count = data->resident.count ? data->resident.count : data->count,
        .reach = reach / target->unit,
        .typical_radius = data->typical_radius / target->unit,
        .least_radius = data->least_radius / target->unit,
        .narrow = narrow,
    };
    for (int axis = 0; axis < 3; axis++) {
        wanted.bounds.min[axis] = fw_gpu_field_coordinate(target, axis, data->bounds.min[axis]);
        wanted.bounds.max[axis] = fw_gpu_field_coordinate(target, axis, data->bounds.max[axis]);
    }
    bool placed =
        !data->resident.count || fw_resident_spheres_place(&data->resident, target, &scratch,
                                                           &wanted.spheres, &wanted.colours, error);
    if (!data->resident.count) {
        wanted.spheres = fw_spheres_upload(*data->spheres, data->count, target, &scratch, error);
    }
    if (data->colours) {
        wanted.colours = fw_buffer_borrow_for(target->gpu, &scratch, data->count * sizeof(uint32_t),
                                              data->colours, error);
    }
    bool built = placed && wanted.spheres && (!data->colours || wanted.colours) &&
                 fw_sphere_tree_build(target->gpu, arena, &wanted, tree, error);
    fw_arena_clear(&scratch);
    if (!built) {
        fw_error_prefix(error, "%s: ", data->source);
    }
    return built;
}

/** Few enough spheres get narrow leaves if their lists are long, as a fluid's are. */
static bool build_fitting_tree(const blobs *data, const fw_gpu_field *target, double reach,
                               bool wide, fw_arena *arena, fw_sphere_tree *tree, fw_error *error) {
    bool few = FW_MAX(data->count, data->resident.count) <= MOST_NARROW;
    if (!build_tree(data, target, reach, few && wide, arena, tree, error)) {
        return false;
    }
    if (!few || wide || tree->listed_count <= CROWDED_LIST * tree->first_shortcut) {
        return true;
    }
    fw_arena_clear(arena);
    return build_tree(data, target, reach, true, arena, tree, error);
}

static void release_arena(void *arena) {
    fw_arena_clear(arena);
}

/** Where the value is f, only spheres nearer than f + k have weight, so lists can cover a band.
 *  Beyond them the shader searches the tree. Builds lists for the widest band that is worth it, and
 *  sets `*covered` to that. */
static bool build_lists(const blobs *data, fw_gpu_field *target, double blend, fw_sphere_tree *tree,
                        double *covered, fw_error *error) {
    fw_arena *arena =
        fw_arena_own(&target->arena, fw_arena_alloc(&target->arena, 1, sizeof *arena, error),
                     release_arena, error);
    // Past the cheap band, longer lists would slow every ray of the leaf's own marcher. A tree's
    // would have to search at each step, which is slower still.
    double cheap = CHEAP_BAND * (data->typical_radius + blend);
    double widest = target->march_band > 0 ? WIDEST_BAND * (data->typical_radius + blend) : cheap;
    const double bands[] = {target->band, target->march_band, 0};
    const size_t longest[] = {LONGEST_FOR_BAND, LONGEST_FOR_MARCH, 0};
    for (size_t i = 0; arena && i < FW_COUNT_OF(bands); i++) {
        *covered = bands[i];
        bool wide = bands[i] > cheap;
        if (bands[i] > widest) {
            continue;
        }
        if (!build_fitting_tree(data, target, blend + bands[i], wide, arena, tree, error)) {
            return false;
        }
        if (!wide || tree->longest_list <= longest[i]) {
            break;
        }
        fw_arena_clear(arena);
    }
    return arena &&
           (tree->longest_list <= MAX_LIST ||
            fw_fail(error, FW_ERROR_INPUT,
                    "%s: %zu spheres blend in one place, past the limit of %d; lower -D blend or "
                    "the radii, or remove repeated rows",
                    data->source, tree->longest_list, MAX_LIST));
}

/** A ball about the middle of the bounds that holds the surface, in field space. */
static void enclose(const fw_field *field, const fw_gpu_field *target, double ball[4]) {
    const blobs *data = field->data;
    double middle[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = 0.5 * (data->bounds.min[axis] + data->bounds.max[axis]);
        ball[axis] = fw_gpu_field_coordinate(target, axis, middle[axis]);
    }
    // The spheres that stand for resident ones only touch the sides of their boxes.
    double widening = data->resident.count ? sqrt(3) : 1;
    double radius = fw_spheres_furthest(*data->spheres, data->count, middle, widening);
    // The margin covers rounding, and a hit that stops short by the tolerance.
    ball[3] = (radius + 0.5 * field->values[BLEND].number) / target->unit * (1 + 1e-5) +
              1e-6 * sqrt(fw_dot(ball, ball)) + 0.01;
}

static bool upload_lists(const fw_field *field, const blobs *data, fw_gpu_field *target,
                         fw_error *error) {
    double blend = field->values[BLEND].number;
    fw_sphere_tree tree = {0};
    double covered = 0;
    if (!build_lists(data, target, blend, &tree, &covered, error)) {
        return false;
    }
    double reach = blend + covered;
    bool coloured = data->colours || data->resident.colours;
    // A tree reads a list several times over for one gradient.
    bool long_lists = tree.longest_list > (target->march_band > 0 ? LONG_LIST / 4 : LONG_LIST);
    fw_text_printf(
        &target->glsl, "%s%s%s", covered < target->band ? "#define BLOBS_WIDE_BAND\n" : "",
        long_lists ? "#define BLOBS_LONG_LISTS\n" : "", coloured ? "#define BLOBS_COLOURS\n" : "");
    const double *srgb = field->values[COLOUR].vector;
    const double *across = tree.shortcut_size;
    const double *ball = target->ball;
    enclose(field, target, target->ball);
    const fw_binding alone[] = {
        {"alone_lengths", .value = {tree.cell_size, blend / target->unit, reach / target->unit}},
        {"alone_origin", .value = {tree.origin[0], tree.origin[1], tree.origin[2]}},
        {"alone_extent", .value = {tree.extent[0], tree.extent[1], tree.extent[2]}},
        {"alone_shortcuts", .value = {(double)tree.first_shortcut, tree.shortcut_height, across[0],
                                      across[0] * across[1]}},
        {"alone_ball", .value = {ball[0], ball[1], ball[2], ball[3]}},
        {0},
    };
    if (target->outermost) {
        fw_text_printf(&target->glsl, "#include \"field/blobs/alone.glsl\"\n");
    }
    const fw_binding members[] = {
        {"nodes", .buffer = tree.nodes, .texel = FW_TEXEL_RGBA32UI},
        {"lists", .buffer = tree.lists, .texel = FW_TEXEL_RGBA32F},
        // A driver may count every member of a struct as used.
        {"list_colours", .buffer = coloured ? tree.list_colours : tree.lists,
         .texel = coloured ? FW_TEXEL_RGBA8 : FW_TEXEL_RGBA32F},
        {"colour", .value = {fw_linear_from_srgb(srgb[0]), fw_linear_from_srgb(srgb[1]),
                             fw_linear_from_srgb(srgb[2])}},
        {"marches_in_reach", .value = {target->march_band <= covered}},
        {"coloured", .value = {coloured}},
        {"blend", .value = {blend / target->unit}},
        {"reach", .value = {reach / target->unit}},
        {"band", .value = {target->band / target->unit}},
        {"frame.size", .value = {tree.cell_size}},
        {"frame.origin", .value = {tree.origin[0], tree.origin[1], tree.origin[2]}},
        {"extent", .value = {tree.extent[0], tree.extent[1], tree.extent[2]}},
        {"first_shortcut", .value = {(double)tree.first_shortcut}},
        {"shortcut_height", .value = {tree.shortcut_height}},
        {"shortcut_stride", .value = {across[0], across[0] * across[1]}},
        {"ball", .value = {ball[0], ball[1], ball[2], ball[3]}},
        {0},
    };
    return fw_gpu_field_bind(target, members, error) &&
           (!target->outermost || fw_gpu_field_add(target, alone, error));
}

static bool upload(const fw_field *field, fw_gpu_field *target, fw_error *error) {
    blobs data = *(const blobs *)field->data;
    if (!target->materials || !data.rows.parts) {
        return fw_gpu_field_bind(target, (fw_binding[]){{.name = "first_row"}, {0}}, error) &&
               upload_lists(field, &data, target, error);
    }
    data.colours = fw_blobs_store_rows(&data.rows, data.count, data.colours,
                                       field->values[COLOUR].vector, target, error);
    bool uploaded = data.colours && upload_lists(field, &data, target, error);
    free(data.colours);
    return uploaded;
}

bool fw_blobs_take_resident(fw_field *field, fw_resident_spheres *spheres, fw_error *error) {
    blobs *data = field->data;
    data->resident = *spheres;
    data->least_radius = spheres->least_radius;
    field->painted |= spheres->colours != NULL;
    spheres->arena = (fw_arena){0};
    return fw_arena_own(&field->arena, &data->resident.arena, release_arena, error);
}

const fw_node fw_blobs_node = {
    .info = {"blobs", "Spheres that merge into metaballs, whatever their order.", params, "data"},
    .shader = "field/blobs.glsl",
    .glsl_struct = "Blobs",
    .prepare = prepare,
    .upload = upload,
    .extent = extent,
    .skips_space = true,
};
