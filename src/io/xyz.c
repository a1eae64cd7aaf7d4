// Two formats share the extension: a molecule, which is a count, a comment and then its atoms, and
// a scanner's cloud of points, which is delimited text.
#include "base/error.h"
#include "data/table.h"
#include "io/atoms.h"
#include "io/csv.h"
#include "io/csv_row.h"

#include <string.h>

#define NO_WORD SIZE_MAX

/** Which word of an atom's line holds what. */
typedef struct xyz_words {
    size_t element, position, radius;
} xyz_words;

typedef struct xyz_frame {
    size_t number, count, count_line;
    xyz_words words;
    fw_cursor cursor;
} xyz_frame;

/** Takes a key or a value of extended XYZ, which may be in quotes, or an equals sign. */
static fw_span take_token(fw_span *rest) {
    *rest = fw_span_trim(*rest);
    const char *start = rest->bytes;
    size_t quoted = rest->length > 0 && *start == '"';
    size_t end = rest->length > 0;
    while (end < rest->length && *start != '=' && !strchr(quoted ? "\"" : " \t=", start[end])) {
        end += quoted && start[end] == '\\' && end + 1 < rest->length ? 2 : 1;
    }
    size_t taken = FW_MIN(end + quoted, rest->length);
    *rest = (fw_span){start + taken, rest->length - taken};
    return (fw_span){start + quoted, end - quoted};
}

/** Extended XYZ lists its columns in the comment: `Properties=species:S:1:pos:R:3`. */
static xyz_words words_of(fw_span comment) {
    fw_span list = {"", 0};
    for (fw_span key = list; comment.length > 0;) {
        fw_span token = take_token(&comment);
        if (fw_span_is(key, "Properties") && fw_span_is(token, "=")) {
            list = take_token(&comment);
        }
        key = token;
    }
    xyz_words words = {NO_WORD, NO_WORD, NO_WORD};
    for (size_t first = 0, width; list.length > 0; first += width) {
        fw_span name = fw_span_take_until(&list, ':');
        fw_span_take_until(&list, ':');
        if (!fw_span_count(fw_span_take_until(&list, ':'), &width) ||
            width > FW_MAX_TABLE_COLUMNS) {
            break;
        }
        bool element =
            fw_span_is(name, "species") || (fw_span_is(name, "Z") && words.element == NO_WORD);
        words.element = element ? first : words.element;
        words.position = fw_span_is(name, "pos") ? first : words.position;
        words.radius = fw_span_is(name, "radius") ? first : words.radius;
    }
    return words.position != NO_WORD ? words : (xyz_words){0, 1, NO_WORD};
}

/** Fortran writes a double's exponent with a D. */
static bool read_number(fw_span word, double *number) {
    if (fw_csv_cell_number((fw_csv_cell){.text = word}, number)) {
        return true;
    }
    char copy[2 * FW_NUMBER_TEXT_SIZE];
    for (size_t i = 0; i < FW_MIN(word.length, sizeof copy); i++) {
        copy[i] = (char)(word.bytes[i] == 'D' || word.bytes[i] == 'd' ? 'e' : word.bytes[i]);
    }
    return word.length <= sizeof copy && fw_number_parse(copy, word.length, number);
}

/** An atomic number, a symbol, or a label that starts with one, such as `C12` or `OW`. */
static const fw_element *element_of(fw_span label) {
    size_t number;
    if (fw_span_count(label, &number)) {
        return number > 0 ? fw_element_numbered(number) : NULL;
    }
    const fw_element *element = fw_element_find(label.bytes, FW_MIN(label.length, 2));
    return element ? element : fw_element_find(label.bytes, FW_MIN(label.length, 1));
}

static size_t count_leading_numbers(fw_span line) {
    size_t count = 0;
    for (double number; read_number(fw_span_take_word(&line), &number);) {
        count++;
    }
    return count;
}

static bool is_count_line(fw_span line, size_t *count) {
    return count_leading_numbers(line) == 1 && fw_span_count(fw_span_take_word(&line), count);
}

/** False if the file is a cloud of points, which may also start with its count. */
static bool find_frame(const fw_source *text, xyz_frame *frame) {
    fw_cursor *cursor = &frame->cursor;
    *cursor = fw_cursor_start(text);
    while (fw_cursor_pass_space(cursor) && *cursor->at == '#') {
        fw_cursor_take_line(cursor);
    }
    frame->count_line = cursor->line;
    if (!is_count_line(fw_cursor_take_line(cursor), &frame->count)) {
        return false;
    }
    fw_span comment = fw_cursor_take_line(cursor);
    frame->words = words_of(comment);
    fw_cursor ahead = *cursor;
    fw_cursor_pass_space(&ahead);
    fw_span first = fw_cursor_take_line(&ahead);
    size_t numbers = count_leading_numbers(first);
    size_t atomic_number;
    bool numbered = numbers >= 4 && fw_span_count(fw_span_take_word(&first), &atomic_number);
    bool row_in_comment = count_leading_numbers(comment) == numbers;
    return frame->words.position != 1 || numbers == 0 || (numbered && !row_in_comment);
}

static bool read_atom(xyz_frame *frame, fw_atoms *atoms, fw_error *error) {
    const xyz_words *words = &frame->words;
    fw_atom atom = {.line = frame->cursor.line, .model = frame->number};
    fw_span line = fw_cursor_take_line(&frame->cursor);
    double radius;
    size_t last = FW_MAX(words->position + 2, words->radius == NO_WORD ? 0 : words->radius);
    last = FW_MAX(last, words->element == NO_WORD ? 0 : words->element);
    for (size_t i = 0; i <= last; i++) {
        fw_span word = fw_span_take_word(&line);
        size_t axis = i - words->position;
        double *number = axis < 3 ? &atom.position[axis] : i == words->radius ? &radius : NULL;
        if (word.length == 0) {
            return fw_fail_at(error, frame->cursor.path, atom.line,
                              "this atom lacks a value; give its element, x, y and z, or export "
                              "the file again if it is cut off");
        }
        if (number && !read_number(word, number)) {
            return fw_fail_at(error, frame->cursor.path, atom.line,
                              "\"%.*s\" is not a number; give the atom's element, x, y and z",
                              FW_SPAN_QUOTED(word));
        }
        atom.element = i == words->element ? element_of(word) : atom.element;
        atom.radius = i == words->radius ? &radius : atom.radius;
    }
    return fw_atoms_add(atoms, &atom, error);
}

/** Passes the frame's atoms. `next` is the frame after it, whose number is zero if there is none.
 *  Returns how many atoms there are. */
static size_t pass_frame(const xyz_frame *frame, xyz_frame *next) {
    *next = (xyz_frame){.cursor = frame->cursor};
    size_t found = 0;
    while (fw_cursor_pass_space(&next->cursor)) {
        next->count_line = next->cursor.line;
        fw_span line = fw_cursor_take_line(&next->cursor);
        fw_span rest = line;
        fw_span_take_word(&rest);
        fw_span_take_word(&rest);
        bool has_position = fw_span_take_word(&rest).length > 0;
        if (!has_position && is_count_line(line, &next->count)) {
            next->number = frame->number + 1;
            next->words = words_of(fw_cursor_take_line(&next->cursor));
            break;
        }
        found += found < frame->count || (has_position && *line.bytes != '#');
    }
    return found;
}

/** Checks each wanted frame's count against its lines, before anything is allocated for it. */
static bool count_atoms(xyz_frame frame, const fw_table_read_params *params, size_t *atoms,
                        fw_error *error) {
    size_t frames = 0;
    for (xyz_frame next; frame.number > 0; frame = next, frames++) {
        if (!fw_table_check_size(frame.count, 0, error)) {
            fw_error_prefix(error, "%s:%zu: ", frame.cursor.path, frame.count_line);
            return false;
        }
        size_t found = pass_frame(&frame, &next);
        if (!fw_atoms_wants_model(params, frame.number)) {
            continue;
        }
        if (found != frame.count) {
            return fw_fail_at(error, frame.cursor.path, frame.count_line,
                              "the count is %zu, but %zu atoms follow the comment line; correct "
                              "the count, or export the file again if it is cut off",
                              frame.count, found);
        }
        *atoms += found;
    }
    return fw_atoms_check_model(frame.cursor.path, "frame", frames, params, error);
}

static fw_table *read_text(const fw_source *text, const fw_table_read_params *params,
                           fw_error *error) {
    xyz_frame frame = {.number = 1};
    if (!find_frame(text, &frame)) {
        return fw_atoms_check_no_choice(text->path, params, error)
                   ? fw_csv_read(text, FW_CSV_SCAN, &params->notes, error)
                   : NULL;
    }
    size_t count = 0;
    if ((params->altloc && !fw_atoms_check_no_choice(text->path, params, error)) ||
        !count_atoms(frame, params, &count, error)) {
        return NULL;
    }
    fw_atoms atoms;
    bool read = fw_atoms_start(&atoms, text->path, count, params, error);
    for (xyz_frame next; read && atoms.count < count; frame = next) {
        pass_frame(&frame, &next);
        size_t wanted = fw_atoms_wants_model(params, frame.number) ? frame.count : 0;
        for (size_t i = 0; read && i < wanted; i++) {
            fw_cursor_pass_space(&frame.cursor);
            read = read_atom(&frame, &atoms, error);
        }
    }
    return fw_atoms_finish(&atoms, read, &params->notes, error);
}

static fw_table *read_xyz(fw_source *source, const fw_table_read_params *params, fw_error *error) {
    return fw_atoms_read_text(source, read_text, params, error);
}

const fw_format fw_xyz_format = {.extensions = ".xyz", .read_atoms = read_xyz};
