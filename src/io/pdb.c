// The wwPDB's format, version 3.3. Its records have fixed columns, which it numbers from 1.
#include "base/error.h"
#include "io/atoms.h"
#include "io/cursor.h"
#include "io/encoding.h"
#include "io/format.h"

#include <string.h>

enum {
    NAME_COLUMN = 13,
    ALTERNATE_COLUMN = 17,
    RESIDUE_NAME_COLUMN = 18,
    RESIDUE_COLUMN = 22, /**< The chain, the sequence number and the insertion code. */
    RESIDUE_WIDTH = 6,
    X_COLUMN = 31,
    COORDINATE_WIDTH = 8,
    COORDINATES_END = 54,
    ELEMENT_COLUMN = 77,
};

/** A walk over the atoms of the first model, at the first location that each residue gives. */
typedef struct pdb_walk {
    fw_cursor cursor;
    fw_span record;
    size_t line;
    size_t kept, alternates;
    const char *residue; /**< The last that had alternate locations. */
    char location;       /**< Its first. */
    bool has_header, ended, more_models;
} pdb_walk;

/** Without its padding. Lines need not be padded, so it may lie past the end. */
static fw_span field(fw_span record, size_t column, size_t width) {
    size_t start = FW_MIN(column - 1, record.length);
    return fw_span_trim((fw_span){record.bytes + start, FW_MIN(width, record.length - start)});
}

/** A serial number past 99,999 runs into the name of an ATOM record. */
static bool is_standard_atom(fw_span record) {
    return fw_span_is(field(record, 1, 5), "ATOM");
}

static bool is_first_location(pdb_walk *walk) {
    fw_span record = walk->record;
    if (record.length < COORDINATES_END || record.bytes[ALTERNATE_COLUMN - 1] == ' ') {
        return true;
    }
    const char *residue = record.bytes + RESIDUE_COLUMN - 1;
    if (!walk->residue || memcmp(walk->residue, residue, RESIDUE_WIDTH) != 0) {
        walk->residue = residue;
        walk->location = record.bytes[ALTERNATE_COLUMN - 1];
    }
    return record.bytes[ALTERNATE_COLUMN - 1] == walk->location;
}

static bool next_atom(pdb_walk *walk) {
    while (walk->cursor.at < walk->cursor.end && !walk->more_models) {
        walk->line = walk->cursor.line;
        walk->record = fw_span_trim(fw_cursor_take_line(&walk->cursor));
        fw_span name = field(walk->record, 1, 6);
        if (!is_standard_atom(walk->record) && !fw_span_is(name, "HETATM")) {
            walk->has_header |= fw_span_is(name, "HEADER");
            walk->ended |=
                walk->kept > 0 && (fw_span_is(name, "END") || fw_span_is(name, "ENDMDL") ||
                                   fw_span_is(name, "MODEL"));
        } else if (walk->ended) {
            walk->more_models = true;
        } else if (is_first_location(walk)) {
            walk->kept++;
            return true;
        } else {
            walk->alternates++;
        }
    }
    return false;
}

/** A symbol is right-justified in the name's first two columns, so " CA " is a carbon and "CA  "
 *  calcium. But hydrogens such as "HG11" fill all four, and some programs left-justify every name.
 *  An ion's residue is named after it. */
static const fw_element *element_of_name(fw_span record) {
    fw_span name = field(record, NAME_COLUMN, 4);
    fw_span residue = field(record, RESIDUE_NAME_COLUMN, 3);
    bool ion = name.length == residue.length && memcmp(name.bytes, residue.bytes, name.length) == 0;
    bool left = name.bytes == record.bytes + NAME_COLUMN - 1;
    bool hydrogen = name.length == 4 && name.bytes[0] == 'H';
    const fw_element *element = NULL;
    if (ion) {
        element = fw_element_find(name.bytes, name.length);
    } else if (left && !hydrogen && !is_standard_atom(record)) {
        element = fw_element_find(name.bytes, FW_MIN(name.length, 2));
    }
    size_t digits = strspn(name.bytes, "0123456789");
    return element || digits >= name.length ? element : fw_element_find(name.bytes + digits, 1);
}

static bool read_atom(const pdb_walk *walk, fw_atoms *atoms, fw_error *error) {
    fw_span record = walk->record;
    if (record.length < COORDINATES_END) {
        return fw_fail_at(error, walk->cursor.path, walk->line,
                          "this atom ends before column 54, where z does; the file is cut off or "
                          "has lost its spacing, so export it again");
    }
    fw_atom atom = {.line = walk->line};
    for (size_t axis = 0; axis < 3; axis++) {
        size_t column = X_COLUMN + axis * COORDINATE_WIDTH;
        fw_span text = field(record, column, COORDINATE_WIDTH);
        if (!fw_span_number(text, &atom.position[axis])) {
            return fw_fail_at(error, walk->cursor.path, walk->line,
                              "%c is \"%.*s\"; give a number in columns %zu to %zu", "xyz"[axis],
                              FW_SPAN_QUOTED(text), column, column + COORDINATE_WIDTH - 1);
        }
    }
    fw_span symbol = field(record, ELEMENT_COLUMN, 2);
    atom.element = fw_element_find(symbol.bytes, symbol.length);
    atom.element = atom.element ? atom.element : element_of_name(record);
    return fw_atoms_add(atoms, &atom, error);
}

static void tell_what_is_left_out(const pdb_walk *walk, const fw_notes *notes) {
    const char *path = walk->cursor.path;
    if (walk->more_models) {
        fw_note(notes, "%s: it has several models, and only the first is read", path);
    }
    if (walk->alternates > 0) {
        fw_note(notes, "%s: only the first of an atom's alternate locations is read (%zu left out)",
                path, walk->alternates);
    }
}

static fw_table *read_text(const fw_source *text, const fw_notes *notes, fw_error *error) {
    pdb_walk survey = {.cursor = fw_cursor_start(text)};
    pdb_walk walk = survey;
    while (next_atom(&survey)) {
    }
    if (survey.kept == 0) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: it has no ATOM or HETATM records; give a whole file in the PDB format",
                     text->path);
        return NULL;
    }
    fw_atoms atoms;
    bool read = fw_atoms_start(&atoms, text->path, survey.kept, error);
    while (read && next_atom(&walk)) {
        read = read_atom(&walk, &atoms, error);
    }
    // Programs write bare lists of atoms, but an entry with a HEADER always has its END.
    if (read && survey.has_header && !survey.ended) {
        read = fw_fail_at(error, text->path, survey.line,
                          "the file stops with no END record, so it may be cut off; fetch it "
                          "again, or add a line that says END");
    }
    if (read) {
        tell_what_is_left_out(&survey, notes);
    }
    return fw_atoms_finish(&atoms, read, notes, error);
}

static fw_table *read_pdb(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_read(source, read_text, notes, error);
}

const fw_format fw_pdb_format = {.extensions = ".pdb .ent", .read_table = read_pdb};
