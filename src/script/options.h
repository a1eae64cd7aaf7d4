/** A call's table of named options. */
#ifndef FW_SCRIPT_OPTIONS_H
#define FW_SCRIPT_OPTIONS_H

#include "script/tables.h"

#include <float.h>

#define FW_SEED_OPTION                                                                             \
    { "seed", FW_TYPE_INTEGER, .min = -1e15, .max = 1e15 }
#define FW_LENGTH_OPTION(name)                                                                     \
    { name, FW_TYPE_NUMBER, .max = 1e12 }
#define FW_POSITIVE_OPTION(name)                                                                   \
    { name, FW_TYPE_NUMBER, .max = DBL_MAX, .above_min = true }

/** The table of named options of a call. */
typedef struct fw_options {
    fw_reader reader;
    int index;
    const fw_param *params;
    fw_value values[FW_MAX_PARAMS]; /**< One that was not given has no type, and is zero. */
} fw_options;

/** Reads and checks the table at `index`, which may be nil. A parameter with no type is left for
 *  fw_option_push(). It may hold `unnamed` values with no name. Pushes one value, which has to
 *  stay. */
void fw_options_read(fw_options *options, lua_State *lua, const char *function, int index,
                     const fw_param *params, lua_Integer unnamed);

/** Pushes an option, or else the value with no name at `place`, if that is not zero. Returns its
 *  index, or zero if it is nil. */
int fw_option_push(const fw_options *options, int option, lua_Integer place);

/** The same for a table of points or a group, which has to be given. */
fw_tables fw_option_tables(const fw_options *options, int option, lua_Integer place);

/** The place of a choice among its parameter's, or zero. */
int fw_option_choice(const fw_options *options, int option);

/** NULL if it was not given. */
const char *fw_option_text(const fw_options *options, int option);

/** Mixes an option with the run's seed. */
uint64_t fw_option_seed(const fw_options *options, int option);

/** The field at `index`, which may be zero, or an error that names it. */
const fw_field *fw_option_field(const fw_options *options, int index, const char *name);

#endif
