#include "io/atoms.h"

#include "base/error.h"
#include "data/role.h"
#include "data/table.h"

#include <string.h>

bool fw_atoms_start(fw_atoms *atoms, const char *path, size_t count, fw_error *error) {
    *atoms = (fw_atoms){.table = fw_table_create_for(path, count, error)};
    for (fw_role role = FW_ROLE_X; atoms->table && role <= FW_ROLE_BLUE; role++) {
        fw_column_type type = role >= FW_ROLE_RED ? FW_COLUMN_FLOAT32 : FW_COLUMN_FLOAT64;
        atoms->columns[role] =
            fw_table_append_numbers(atoms->table, fw_role_name(role), type, error);
        if (!atoms->columns[role]) {
            return false;
        }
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
