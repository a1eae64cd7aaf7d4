#include "points/attribute.h"

#include "base/error.h"
#include "data/release.h"

#include <stdlib.h>
#include <string.h>

const char *fw_kind_name(fw_kind kind) {
    static const char *const names[] = {"float",   "integer", "boolean", "string",
                                        "vector2", "vector3", "vector4", "quaternion"};
    return names[kind];
}

int fw_kind_parts(fw_kind kind) {
    return kind <= FW_KIND_TEXT ? 1 : FW_MIN((int)kind - FW_KIND_VECTOR2 + 2, 4);
}

fw_kind fw_kind_of_parts(int parts) {
    return parts == 1 ? FW_KIND_FLOAT : (fw_kind)(FW_KIND_VECTOR2 + parts - 2);
}

fw_kind fw_cells_kind(const fw_cells *cells) {
    return cells->type == FW_COLUMN_INTEGER                          ? FW_KIND_INTEGER
           : cells->type == FW_COLUMN_BOOLEAN                        ? FW_KIND_BOOLEAN
           : cells->type == FW_COLUMN_TEXT && !cells->spells_numbers ? FW_KIND_TEXT
                                                                     : FW_KIND_FLOAT;
}

fw_column_type fw_kind_column_type(fw_kind kind) {
    return kind == FW_KIND_INTEGER   ? FW_COLUMN_INTEGER
           : kind == FW_KIND_BOOLEAN ? FW_COLUMN_BOOLEAN
           : kind == FW_KIND_TEXT    ? FW_COLUMN_TEXT
                                     : FW_COLUMN_FLOAT64;
}

static fw_attribute *create_empty(fw_kind kind, size_t rows, fw_error *error) {
    fw_attribute *made =
        fw_table_check_size(rows, 0, error) ? fw_alloc(1, sizeof *made, error) : NULL;
    if (made) {
        *made = (fw_attribute){.kind = kind, .rows = rows};
    }
    return made;
}

fw_attribute *fw_attribute_create(fw_kind kind, size_t rows, fw_error *error) {
    if (kind == FW_KIND_TEXT) {
        fw_error_set(error, FW_ERROR_USAGE, "text cannot be filled in; give all its strings");
        return NULL;
    }
    fw_attribute *made = create_empty(kind, rows, error);
    for (int part = 0; made && part < fw_kind_parts(kind); part++) {
        made->parts[part] = fw_cells_create(fw_kind_column_type(kind), rows, error);
        if (!made->parts[part]) {
            fw_attribute_destroy(made);
            return NULL;
        }
    }
    return made;
}

double *fw_attribute_fill(fw_attribute *attribute, int part) {
    return attribute->parts[part]->numbers;
}

fw_attribute *fw_attribute_constant(fw_kind kind, const double *parts, fw_error *error) {
    fw_attribute *made = fw_attribute_create(kind, 1, error);
    for (int part = 0; made && part < fw_kind_parts(kind); part++) {
        *fw_attribute_fill(made, part) = parts[part];
    }
    return made;
}

fw_attribute *fw_attribute_of_cells(fw_kind kind, fw_cells *const *parts, fw_error *error) {
    fw_attribute *made = create_empty(kind, parts[0]->count, error);
    for (int part = 0; made && part < fw_kind_parts(kind); part++) {
        made->parts[part] = fw_cells_retain(parts[part]);
    }
    return made;
}

fw_attribute *fw_attribute_adopt(fw_cells *cells, fw_error *error) {
    fw_cells *const parts[4] = {cells};
    fw_attribute *made = cells ? fw_attribute_of_cells(fw_cells_kind(cells), parts, error) : NULL;
    fw_cells_destroy(cells);
    return made;
}

fw_attribute *fw_attribute_of_texts(const char *const *texts, size_t rows, fw_error *error) {
    fw_text strings = {0};
    for (size_t row = 0; row < rows; row++) {
        fw_text_append(&strings, texts[row], strlen(texts[row]) + 1);
    }
    return fw_attribute_adopt(fw_cells_of_text(&strings, rows, error), error);
}

fw_attribute *fw_attribute_copy(const fw_attribute *attribute, fw_error *error) {
    return fw_attribute_of_cells(attribute->kind, attribute->parts, error);
}

void fw_attribute_destroy(fw_attribute *attribute) {
    for (int part = 0; attribute && part < 4; part++) {
        fw_cells_destroy(attribute->parts[part]);
    }
    free(attribute);
}

static void release_attribute(void *attribute) {
    fw_attribute_destroy(attribute);
}

fw_attribute *fw_attribute_in(fw_arena *arena, fw_attribute *attribute, fw_error *error) {
    return fw_arena_own(arena, attribute, release_attribute, error);
}

fw_table *fw_table_in(fw_arena *arena, fw_table *table, fw_error *error) {
    return fw_arena_own(arena, table, fw_table_release, error);
}

fw_kind fw_attribute_kind(const fw_attribute *attribute) {
    return attribute->kind;
}

size_t fw_attribute_rows(const fw_attribute *attribute) {
    return attribute->rows;
}

const double *fw_attribute_values(const fw_attribute *attribute, int part) {
    return attribute->parts[attribute->parts[1] ? part : 0]->numbers;
}

const char *fw_attribute_text(const fw_attribute *attribute, size_t row) {
    return attribute->kind == FW_KIND_TEXT ? attribute->parts[0]->texts[row] : NULL;
}

int fw_part_of_letter(char letter) {
    static const char letters[] = "xyzwrgba";
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (int)(found - letters) % 4 : -1;
}

fw_attribute *fw_attribute_swizzle(const fw_attribute *attribute, const char *letters,
                                   fw_error *error) {
    size_t count = strlen(letters);
    int width = fw_kind_parts(attribute->kind);
    fw_cells *parts[4] = {0};
    bool fits = count >= 1 && count <= 4 && attribute->kind != FW_KIND_TEXT;
    for (size_t i = 0; fits && i < count; i++) {
        int part = fw_part_of_letter(letters[i]);
        fits = part >= 0 && (width == 1 || part < width);
        parts[i] = fits ? attribute->parts[width == 1 ? 0 : part] : NULL;
    }
    if (!fits) {
        fw_error_set(error, FW_ERROR_INPUT, "a %s has no part \"%.40s\"; give letters from %.*s",
                     fw_kind_name(attribute->kind), letters, width, "xyzw");
        return NULL;
    }
    return fw_attribute_of_cells(fw_kind_of_parts((int)count), parts, error);
}

fw_attribute *fw_attribute_take(const fw_attribute *attribute, const uint32_t *rows, size_t count,
                                fw_error *error) {
    if (!rows && count == attribute->rows) {
        return fw_attribute_copy(attribute, error);
    }
    if (attribute->rows == 0 && count > 0) {
        fw_error_set(error, FW_ERROR_INPUT, "there are no values for %zu rows; give at least one",
                     count);
        return NULL;
    }
    fw_attribute *taken = create_empty(attribute->kind, count, error);
    for (int part = 0; taken && part < fw_kind_parts(attribute->kind); part++) {
        fw_cells *cells = attribute->parts[part];
        taken->parts[part] = part > 0 && cells == attribute->parts[part - 1]
                                 ? fw_cells_retain(taken->parts[part - 1])
                                 : fw_cells_take(cells, rows, count, error);
        if (!taken->parts[part]) {
            fw_attribute_destroy(taken);
            return NULL;
        }
    }
    return taken;
}

bool fw_pair_counts(size_t a, size_t b, const char *noun, size_t *paired, fw_error *error) {
    *paired = a == 1 ? b : a;
    return a == b || a == 1 || b == 1 ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%zu %s cannot pair with %zu %s; give as many on each side, or one on either", a,
                   noun, b, noun);
}
