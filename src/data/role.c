#include "data/role.h"

#include "base/error.h"
#include "base/memory.h"
#include "data/table.h"

#include <string.h>

enum {
    KEY_SIZE = 32,
    LISTED_COLUMNS = 16,
    LISTED_NAME_BYTES = 40,
};

/** A name without its case, spaces and punctuation, and apart from its unit. */
typedef struct name_key {
    char word[KEY_SIZE], unit[KEY_SIZE];
    bool indexed; /**< It has brackets that hold no unit, as `P[0]` does. */
} name_key;

/** How well a name suits a role. A better fit wins, and equal fits are ambiguous. */
typedef enum fit {
    FIT_NONE,
    FIT_ALIAS,
    FIT_PLAIN,
} fit;

#define POSITION_STEMS                                                                             \
    " p pos position point points coord coords coordinate coordinates "                            \
    "center centre loc location c "
#define DIRECTION_STEMS " d dir direction ray raydir "
#define COLOUR_STEMS " cd color colour col diffuse rgb rgba "

/** A part of a vector is a stem followed by one of `parts`. Lists have a space at each end. */
static const struct {
    const char *plain, *aliases, *stems, *parts;
} roles[] = {
    [FW_ROLE_X] = {"x", " xpos xposition xcoord xcoordinate ", POSITION_STEMS, " x 0 "},
    [FW_ROLE_Y] = {"y", " ypos yposition ycoord ycoordinate ", POSITION_STEMS, " y 1 "},
    [FW_ROLE_Z] = {"z", " zpos zposition zcoord zcoordinate ", POSITION_STEMS, " z 2 "},
    [FW_ROLE_RADIUS] = {"radius", " r rad radii pscale particleradius ", "", ""},
    [FW_ROLE_RED] = {"red", " r ", COLOUR_STEMS, " r red x 0 "},
    [FW_ROLE_GREEN] = {"green", " g ", COLOUR_STEMS, " g green y 1 "},
    [FW_ROLE_BLUE] = {"blue", " b ", COLOUR_STEMS, " b blue z 2 "},
    [FW_ROLE_COLOUR] = {"colour", " color hex hexcolor hexcolour ", "", ""},
    [FW_ROLE_DX] = {"dx", " xdir ", DIRECTION_STEMS, " x 0 "},
    [FW_ROLE_DY] = {"dy", " ydir ", DIRECTION_STEMS, " y 1 "},
    [FW_ROLE_DZ] = {"dz", " zdir ", DIRECTION_STEMS, " z 2 "},
};

static bool lists(const char *list, const char *word, size_t length) {
    for (const char *space = strchr(list, ' '); space && length; space = strchr(space + 1, ' ')) {
        if (strncmp(space + 1, word, length) == 0 && space[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

/** Keeps letters and digits, in lower case. What is too long is cut, and then matches no list. */
static void fold(const char *begin, const char *end, char folded[KEY_SIZE]) {
    size_t length = 0;
    for (const char *at = begin; at < end && length + 1 < KEY_SIZE; at++) {
        unsigned char c = (unsigned char)*at;
        if (c >= 'A' && c <= 'Z') {
            folded[length++] = (char)(c - 'A' + 'a');
        } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80) {
            folded[length++] = *at;
        }
    }
    folded[length] = '\0';
}

/** The unit is in brackets, as in `x (m)` but not `P[0]`, or is a length, as in `x_mm`. */
static name_key key_of(const char *name) {
    name_key key = {0};
    const char *end = name + strlen(name);
    const char *unit = name + strcspn(name, "([");
    fold(unit, end, key.unit);
    if (!key.unit[0] || lists(" 0 1 2 x y z r g b ", key.unit, strlen(key.unit))) {
        key.indexed = key.unit[0] != '\0';
        unit = end;
        while (unit > name && !strchr("_ /.", unit[-1])) {
            unit--;
        }
        fold(unit, end, key.unit);
        if (unit == name || !lists(" m mm cm km um nm ft ", key.unit, strlen(key.unit))) {
            unit = end;
            key.unit[0] = '\0';
        }
    }
    fold(name, unit, key.word);
    return key;
}

static fit fit_of(fw_role role, const name_key *key) {
    const char *word = key->word;
    size_t length = strlen(word);
    if (strcmp(word, roles[role].plain) == 0) {
        return FIT_PLAIN;
    }
    bool alias = lists(roles[role].aliases, word, length);
    for (size_t stem = 1; stem < length && !alias; stem++) {
        // `p1`, `c2` and `d1` are numbered things more often than parts of a vector.
        bool numbered = stem == 1 && word[1] <= '9' && !key->indexed;
        alias = !numbered && lists(roles[role].stems, word, stem) &&
                lists(roles[role].parts, word + stem, length - stem);
    }
    return alias ? FIT_ALIAS : FIT_NONE;
}

const char *fw_role_name(fw_role role) {
    return roles[role].plain;
}

bool fw_role_fits(fw_role role, const char *name) {
    name_key key = key_of(name);
    return fit_of(role, &key) != FIT_NONE;
}

bool fw_role_names_axis(fw_role axis, const char *name) {
    static const char *const on_map[] = {FW_EASTINGS FW_LONGITUDES, FW_NORTHINGS FW_LATITUDES,
                                         FW_ELEVATIONS};
    name_key key = key_of(name);
    return fit_of(axis, &key) != FIT_NONE || lists(on_map[axis], key.word, strlen(key.word));
}

size_t fw_role_find_word(const fw_table *table, const char *words) {
    for (size_t column = 0; column < fw_table_columns(table); column++) {
        name_key key = key_of(fw_table_column_name(table, column));
        if (lists(words, key.word, strlen(key.word))) {
            return column;
        }
    }
    return FW_NO_COLUMN;
}

static bool has_word(const fw_table *table, const char *words) {
    return fw_role_find_word(table, words) != FW_NO_COLUMN;
}

bool fw_table_find_role(const fw_table *table, fw_role role, size_t *column, fw_error *error) {
    // The letters r, g and b are colours only when all three are there. Alone, r is a radius.
    bool rgb = has_word(table, " r ") && has_word(table, " g ") && has_word(table, " b ");
    bool colour = role >= FW_ROLE_RED && role <= FW_ROLE_BLUE;
    bool letter_fits = role <= FW_ROLE_Z || colour == rgb;
    fit best = FIT_NONE;
    size_t rival = FW_NO_COLUMN;
    *column = FW_NO_COLUMN;
    for (size_t i = 0; i < fw_table_columns(table); i++) {
        name_key key = key_of(fw_table_column_name(table, i));
        fit found = strlen(key.word) > 1 || letter_fits ? fit_of(role, &key) : FIT_NONE;
        if (found > best) {
            best = found;
            *column = i;
            rival = FW_NO_COLUMN;
        } else if (found == best && found != FIT_NONE) {
            rival = i;
        }
    }
    return rival == FW_NO_COLUMN ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: the columns \"%s\" and \"%s\" could both be %s; rename or remove one",
                   fw_table_source(table), fw_table_column_name(table, *column),
                   fw_table_column_name(table, rival), roles[role].plain);
}

bool fw_role_check_units(const fw_table *table, fw_error *error) {
    const char *first_name = NULL;
    name_key first = {0};
    for (fw_role role = FW_ROLE_X; role <= FW_ROLE_RADIUS; role++) {
        size_t column;
        if (!fw_table_find_role(table, role, &column, NULL) || column == FW_NO_COLUMN) {
            continue;
        }
        const char *name = fw_table_column_name(table, column);
        name_key key = key_of(name);
        if (!lists(" m mm cm km um \xc2\xb5m nm ft in ", key.unit, strlen(key.unit))) {
            continue;
        }
        if (first_name && strcmp(first.unit, key.unit) != 0) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: \"%s\" and \"%s\" are in different units; convert one of them",
                           fw_table_source(table), first_name, name);
        }
        if (!first_name) {
            first_name = name;
            first = key;
        }
    }
    return true;
}

static bool reject_missing(const fw_table *table, fw_role first, fw_role missing, fw_error *error) {
    size_t count = fw_table_columns(table);
    fw_text names = {0};
    for (size_t i = 0; i < FW_MIN(count, LISTED_COLUMNS); i++) {
        fw_text_printf(&names, "%s\"%.*s\"", i ? ", " : "", LISTED_NAME_BYTES,
                       fw_table_column_name(table, i));
    }
    fw_error_set(error, FW_ERROR_INPUT,
                 "%s: there is no column %s among %s%s; name three columns %s, %s and %s%s",
                 fw_table_source(table), roles[missing].plain,
                 count ? fw_text_string(&names) : "its 0 columns",
                 count > LISTED_COLUMNS ? " and the rest" : "", roles[first].plain,
                 roles[first + 1].plain, roles[first + 2].plain,
                 first == FW_ROLE_X && missing == first && has_word(table, FW_EASTINGS)
                     ? ", or set -D up=z"
                     : "");
    fw_text_clear(&names);
    return false;
}

bool fw_role_find_three(const fw_table *table, fw_role first, size_t columns[3], fw_error *error) {
    if (first != FW_ROLE_X && first != FW_ROLE_RED && first != FW_ROLE_DX) {
        return fw_fail(error, FW_ERROR_USAGE, "no vector starts at that role; give its first part");
    }
    for (unsigned part = 0; part < 3; part++) {
        if (!fw_table_find_role(table, first + part, &columns[part], error)) {
            return false;
        }
        if (columns[part] == FW_NO_COLUMN) {
            reject_missing(table, first, first + part, error);
            return false;
        }
    }
    return true;
}

bool fw_table_vectors(const fw_table *table, fw_role first, const double *parts[3],
                      fw_error *error) {
    size_t columns[3];
    if (!fw_role_find_three(table, first, columns, error)) {
        return false;
    }
    for (size_t part = 0; part < 3; part++) {
        parts[part] = fw_table_numbers(table, columns[part], error);
        if (!parts[part]) {
            return false;
        }
    }
    return true;
}
