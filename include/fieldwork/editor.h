/** Changing a table of spheres one at a time, with undo. Its other columns are carried along. */
#ifndef FIELDWORK_EDITOR_H
#define FIELDWORK_EDITOR_H

#include "fieldwork/data.h"

typedef struct fw_editor fw_editor;

typedef struct fw_ball {
    double centre[3], radius;
} fw_ball;

#define FW_NO_ROW SIZE_MAX

/** It shares the table's columns. `radius` is that of every row, if the table has no radii. */
FW_API fw_editor *fw_editor_create(const fw_table *table, double radius, fw_error *error);
FW_API void fw_editor_destroy(fw_editor *editor);

FW_API size_t fw_editor_count(const fw_editor *editor);
/** `row` has to be under the count. */
FW_API fw_ball fw_editor_ball(const fw_editor *editor, size_t row);

/** The first sphere that a ray enters; or else the one that it passes nearest, within `slack`
 *  metres; or else FW_NO_ROW. `direction` is of unit length. `distance`, which may be NULL,
 *  receives how far along the ray that happens. */
FW_API size_t fw_editor_pick(const fw_editor *editor, const double origin[3],
                             const double direction[3], double slack, double *distance);

/** Moves or resizes a sphere. With `joined`, a change to the row that the last step changed or
 *  added is part of that step, as the moves of one drag are. */
FW_API bool fw_editor_set(fw_editor *editor, size_t row, fw_ball ball, bool joined,
                          fw_error *error);
/** Appends a row, whose other columns are those of the row `like`. */
FW_API bool fw_editor_add(fw_editor *editor, size_t like, fw_ball ball, fw_error *error);
/** The later rows move up. The last sphere that is left cannot go. */
FW_API bool fw_editor_delete(fw_editor *editor, size_t row, fw_error *error);

/** These return false if there is no step to take. `row` receives the row that changed, or
 *  FW_NO_ROW if it has gone. There is no limit to the steps. */
FW_API bool fw_editor_undo(fw_editor *editor, size_t *row);
FW_API bool fw_editor_redo(fw_editor *editor, size_t *row);

/** Names the present state: zero at first, new after each change, and as it was after an undo. So
 *  it tells whether what was saved is still what there is. */
FW_API uint64_t fw_editor_version(const fw_editor *editor);

/** The table as it now is, which the caller destroys. One that had no radii gains the column
 *  `radius` once a sphere has another size. */
FW_API fw_table *fw_editor_table(const fw_editor *editor, fw_error *error);

#endif
