/** A table of atoms, as the readers of molecules fill it. */
#ifndef FW_IO_ATOMS_H
#define FW_IO_ATOMS_H

#include "base/text.h"
#include "data/element.h"
#include "fieldwork/io.h"
#include "io/source.h"

typedef struct fw_atom {
    double position[3];
    const fw_element *element; /**< NULL if it is not known. */
    const double *radius;      /**< NULL for the element's. */
    size_t line, model;
} fw_atom;

typedef struct fw_atoms {
    fw_table *table;
    double *columns[FW_ROLE_BLUE + 1];
    double *models; /**< NULL unless all are read. */
    fw_text symbols;
    size_t count;
    size_t unknown_count, first_unknown_line;
} fw_atoms;

/** Makes room for exactly `count`. Call fw_atoms_finish() whether or not this succeeds. */
bool fw_atoms_start(fw_atoms *atoms, const char *path, size_t count,
                    const fw_table_read_params *params, fw_error *error);

bool fw_atoms_add(fw_atoms *atoms, const fw_atom *atom, fw_error *error);

/** Returns the table if all were `read`, and otherwise releases it. */
fw_table *fw_atoms_finish(fw_atoms *atoms, bool read, const fw_notes *notes, fw_error *error);

/** Whether the model of this number, from 1, is to be read. */
bool fw_atoms_wants_model(const fw_table_read_params *params, size_t model);

/** Fails unless a file of `count` models has the one that is wanted, and notes what is left out.
 *  `noun` is the format's word for one. */
bool fw_atoms_check_model(const char *path, const char *noun, size_t count,
                          const fw_table_read_params *params, fw_error *error);

/** For a file that is no molecule: fails if `params` choose among atoms. */
bool fw_atoms_check_no_choice(const char *path, const fw_table_read_params *params,
                              fw_error *error);

typedef fw_table *fw_atoms_reader(const fw_source *text, const fw_table_read_params *params,
                                  fw_error *error);

/** As fw_encoding_read(), for a reader of molecules. */
fw_table *fw_atoms_read_text(const fw_source *source, fw_atoms_reader *read,
                             const fw_table_read_params *params, fw_error *error);

#endif
