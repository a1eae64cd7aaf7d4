// The wwPDB's format, version 3.3. Its records have fixed columns, which it numbers from 1.
#include "base/error.h"
#include "io/atoms.h"
#include "io/cursor.h"
#include "io/format.h"

#include <limits.h>
#include <stdlib.h>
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

/** An atom whose location is the one that is read for its residue. */
typedef struct pdb_choice {
    size_t model;
    const char *record;
    bool asked; /**< It has the letter that the user gave. */
} pdb_choice;

/** A walk over the atoms of the models and locations that are wanted. */
typedef struct pdb_walk {
    const fw_table_read_params *params;
    fw_cursor cursor;
    fw_span record;
    size_t line, model;
    size_t kept, alternates;
    bool all_locations;
    pdb_choice *choices; /**< Sorted. With none, every location is read. */
    size_t choice_count;
    bool locations[UCHAR_MAX + 1]; /**< Those that the models read have. */
    bool has_header, ended;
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

/** Whether an atom's record has a stray byte by its name, as one pasted from a web page may. */
static bool is_garbled(fw_span record) {
    bool stray = false;
    bool named = false;
    for (size_t i = 0; i + 4 <= record.length && i < NAME_COLUMN - 1; i++) {
        unsigned char byte = (unsigned char)record.bytes[i];
        stray |= byte >= 0x80 || (byte < ' ' && byte != '\t');
        named |=
            memcmp(record.bytes + i, "ATOM", 4) == 0 || memcmp(record.bytes + i, "HETA", 4) == 0;
    }
    return stray && named;
}

static bool is_atom(fw_span record) {
    return is_standard_atom(record) || fw_span_is(field(record, 1, 6), "HETATM") ||
           is_garbled(record);
}

static int by_residue(const void *first, const void *second) {
    const pdb_choice *a = first;
    const pdb_choice *b = second;
    return a->model != b->model ? (a->model > b->model) - (a->model < b->model)
                                : memcmp(a->record + RESIDUE_COLUMN - 1,
                                         b->record + RESIDUE_COLUMN - 1, RESIDUE_WIDTH);
}

static int by_preference(const void *first, const void *second) {
    const pdb_choice *a = first;
    const pdb_choice *b = second;
    int order = by_residue(a, b);
    return order != 0             ? order
           : a->asked != b->asked ? b->asked - a->asked
                                  : (a->record > b->record) - (a->record < b->record);
}

/** A space if the atom has only one. */
static char location_of(fw_span record) {
    return (char)(record.length < COORDINATES_END ? ' ' : record.bytes[ALTERNATE_COLUMN - 1]);
}

static bool is_wanted_location(pdb_walk *walk) {
    char location = location_of(walk->record);
    if (location == ' ') {
        return true;
    }
    walk->locations[(unsigned char)location] = true;
    const pdb_choice atom = {.model = walk->model, .record = walk->record.bytes};
    const pdb_choice *choice =
        walk->choices ? bsearch(&atom, walk->choices, walk->choice_count, sizeof atom, by_residue)
                      : NULL;
    return !choice || location == choice->record[ALTERNATE_COLUMN - 1];
}

static bool next_atom(pdb_walk *walk) {
    while (walk->cursor.at < walk->cursor.end) {
        walk->line = walk->cursor.line;
        walk->record = fw_span_trim(fw_cursor_take_line(&walk->cursor));
        if (!is_atom(walk->record)) {
            fw_span name = field(walk->record, 1, 6);
            walk->has_header |= fw_span_is(name, "HEADER");
            walk->ended |=
                fw_span_is(name, "END") || fw_span_is(name, "ENDMDL") || fw_span_is(name, "MODEL");
            continue;
        }
        if (walk->ended || walk->model == 0) {
            walk->model++;
            walk->ended = false;
        }
        if (!fw_atoms_wants_model(walk->params, walk->model)) {
            continue;
        }
        if (is_wanted_location(walk)) {
            walk->kept++;
            return true;
        }
        walk->alternates++;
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
    if (is_garbled(record)) {
        return fw_fail_at(error, walk->cursor.path, walk->line,
                          "this atom has a no-break space or a control code, which shifts its "
                          "columns; use plain spaces, or download the file itself");
    }
    if (record.length < COORDINATES_END) {
        return fw_fail_at(error, walk->cursor.path, walk->line,
                          "this atom ends before column 54, where z does; the file is cut off or "
                          "has lost its spacing, so export it again");
    }
    fw_atom atom = {.line = walk->line, .model = walk->model};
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

static bool check_locations(const pdb_walk *survey, fw_error *error) {
    const char *path = survey->cursor.path;
    const char *altloc = survey->params->altloc;
    char letters[3 * UCHAR_MAX + 1] = "";
    for (int letter = '!'; letter <= '~'; letter++) {
        if (survey->locations[letter]) {
            memcpy(letters + strlen(letters), (char[]){(char)letter, ',', ' ', 0}, 4);
        }
    }
    if (altloc && !survey->all_locations &&
        !(strlen(altloc) == 1 && survey->locations[(unsigned char)*altloc])) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it has no alternate location \"%.20s\"; %s%s%s",
                       path, altloc, *letters ? "set altloc to " : "leave altloc out", letters,
                       *letters ? "or all" : "");
    }
    if (!altloc && survey->alternates > 0) {
        fw_note(&survey->params->notes,
                "%s: only the first of an atom's alternate locations is read (%zu left out); set "
                "-D altloc to %sor all",
                path, survey->alternates, letters);
    }
    return true;
}

/** A residue's locations need not be together: a chain or a large group may be listed whole in one,
 *  and then again in the next. The caller frees `start->choices`. */
static bool choose_locations(pdb_walk *start, fw_error *error) {
    const char *altloc = start->params->altloc;
    pdb_walk walk = *start;
    size_t count = 0;
    size_t capacity = 0;
    while (next_atom(&walk)) {
        char location = location_of(walk.record);
        if (location == ' ') {
            continue;
        }
        pdb_choice *choices = fw_grow(start->choices, &capacity, count + 1, sizeof *choices, error);
        if (!choices) {
            return false;
        }
        choices[count++] =
            (pdb_choice){walk.model, walk.record.bytes, altloc && location == *altloc};
        start->choices = choices;
    }
    if (count > 0) {
        qsort(start->choices, count, sizeof *start->choices, by_preference);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 ||
            by_residue(&start->choices[start->choice_count - 1], &start->choices[i]) != 0) {
            start->choices[start->choice_count++] = start->choices[i];
        }
    }
    return true;
}

static fw_table *read_atoms(const fw_source *text, pdb_walk survey, fw_error *error) {
    const fw_table_read_params *params = survey.params;
    pdb_walk walk = survey;
    while (next_atom(&survey)) {
    }
    if (survey.model == 0) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "%s: it has no ATOM or HETATM records; give a whole file in the PDB format",
                     text->path);
        return NULL;
    }
    fw_atoms atoms;
    bool read = fw_atoms_start(&atoms, text->path, survey.kept, params, error);
    while (read && next_atom(&walk)) {
        read = read_atom(&walk, &atoms, error);
    }
    // Programs write bare lists of atoms, but an entry with a HEADER always has its END.
    if (read && survey.has_header && !survey.ended && fw_atoms_wants_model(params, survey.model)) {
        read = fw_fail_at(error, text->path, survey.line,
                          "the file stops with no END record, so it may be cut off; fetch it "
                          "again, or add a line that says END");
    }
    read = read && fw_atoms_check_model(text->path, "model", survey.model, params, error) &&
           check_locations(&survey, error);
    return fw_atoms_finish(&atoms, read, &params->notes, error);
}

static fw_table *read_text(const fw_source *text, const fw_table_read_params *params,
                           fw_error *error) {
    pdb_walk start = {.params = params,
                      .cursor = fw_cursor_start(text),
                      .all_locations = params->altloc && strcmp(params->altloc, "all") == 0};
    fw_table *table = start.all_locations || choose_locations(&start, error)
                          ? read_atoms(text, start, error)
                          : NULL;
    free(start.choices);
    return table;
}

static fw_table *read_pdb(fw_source *source, const fw_table_read_params *params, fw_error *error) {
    return fw_atoms_read_text(source, read_text, params, error);
}

const fw_format fw_pdb_format = {.extensions = ".pdb .ent .pdb1", .read_atoms = read_pdb};
