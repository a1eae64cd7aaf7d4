/** fw_map_rows(): the tables of a group go through an operator as one, and are parted again. */
#include "script/space.h"

#include "points/attribute.h"
#include "script/budget.h"

#include <stdlib.h>
#include <string.h>

/** The column that says which table a row came from. */
#define ORIGIN "table of the group"

typedef struct parting {
    int results;
    fw_table *const *wholes;
    const double *origins[2];
    size_t next[2];
} parting;

static bool are_alike(fw_tables tables) {
    const fw_table *first = tables.at[0];
    bool alike = fw_table_find(first, ORIGIN) == FW_NO_COLUMN;
    for (size_t i = 1; alike && i < tables.count; i++) {
        const fw_table *other = tables.at[i];
        alike = fw_table_columns(other) == fw_table_columns(first);
        for (size_t column = 0; alike && column < fw_table_columns(first); column++) {
            alike = fw_table_column_type(other, column) == fw_table_column_type(first, column) &&
                    strcmp(fw_table_column_name(other, column),
                           fw_table_column_name(first, column)) == 0;
        }
    }
    return alike;
}

static bool take_part(void *user, const fw_table *table, size_t index, fw_table **results,
                      fw_error *error) {
    parting *work = user;
    uint32_t *rows = fw_alloc(fw_table_rows(table), sizeof *rows, error);
    bool taken = rows != NULL;
    for (int side = 0; taken && side < work->results; side++) {
        size_t count = 0;
        for (size_t *next = &work->next[side]; *next < fw_table_rows(work->wholes[side]) &&
                                               work->origins[side][*next] == (double)index;) {
            rows[count++] = (uint32_t)(*next)++;
        }
        results[side] = fw_table_take(work->wholes[side], rows, count, error);
        taken = results[side] && fw_table_delete(results[side], ORIGIN, error);
    }
    free(rows);
    return taken;
}

int fw_map_rows(lua_State *lua, const char *function, fw_tables tables, int results,
                fw_table_operator *apply, void *user) {
    if (tables.count < 2 || !are_alike(tables)) {
        return fw_map_tables(lua, function, tables, results, apply, user);
    }
    double rows = 0;
    for (size_t i = 0; i < tables.count; i++) {
        rows += (double)fw_table_rows(tables.at[i]);
    }
    fw_expect_cells(lua, rows * (double)fw_table_columns(tables.at[0]));
    fw_table **wholes = fw_push_tables(lua, 2)->tables;
    fw_error error;
    double began = fw_budget_begin_reading();
    fw_table *whole = fw_table_merge_numbered(tables.at, tables.count, ORIGIN, &error);
    bool done = whole && apply(user, whole, 0, wholes, &error);
    fw_table_destroy(whole);
    fw_budget_end_reading(lua, began);
    parting work = {.results = results, .wholes = wholes};
    for (int side = 0; done && side < results; side++) {
        size_t column = fw_table_find(wholes[side], ORIGIN);
        work.origins[side] = fw_table_numbers(wholes[side], column, &error);
        done = work.origins[side] != NULL;
    }
    // A failure is found again table by table, so that its message names the table and its own row.
    fw_map_tables(lua, function, tables, results, done ? take_part : apply, done ? &work : user);
    for (int side = 0; side < results; side++) {
        fw_table_destroy(wholes[side]);
        wholes[side] = NULL;
    }
    return results;
}
