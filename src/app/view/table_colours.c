/** A table's points as separate balls, coloured by a column. */
#include "app/view/table.h"

#include "app/shortage.h"
#include "app/view/shades.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static fw_table *read_table(stage *set, const fw_table *edited) {
    const fw_group *group = edited ? NULL : fw_input_group(set->input);
    if (group) {
        bool taken = false;
        for (size_t i = 0; i < group->count; i++) {
            taken |= fw_table_has(group->tables[i], "part");
        }
        return fw_group_merge(group, taken ? "part_of_group" : "part", NULL);
    }
    const fw_table *table = edited ? edited : fw_input_table(set->input, NULL);
    return table ? fw_table_copy(table, NULL) : NULL;
}

const table_kept *table_refresh(stage *set) {
    table_kept *kept = stage_kept(set, &table_tool);
    unsigned edit_version = 0;
    const fw_table *edited = edited_spheres(set, &edit_version);
    if (set->input &&
        (kept->input_version != set->input_version || kept->edit_version != edit_version)) {
        table_release_kept(kept);
        *kept = (table_kept){read_table(set, edited), set->input_version, edit_version,
                             .version = kept->version + 1};
    }
    return kept;
}

/** A vector stands for its length. */
static double amount_of(const double *const parts[4], int count, size_t row) {
    double sum = 0;
    for (int part = 0; part < count; part++) {
        sum += parts[part][row] * parts[part][row];
    }
    return count == 1 ? parts[0][row] : sqrt(sum);
}

static void shade_amounts(const fw_attribute *values, uint32_t *shades, colour_key *key) {
    int count = fw_kind_parts(fw_attribute_kind(values));
    size_t rows = fw_attribute_rows(values);
    const double *parts[4];
    for (int part = 0; part < 4; part++) {
        parts[part] = fw_attribute_values(values, part < count ? part : 0);
    }
    *key = (colour_key){KEY_OF_AMOUNTS, INFINITY, .most = -INFINITY};
    for (size_t row = 0; row < rows; row++) {
        double amount = amount_of(parts, count, row);
        if (isfinite(amount)) {
            key->least = fmin(key->least, amount);
            key->most = fmax(key->most, amount);
        }
    }
    for (size_t row = 0; row < rows; row++) {
        double amount = amount_of(parts, count, row);
        shades[row] = isfinite(amount)
                          ? shade_of_amount((amount - key->least) / (key->most - key->least))
                          : WARNING_SHADE;
    }
}

/** The caller frees the result. */
static uint32_t *shade_rows(const fw_attribute *values, colour_key *key, fw_error *error) {
    size_t rows = fw_attribute_rows(values);
    if (fw_attribute_values(values, 0) && fw_attribute_kind(values) != FW_KIND_BOOLEAN) {
        uint32_t *shades = calloc(rows + 1, sizeof *shades);
        if (shades) {
            shade_amounts(values, shades, key);
        } else {
            fail_for_memory(error);
        }
        return shades;
    }
    *key = (colour_key){.kind = KEY_OF_CLASSES};
    uint32_t *shades = fw_rows_classify(&values, 1, rows, &key->classes, error);
    for (size_t row = 0, named = 0; shades && row < rows; row++) {
        if (shades[row] == named && named < MAX_NAMED_CLASSES) {
            const char *text = fw_attribute_text(values, row);
            text = text ? text : fw_attribute_values(values, 0)[row] != 0 ? "true" : "false";
            snprintf(key->names[named++], sizeof *key->names, "%s", text);
        }
        shades[row] = shade_of_class(shades[row]);
    }
    return shades;
}

/** Only the places and the sizes, since other columns would give colours and materials too. */
static fw_table *make_points(const fw_table *table, const uint32_t *shades, fw_error *error) {
    static const char *const names[] = {"x", "y", "z", "radius", "red", "green", "blue"};
    size_t rows = fw_table_rows(table);
    fw_table *points = fw_table_create(rows, error);
    bool made = points != NULL;
    for (fw_role role = FW_ROLE_X; made && role <= FW_ROLE_BLUE; role++) {
        size_t column = FW_NO_COLUMN;
        bool copied = role <= FW_ROLE_RADIUS;
        if (copied && fw_table_find_role(table, role, &column, NULL) && column == FW_NO_COLUMN) {
            continue;
        }
        const double *given = column != FW_NO_COLUMN ? fw_table_numbers(table, column, NULL) : NULL;
        double *values = fw_table_set_numbers(points, names[role], FW_COLUMN_FLOAT64, error);
        made = values != NULL;
        if (made && given) {
            memcpy(values, given, rows * sizeof *values);
        }
        for (size_t row = 0; made && !copied && row < rows; row++) {
            values[row] = (shades[row] >> (24 - 8 * (role - FW_ROLE_RED)) & 255U) / 255.0;
        }
    }
    if (!made) {
        fw_table_destroy(points);
        return NULL;
    }
    return points;
}

static fw_field *make_field(table_kept *kept, const fw_attribute *values, const fw_field *own,
                            fw_error *error) {
    uint32_t *shades = shade_rows(values, &kept->key, error);
    fw_table *points = shades ? make_points(kept->table, shades, error) : NULL;
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = points}},
                           {"blend", {FW_TYPE_NUMBER, .number = 0}},
                           {"radius", fw_field_param(own, "radius")},
                           {0}};
    fw_field *field = points ? fw_field_create("blobs", args, NULL, error) : NULL;
    fw_table_destroy(points);
    free(shades);
    return field;
}

bool table_change_field(const tool_work *work, fw_field **field, fw_error *error) {
    const table_wish *wanted = work->wish;
    table_kept *kept = work->kept;
    if (!*field || !*wanted->column || !table_refresh(work->set)->table ||
        fw_table_rows(kept->table) == 0) {
        return true;
    }
    if (!kept->field || strcmp(kept->coloured_by.column, wanted->column) != 0) {
        fw_field_destroy(kept->field);
        kept->field = NULL;
        kept->key.kind = KEY_OF_NOTHING;
        kept->coloured_by = *wanted;
        // The column may have been edited out, and may come back.
        fw_attribute *values = fw_table_get(kept->table, wanted->column, NULL);
        if (!values) {
            return true;
        }
        kept->field = make_field(kept, values, *field, error);
        fw_attribute_destroy(values);
    }
    if (kept->field) {
        fw_field_destroy(*field);
        *field = fw_field_retain(kept->field);
        // Glass would mix the colours of several rows.
        work->set->look.material = FW_MATERIAL_SOLID;
    }
    return kept->field != NULL;
}

void table_release_kept(void *kept) {
    fw_table_destroy(((table_kept *)kept)->table);
    fw_field_destroy(((table_kept *)kept)->field);
}
