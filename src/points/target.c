/** A table in an engine's axes, handedness and units. */
#include "points/target.h"

#include "points/attribute.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum measure {
    LENGTH,    /**< A position, a velocity or a radius. */
    DIRECTION, /**< It turns with the axes, and has no unit. */
    FACTORS,   /**< One for each axis, with no sign. */
    TURN,
} measure;

static bool convert(const fw_table *from, fw_table *to, const char *name, measure what,
                    const fw_target_space *space, fw_error *error) {
    fw_attribute *old = fw_table_get(from, name, error);
    if (!old || !fw_attribute_values(old, 0)) {
        fw_attribute_destroy(old);
        return old != NULL;
    }
    int width = fw_kind_parts(old->kind);
    fw_attribute *moved =
        fw_attribute_create(width == 1 ? FW_KIND_FLOAT : old->kind, old->rows, error);
    for (int part = 0; moved && part < width; part++) {
        bool along_axis = width >= 3 && part < 3;
        // The axis of a turn is a cross product, so a mirror reverses it as well.
        double factor = (what == LENGTH ? space->units_per_metre : 1) *
                        (along_axis && what != FACTORS ? space->sign[part] : 1) *
                        (along_axis && what == TURN && space->left_handed ? -1 : 1);
        const fw_cells *cells = old->parts[along_axis ? space->axis[part] : part];
        for (size_t row = 0; row < old->rows; row++) {
            moved->parts[part]->numbers[row] = factor * cells->numbers[row] + 0.0;
        }
        if (cells->type == FW_COLUMN_FLOAT32) {
            moved->parts[part]->type = cells->type;
        }
    }
    bool done = moved && fw_table_set(to, name, moved, error);
    fw_attribute_destroy(old);
    fw_attribute_destroy(moved);
    return done;
}

/** For a vector whose columns are named as in vx, vy and vz. */
static bool convert_lettered(const fw_table *from, fw_table *to, char letter, measure what,
                             const fw_target_space *space, fw_error *error) {
    char names[3][3];
    const double *old[3];
    for (int axis = 0; axis < 3; axis++) {
        memcpy(names[axis], (char[]){letter, "xyz"[axis], 0}, sizeof names[axis]);
        size_t column = fw_table_find(from, names[axis]);
        old[axis] = column == FW_NO_COLUMN ? NULL : fw_table_any_numbers(from, column);
        if (!old[axis]) {
            return true;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        fw_column_type type = fw_table_column_type(from, fw_table_find(from, names[axis]));
        double *moved = fw_table_set_numbers(
            to, names[axis], type == FW_COLUMN_FLOAT32 ? type : FW_COLUMN_FLOAT64, error);
        if (!moved) {
            return false;
        }
        double factor = space->sign[axis] * (what == LENGTH ? space->units_per_metre : 1);
        for (size_t row = 0; row < fw_table_rows(from); row++) {
            moved[row] = factor * old[space->axis[axis]][row] + 0.0;
        }
    }
    return true;
}

/** A mirrored axis makes each corner's coordinate the other's. */
static bool convert_bounds(const fw_table *from, fw_table *to, const fw_target_space *space,
                           fw_error *error) {
    if (!fw_table_has(from, "bounds_min") && !fw_table_has(from, "bounds_max")) {
        return true;
    }
    fw_arena arena = {0};
    bool done = convert(from, to, "bounds_min", LENGTH, space, error) &&
                convert(from, to, "bounds_max", LENGTH, space, error);
    fw_attribute *low =
        done ? fw_attribute_in(&arena, fw_table_get_as(to, "bounds_min", FW_KIND_VECTOR3, error),
                               error)
             : NULL;
    fw_attribute *high =
        low ? fw_attribute_in(&arena, fw_table_get_as(to, "bounds_max", FW_KIND_VECTOR3, error),
                              error)
            : NULL;
    for (int axis = 0; high && axis < 3; axis++) {
        if (space->sign[axis] < 0) {
            fw_cells *lower = high->parts[axis];
            high->parts[axis] = low->parts[axis];
            low->parts[axis] = lower;
        }
    }
    done = high && fw_table_set(to, "bounds_min", low, error) &&
           fw_table_set(to, "bounds_max", high, error);
    fw_arena_clear(&arena);
    return done;
}

static bool measure_of(const fw_attribute_info *info, measure *what) {
    static const struct {
        const char *name;
        measure what;
    } known[] = {{"position", LENGTH},     {"radius", LENGTH},    {"distance", LENGTH},
                 {"velocity", LENGTH},     {"normal", DIRECTION}, {"tangent", DIRECTION},
                 {"direction", DIRECTION}, {"scale", FACTORS}};
    *what = TURN;
    for (size_t i = 0; i < FW_COUNT_OF(known); i++) {
        if (strcmp(known[i].name, info->name) == 0) {
            *what = known[i].what;
            return true;
        }
    }
    return info->kind == FW_KIND_QUATERNION;
}

fw_table *fw_table_to_space(const fw_table *table, const fw_target_space *space, fw_error *error) {
    fw_table *moved = fw_table_copy(table, error);
    if (!moved || (!space->left_handed && space->axis[1] == 1)) {
        return moved;
    }
    size_t count = 0;
    fw_attribute_info *infos = fw_table_attributes(table, &count, error);
    bool done = infos && convert_bounds(table, moved, space, error) &&
                convert_lettered(table, moved, 'v', LENGTH, space, error) &&
                convert_lettered(table, moved, 'd', DIRECTION, space, error);
    for (size_t i = 0; done && i < count; i++) {
        measure what;
        done = !measure_of(&infos[i], &what) ||
               convert(table, moved, infos[i].name, what, space, error);
    }
    free(infos);
    fw_table_destroy(done ? NULL : moved);
    return done ? moved : NULL;
}

fw_table *fw_table_to_target(const fw_table *table, fw_target target, fw_error *error) {
    return fw_table_to_space(table, fw_target_describe(target), error);
}

/** Turns two columns of `from`, if it has them, as the x and y of a vector. */
static bool turn_pair(const fw_table *from, fw_table *to, size_t first, size_t second,
                      double radians, fw_error *error) {
    if (first == FW_NO_COLUMN || second == FW_NO_COLUMN) {
        return true;
    }
    const double *x = fw_table_any_numbers(from, first);
    const double *y = fw_table_any_numbers(from, second);
    for (int part = 0; x && y && part < 2; part++) {
        const char *name = fw_table_column_name(from, part ? second : first);
        double *turned = fw_table_set_numbers(to, name, FW_COLUMN_FLOAT64, error);
        if (!turned) {
            return false;
        }
        double of_x = part ? sin(radians) : cos(radians);
        double of_y = part ? cos(radians) : -sin(radians);
        for (size_t row = 0; row < fw_table_rows(from); row++) {
            turned[row] = of_x * x[row] + of_y * y[row];
        }
    }
    return true;
}

bool fw_table_turn_about_z(fw_table *table, double radians, fw_error *error) {
    if (radians == 0) {
        return true;
    }
    size_t count = 0;
    fw_table *old = fw_table_copy(table, error);
    fw_attribute_info *infos = old ? fw_table_attributes(old, &count, error) : NULL;
    bool done =
        infos &&
        turn_pair(old, table, fw_table_find(old, "vx"), fw_table_find(old, "vy"), radians, error) &&
        turn_pair(old, table, fw_table_find(old, "dx"), fw_table_find(old, "dy"), radians, error);
    for (size_t i = 0; done && i < count; i++) {
        const size_t *columns = infos[i].columns;
        measure what;
        if (infos[i].kind == FW_KIND_QUATERNION) {
            // This multiplies it by the turn's own quaternion, from the left.
            done = turn_pair(old, table, columns[0], columns[1], radians / 2, error) &&
                   turn_pair(old, table, columns[3], columns[2], radians / 2, error);
        } else if (infos[i].kind == FW_KIND_VECTOR3 && measure_of(&infos[i], &what) &&
                   what != FACTORS && strcmp(infos[i].name, "position") != 0) {
            done = turn_pair(old, table, columns[0], columns[1], radians, error);
        }
    }
    free(infos);
    fw_table_destroy(old);
    return done;
}
