#include "io/atoms.h"

#include "base/error.h"
#include "data/role.h"
#include "data/table.h"
#include "io/encoding.h"

#include <string.h>

bool fw_atoms_start(fw_atoms *atoms, const char *path, size_t count,
                    const fw_table_read_params *params, fw_error *error) {
    *atoms = (fw_atoms){.table = fw_table_create_for(path, count, error)};
    for (fw_role role = FW_ROLE_X; atoms->table && role <= FW_ROLE_BLUE; role++) {
        fw_column_type type = role >= FW_ROLE_RED ? FW_COLUMN_FLOAT32 : FW_COLUMN_FLOAT64;
        atoms->columns[role] =
            fw_table_append_numbers(atoms->table, fw_role_name(role), type, error);
        if (!atoms->columns[role]) {
            return false;
        }
    }
    if (atoms->table && params->all_models) {
        atoms->models = fw_table_append_numbers(atoms->table, "model", FW_COLUMN_INTEGER, error);
        return atoms->models != NULL;
    }
    return atoms->table != NULL;
}

bool fw_atoms_add(fw_atoms *atoms, const fw_atom *atom, fw_error *error) {
    const fw_element *element = atom->element ? atom->element : fw_element_numbered(0);
    if (!atom->element && atoms->unknown_count++ == 0) {
        atoms->first_unknown_line = atom->line;
    }
    size_t row = atoms->count++;
    for (unsigned part = 0; part < 3; part++) {
        uint32_t strength = element->colour >> 8 * (2 - part) & UINT8_MAX;
        atoms->columns[FW_ROLE_X + part][row] = atom->position[part];
        atoms->columns[FW_ROLE_RED + part][row] = (float)strength / UINT8_MAX;
    }
    atoms->columns[FW_ROLE_RADIUS][row] = atom->radius ? *atom->radius : element->radius;
    if (atoms->models) {
        atoms->models[row] = (double)atom->model;
    }
    fw_text_append(&atoms->symbols, element->symbol, strlen(element->symbol) + 1);
    return fw_table_mark_line(atoms->table, row, atom->line, error);
}

fw_table *fw_atoms_finish(fw_atoms *atoms, bool read, const fw_notes *notes, fw_error *error) {
    if (!read || !fw_table_append_texts(atoms->table, "element", &atoms->symbols, error)) {
        fw_text_clear(&atoms->symbols);
        fw_table_destroy(atoms->table);
        return NULL;
    }
    if (atoms->unknown_count > 0) {
        fw_note(notes, "%s:%zu: this atom's element is not known, so it is a pink X (%zu in all)",
                fw_table_source(atoms->table), atoms->first_unknown_line, atoms->unknown_count);
    }
    return atoms->table;
}

bool fw_atoms_wants_model(const fw_table_read_params *params, size_t model) {
    return params->all_models || model == (params->model ? (size_t)params->model : 1);
}

bool fw_atoms_check_model(const char *path, const char *noun, size_t count,
                          const fw_table_read_params *params, fw_error *error) {
    if (params->model < 0 || (size_t)params->model > count) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it has no %s %d; set model from 1 to %zu, or to 0 for all", path, noun,
                       params->model, count);
    }
    if (count > 1 && params->all_models) {
        fw_note(&params->notes, "%s: all its %zu %ss are read; model=1 is the first alone", path,
                count, noun);
    } else if (count > 1 && params->model == 0) {
        fw_note(&params->notes,
                "%s: it has several %ss, and only the first is read; set -D model from 1 to %zu, "
                "or to 0 for all",
                path, noun, count);
    }
    return true;
}

bool fw_atoms_check_no_choice(const char *path, const fw_table_read_params *params,
                              fw_error *error) {
    bool chooses_model = params->all_models || (params->model != 0 && params->model != 1);
    return !(chooses_model || params->altloc) ||
           fw_fail(error, FW_ERROR_USAGE, "%s: %s; leave that out", path,
                   params->altloc ? "altloc is for a PDB file"
                                  : "model is for a molecule in a PDB or an XYZ file");
}

fw_table *fw_atoms_read_text(const fw_source *source, fw_atoms_reader *read,
                             const fw_table_read_params *params, fw_error *error) {
    fw_arena arena = {0};
    fw_source text = *source;
    fw_table *table = fw_encoding_to_utf8(&text, &arena, error) ? read(&text, params, error) : NULL;
    fw_arena_clear(&arena);
    return table;
}
