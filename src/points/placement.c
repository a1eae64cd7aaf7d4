#include "points/placement.h"

#include "base/colour.h"
#include "base/error.h"
#include "base/random.h"
#include "io/mesh_write.h"
#include "points/classes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

enum {
    MAX_PROTOTYPES = 10000,
    MAX_SETS = 100000,
    IDENTIFIER_BYTES = 64,
};

/** Beyond this many metres, a float's steps are coarser than a millimetre. */
#define REMOTE 1e4

typedef struct preparation {
    fw_placement *to;
    const fw_table *table;
    const char *path;
    const fw_export_params *params;
    fw_arena *arena;
    fw_error *error;
} preparation;

const char **fw_make_identifiers(const char *const *names, size_t count, bool upper_case,
                                 fw_arena *arena, fw_error *error) {
    const size_t size = IDENTIFIER_BYTES + FW_NUMBER_TEXT_SIZE;
    const char **made = fw_arena_alloc(arena, count, sizeof *made, error);
    char *bytes = made ? fw_arena_alloc(arena, count, size, error) : NULL;
    for (size_t i = 0; bytes && i < count; i++) {
        char *to = bytes + i * size;
        size_t length = 0;
        made[i] = to;
        if (!*names[i] || (*names[i] >= '0' && *names[i] <= '9')) {
            to[length++] = '_';
        }
        for (const char *at = names[i]; *at && length < IDENTIFIER_BYTES; at++) {
            bool small = *at >= 'a' && *at <= 'z';
            if (small || (*at >= 'A' && *at <= 'Z') || (*at >= '0' && *at <= '9')) {
                to[length++] = (char)(small && upper_case ? *at - 'a' + 'A' : *at);
            } else if (length == 0 || to[length - 1] != '_') {
                to[length++] = '_';
            }
        }
    }
    const fw_attribute *all =
        bytes ? fw_attribute_in(arena, fw_attribute_of_texts(made, count, error), error) : NULL;
    size_t seen = 0;
    uint32_t *classes = all ? fw_rows_classify(&all, 1, count, &seen, error) : NULL;
    seen = 0;
    for (size_t i = 0; classes && i < count; i++) {
        // No name has two _ in a row yet, so this one is new.
        if (classes[i] < seen) {
            snprintf(bytes + i * size + strlen(made[i]), FW_NUMBER_TEXT_SIZE, "__%zu", i);
        }
        seen += classes[i] == seen;
    }
    made = classes ? made : NULL;
    free(classes);
    return made;
}

static fw_attribute *get_floats(const preparation *p, const char *name, fw_kind kind) {
    fw_attribute *values =
        fw_attribute_in(p->arena, fw_table_get_as(p->table, name, kind, p->error), p->error);
    for (int part = 0; values && part < fw_kind_parts(kind); part++) {
        for (size_t row = 0; row < values->rows; row++) {
            if (fabs(values->parts[part]->numbers[row]) > FLT_MAX) {
                fw_error_set(p->error, FW_ERROR_INPUT,
                             "row %zu: %s is too large for a float; write CSV, JSON or PLY", row,
                             name);
                return NULL;
            }
        }
    }
    return values;
}

static bool read_rotations(const preparation *p) {
    const fw_attribute *given = get_floats(p, "rotation", FW_KIND_QUATERNION);
    fw_attribute *unit = p->to->rotation =
        given ? fw_attribute_in(p->arena, fw_attribute_compute("normalize", &given, 1, p->error),
                                p->error)
              : NULL;
    for (size_t row = 0; unit && row < unit->rows; row++) {
        double size = 0;
        for (int part = 0; part < 4; part++) {
            size += fabs(unit->parts[part]->numbers[row]);
        }
        if (size == 0) {
            return fw_fail(p->error, FW_ERROR_INPUT,
                           "row %zu: its rotation is all zeros; for no turn give 0, 0, 0, 1", row);
        }
    }
    return unit != NULL;
}

static bool read_colours(const preparation *p) {
    if (!fw_table_has(p->table, "colour")) {
        return true;
    }
    const fw_attribute *srgb = get_floats(p, "colour", FW_KIND_VECTOR3);
    fw_attribute *linear = p->to->colour =
        srgb ? fw_attribute_in(p->arena, fw_attribute_create(srgb->kind, srgb->rows, p->error),
                               p->error)
             : NULL;
    for (int part = 0; linear && part < 3; part++) {
        for (size_t row = 0; row < linear->rows; row++) {
            linear->parts[part]->numbers[row] =
                fw_linear_from_srgb(fmin(fmax(srgb->parts[part]->numbers[row], 0), 1));
        }
    }
    return linear != NULL;
}

static void choose_origin(fw_placement *to) {
    for (int axis = 0; to->rows > 0 && axis < 3; axis++) {
        const double *values = to->position->parts[axis]->numbers;
        double low = values[0];
        double high = values[0];
        for (size_t row = 1; row < to->rows; row++) {
            low = FW_MIN(low, values[row]);
            high = FW_MAX(high, values[row]);
        }
        double middle = (low + high) / 2;
        double remote = REMOTE * fw_target_describe(to->target)->units_per_metre;
        to->origin[axis] = fabs(middle) > fmax(remote, high - low) ? (float)round(middle) : 0;
    }
}

static bool read_cargo(const preparation *p) {
    size_t count = 0;
    fw_attribute_info *infos =
        fw_arena_own(p->arena, fw_table_attributes(p->table, &count, p->error), free, p->error);
    p->to->cargo = infos ? fw_arena_alloc(p->arena, count, sizeof(fw_cargo), p->error) : NULL;
    for (size_t i = 0; p->to->cargo && i < count; i++) {
        const char *name = infos[i].name;
        if (strcmp(name, "position") == 0 || strcmp(name, "rotation") == 0 ||
            strcmp(name, "scale") == 0 || strcmp(name, "colour") == 0 ||
            strcmp(name, "asset") == 0) {
            continue;
        }
        fw_attribute *values =
            fw_attribute_in(p->arena, fw_table_get(p->table, name, p->error), p->error);
        if (!values) {
            return false;
        }
        p->to->cargo[p->to->cargo_count++] = (fw_cargo){name, values};
    }
    return p->to->cargo != NULL;
}

/** Numbers the rows by a column's values, and spells each. With no such column there is one. */
static uint32_t *classify(const preparation *p, const char *column, size_t limit,
                          const char ***names, size_t *count) {
    const fw_attribute *key =
        fw_attribute_in(p->arena,
                        fw_table_has(p->table, column)
                            ? fw_table_get(p->table, column, p->error)
                            : fw_attribute_of_texts((const char *[]){"points"}, 1, p->error),
                        p->error);
    uint32_t *classes =
        key ? fw_arena_own(p->arena, fw_rows_classify(&key, 1, p->to->rows, count, p->error), free,
                           p->error)
            : NULL;
    if (classes && *count > limit) {
        fw_error_set(p->error, FW_ERROR_INPUT,
                     "%s has %zu different values, past the limit of %zu; rename that column",
                     column, *count, limit);
        return NULL;
    }
    *names = classes ? fw_arena_alloc(p->arena, *count + 1, sizeof **names, p->error) : NULL;
    for (size_t row = 0; *names && row < p->to->rows; row++) {
        char buffer[FW_NUMBER_TEXT_SIZE];
        if (!(*names)[classes[row]]) {
            const char *name = fw_cells_spell(key->parts[0], key->rows == 1 ? 0 : row, buffer);
            (*names)[classes[row]] = fw_arena_copy_text(p->arena, name, p->error);
            *names = (*names)[classes[row]] ? *names : NULL;
        }
    }
    return *names ? classes : NULL;
}

static void release_mesh(void *mesh) {
    fw_mesh_destroy(mesh);
}

/** Leaves the mesh NULL for an asset that is no mesh file. */
static bool read_asset(const preparation *p, fw_prototype *prototype) {
    if (!fw_format_check(prototype->name, FW_READS_MESH, NULL)) {
        return true;
    }
    const char *source = p->params->source && *prototype->name != '/' ? p->params->source : "";
    const char *slash = strrchr(source, '/');
    fw_text path = {0};
    fw_text_printf(&path, "%.*s%s", slash ? (int)(slash - source) + 1 : 0, source, prototype->name);
    struct stat asset;
    bool read = fw_text_check(&path, p->error);
    if (read && (stat(path.bytes, &asset) != 0 || !S_ISREG(asset.st_mode))) {
        fw_note(p->to->notes, "%s: there is no such file, so its rows get a stand-in shape",
                path.bytes);
    } else if (read && fw_paths_meet(p->path, path.bytes)) {
        read =
            fw_fail(p->error, FW_ERROR_USAGE, "it is also an asset; give this output another name");
    } else if (read) {
        prototype->mesh = fw_arena_own(p->arena, fw_mesh_read(path.bytes, p->to->notes, p->error),
                                       release_mesh, p->error);
        read = prototype->mesh != NULL;
    }
    if (prototype->mesh && prototype->mesh->triangle_count == 0) {
        prototype->mesh = NULL;
    }
    fw_text_clear(&path);
    return read;
}

static bool make_prototypes(const preparation *p, bool balls) {
    fw_placement *to = p->to;
    const char **names = NULL;
    to->prototype_of_row = classify(p, "asset", MAX_PROTOTYPES, &names, &to->prototype_count);
    to->prototypes = to->prototype_of_row ? fw_arena_alloc(p->arena, to->prototype_count,
                                                           sizeof(fw_prototype), p->error)
                                          : NULL;
    for (size_t i = 0; to->prototypes && i < to->prototype_count; i++) {
        fw_prototype *each = &to->prototypes[i];
        each->name = names[i];
        if (!read_asset(p, each)) {
            return false;
        }
        each->stands_in = !each->mesh;
        if (each->stands_in) {
            each->mesh =
                fw_arena_own(p->arena, fw_stand_in_mesh(balls, p->error), release_mesh, p->error);
        }
        if (!each->mesh) {
            return false;
        }
        // A ball's radius is in the target's units already.
        fw_mesh_to_target(each->mesh, each->stands_in && balls ? FW_TARGET_NONE : to->target);
        if (!fw_mesh_check_writable(each->mesh, each->name, p->error)) {
            return false;
        }
        bool tinted = each->stands_in && !to->colour && to->prototype_count > 1;
        for (unsigned part = 0; part < 3; part++) {
            double tint = fw_random_unit(XXH3_64bits(each->name, strlen(each->name)), part);
            each->colour[part] = tinted                              ? 0.1 + 0.6 * tint
                                 : to->colour || each->mesh->colours ? 1
                                                                     : 0.6;
        }
    }
    return to->prototypes != NULL;
}

/** With a radius and no scale, the stand-ins are balls of that radius. */
static bool read_scales(const preparation *p, bool balls) {
    fw_attribute *given = p->to->scale = get_floats(p, balls ? "radius" : "scale", FW_KIND_VECTOR3);
    if (!given || !balls) {
        return given != NULL;
    }
    fw_attribute *sizes = p->to->scale = fw_attribute_in(
        p->arena, fw_attribute_create(FW_KIND_FLOAT, given->rows, p->error), p->error);
    for (size_t row = 0; sizes && row < sizes->rows; row++) {
        bool ball = p->to->prototypes[p->to->prototype_of_row[row]].stands_in;
        sizes->parts[0]->numbers[row] = ball ? given->parts[0]->numbers[row] : 1;
    }
    p->to->scale =
        sizes ? fw_attribute_in(p->arena, fw_attribute_swizzle(sizes, "xxx", p->error), p->error)
              : NULL;
    return p->to->scale != NULL;
}

static uint32_t *sets_of_group(const preparation *p, const fw_group *group) {
    fw_placement *to = p->to;
    if (group->count > MAX_SETS) {
        fw_error_set(p->error, FW_ERROR_INPUT,
                     "%zu tables are past the limit of %d nodes; merge them", group->count,
                     MAX_SETS);
        return NULL;
    }
    to->set_count = group->count;
    to->set_names = fw_arena_alloc(p->arena, group->count, sizeof(char *), p->error);
    uint32_t *sets =
        to->set_names ? fw_arena_alloc(p->arena, to->rows, sizeof *sets, p->error) : NULL;
    size_t row = 0;
    for (uint32_t i = 0; sets && i < group->count; i++) {
        for (size_t end = row + fw_table_rows(group->tables[i]); row < end; row++) {
            sets[row] = i;
        }
        char numbered[32];
        snprintf(numbered, sizeof numbered, "part_%u", i);
        to->set_names[i] =
            group->names[i] ? group->names[i] : fw_arena_copy_text(p->arena, numbered, p->error);
        sets = to->set_names[i] ? sets : NULL;
    }
    return sets;
}

bool fw_placement_prepare(fw_placement *placement, const fw_table *table, const fw_group *group,
                          const char *path, const fw_export_params *params, fw_arena *arena,
                          fw_error *error) {
    *placement = (fw_placement){params->target, &params->notes, .rows = fw_table_rows(table)};
    const preparation p = {placement, table, path, params, arena, error};
    bool balls = fw_table_has(table, "radius") && !fw_table_has(table, "scale");
    placement->position = get_floats(&p, "position", FW_KIND_VECTOR3);
    if (!placement->position || !read_rotations(&p) || !read_colours(&p) || !read_cargo(&p) ||
        !make_prototypes(&p, balls) || !read_scales(&p, balls)) {
        return false;
    }
    choose_origin(placement);
    const uint32_t *sets =
        group ? sets_of_group(&p, group)
              : classify(&p, "species", MAX_SETS, &placement->set_names, &placement->set_count);
    if (sets && placement->set_count == 0) {
        // An empty frame of a sequence still has its node.
        placement->set_names = fw_arena_alloc(arena, 1, sizeof(char *), error);
        if (!placement->set_names) {
            return false;
        }
        placement->set_names[placement->set_count++] = "points";
    }
    placement->order = sets ? fw_rows_by_class(sets, placement->rows, placement->set_count,
                                               &placement->starts, arena, error)
                            : NULL;
    return placement->order != NULL;
}
