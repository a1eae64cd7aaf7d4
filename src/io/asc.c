/** Esri's ASCII grid: a header of names and numbers, then the heights, north row first. */
#include "io/raster.h"

#include "base/error.h"
#include "io/encoding.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    COLUMNS,
    ROWS,
    WEST_EDGE,
    SOUTH_EDGE,
    WEST_CENTRE,
    SOUTH_CENTRE,
    CELL,
    CELL_X,
    CELL_Y,
    NO_DATA,
    KEY_COUNT
};

static const char *const keys[KEY_COUNT] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};

enum {
    MAX_QUOTED_BYTES = 40,
    /** Esri's default. */
    USUAL_NO_DATA = -9999,
};

typedef struct scanner {
    char *word, *end;
    size_t length; /**< Of the word; zero at the end of the file. */
    size_t line;
} scanner;

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/** Moves to the next word, and turns its decimal comma into a point. */
static void advance(scanner *text) {
    char *at = text->word + text->length;
    size_t line = text->line;
    for (; at < text->end && is_space(*at); at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    text->line = at < text->end ? line : text->line;
    text->word = at;
    for (; at < text->end && !is_space(*at); at++) {
        if (*at == ',') {
            *at = '.';
        }
    }
    text->length = (size_t)(at - text->word);
}

static bool take_number(scanner *text, double *number, fw_error *error) {
    if (!fw_number_parse(text->word, text->length, number)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "\"%.*s\" is not a number; give numbers, with spaces between them",
                       (int)FW_MIN(text->length, MAX_QUOTED_BYTES), text->word);
    }
    advance(text);
    return true;
}

static int find_key(const scanner *text) {
    int key = 0;
    while (key < KEY_COUNT && (strlen(keys[key]) != text->length ||
                               strncasecmp(keys[key], text->word, text->length) != 0)) {
        key++;
    }
    return key;
}

static bool is_count(double number) {
    return number >= 1 && number <= INT32_MAX && number == floor(number);
}

static bool read_header(scanner *text, fw_raster *raster, fw_error *error) {
    double header[KEY_COUNT] = {[NO_DATA] = USUAL_NO_DATA};
    bool centred[2] = {false, false};
    for (int key = find_key(text); key < KEY_COUNT; key = find_key(text)) {
        centred[0] |= key == WEST_CENTRE;
        centred[1] |= key == SOUTH_CENTRE;
        advance(text);
        if (!take_number(text, &header[key], error)) {
            return false;
        }
    }
    double step_x = header[CELL_X] != 0 ? header[CELL_X] : header[CELL];
    double step_y = header[CELL_Y] != 0 ? header[CELL_Y] : header[CELL];
    const char *lacking = !is_count(header[COLUMNS])    ? keys[COLUMNS]
                          : !is_count(header[ROWS])     ? keys[ROWS]
                          : !(step_x > 0 && step_y > 0) ? keys[CELL]
                                                        : NULL;
    if (lacking) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the header lacks a valid %s; start an Esri ASCII grid with ncols, nrows "
                       "and cellsize, each above 0",
                       lacking);
    }
    if (!fw_raster_set_size(raster, (int64_t)header[COLUMNS], (int64_t)header[ROWS], error)) {
        return false;
    }
    raster->no_data = header[NO_DATA];
    double west = header[WEST_EDGE] + header[WEST_CENTRE] + (centred[0] ? 0 : step_x / 2);
    double south = header[SOUTH_EDGE] + header[SOUTH_CENTRE] + (centred[1] ? 0 : step_y / 2);
    fw_raster_set_place(raster, west, south + step_y * (raster->height - 1), step_x, step_y);
    fw_raster_guess_cell(raster, step_x, step_y,
                         header[WEST_EDGE] + header[WEST_CENTRE] + step_x * raster->width / 2,
                         header[SOUTH_EDGE] + header[SOUTH_CENTRE] + step_y * raster->height / 2);
    return true;
}

static bool wrong_count(const fw_raster *raster, const char *compared, fw_error *error) {
    return fw_fail(error, FW_ERROR_INPUT,
                   "it has %s heights than the %d by %d of its header; correct ncols and nrows, "
                   "or export it again",
                   compared, raster->width, raster->height);
}

static bool read_heights(scanner *text, fw_raster *raster, fw_error *error) {
    size_t count = (size_t)raster->width * (size_t)raster->height;
    if (2 * count - 1 > (size_t)(text->end - text->word)) {
        return wrong_count(raster, "fewer", error);
    }
    raster->kind = FW_SAMPLE_FLOAT;
    raster->sample_bytes = sizeof(double);
    if (!fw_raster_allocate(raster, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (text->length == 0) {
            return wrong_count(raster, "fewer", error);
        }
        if (!take_number(text, (double *)raster->samples + i, error)) {
            return false;
        }
    }
    return text->length == 0 || wrong_count(raster, "more", error);
}

static bool read_asc(fw_source *source, fw_raster *raster, fw_error *error) {
    scanner text = {.word = source->bytes, .end = source->bytes + source->size, .line = 1};
    text.word += fw_encoding_mark_length(source);
    advance(&text);
    bool read = read_header(&text, raster, error) && read_heights(&text, raster, error);
    raster->error_line = text.line;
    if (!is_space(text.end[-1])) {
        raster->sample_caveat =
            "its last line has no ending, so its last height may be cut off; check that height";
    }
    return read;
}

const fw_format fw_asc_format = {.extensions = ".asc", .read_raster = read_asc};
