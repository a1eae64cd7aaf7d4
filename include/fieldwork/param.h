/** The registry's types. A parameter is declared once, and its checks, its `-D` form and its help
 *  all come from that declaration. */
#ifndef FIELDWORK_PARAM_H
#define FIELDWORK_PARAM_H

#include "fieldwork/base.h"

typedef enum fw_type {
    FW_TYPE_NONE, /**< No value: the list ends here, or the default is worked out from the data. */
    FW_TYPE_NUMBER,
    FW_TYPE_INTEGER,
    FW_TYPE_BOOLEAN,
    FW_TYPE_COLOUR, /**< sRGB, each part 0 to 1. */
    FW_TYPE_CHOICE,
    FW_TYPE_PATH,
    FW_TYPE_TABLE,
    FW_TYPE_HEIGHTMAP,
    FW_TYPE_VECTOR, /**< Three numbers, each within the range. One number stands for all three. */
    FW_TYPE_TEXT,
    FW_TYPE_LIST,   /**< Values of any type, lists too. The node checks them. */
    FW_TYPE_RECORD, /**< Named values of any type. The node checks them. */
    FW_TYPE_MESH,
    FW_TYPE_VOLUME,
} fw_type;

/** A value. It borrows whatever it points to. */
typedef struct fw_value {
    fw_type type;
    union {
        double number;    /**< Numbers, integers, and booleans as 0 or 1. */
        double vector[3]; /**< Colours and vectors. */
        const char *text; /**< Choices, paths and text. */
        struct fw_table *table;
        struct fw_heightmap *heightmap;
        struct fw_mesh *mesh;
        struct fw_volume *volume;
        struct {
            const struct fw_value *items;
            size_t count;
        } list;
        const struct fw_arg *record;
    };
} fw_value;

/** A parameter's declaration. Lists of them end with a NULL name. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order suits declarations.
typedef struct fw_param {
    const char *name;
    fw_type type;
    fw_value fallback; /**< The default. With none, `help` says what is used instead. */
    double min, max;   /**< The range of a number or an integer, ends included. */
    bool above_min;    /**< `min` itself is excluded. */
    bool required;
    const char *const *choices; /**< Ends with NULL. */
    const char *help;           /**< One line. */
} fw_param;

/** A named value. Lists of them end with a NULL name; a NULL list is empty. */
typedef struct fw_arg {
    const char *name;
    fw_value value;
} fw_arg;

/** The most parameters in one list. */
enum {
    FW_MAX_PARAMS = 32
};

/** "number", "colour" and so on. */
FW_API const char *fw_type_name(fw_type type);

/** The declaration called `name`. If there is none, the error suggests the nearest. */
FW_API const fw_param *fw_params_find(const fw_param *params, const char *name, fw_error *error);

/** Checks `args`, and fills `values`, one for each parameter in order, from them and from the
 *  defaults. An argument with no type counts as not given. */
FW_API bool fw_params_resolve(const fw_param *params, const fw_arg *args, fw_value *values,
                              fw_error *error);

/** Reads and checks a value as typed on a command line. A colour is `r,g,b` or `#rrggbb`, and a
 *  vector `x,y,z` or one number. */
FW_API bool fw_param_parse(const fw_param *param, const char *text, fw_value *value,
                           fw_error *error);

/** Writes `value` as fw_param_parse() reads it, cut to fit. */
FW_API void fw_value_format(const fw_value *value, char *text, size_t size);

#endif
