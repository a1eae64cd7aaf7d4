/** The small languages that options and scripts' strings are written in. */
#include "fuzz/target.h"

#include "fieldwork/frames.h"
#include "fieldwork/points.h"
#include "fieldwork/space.h"
#include "points/grammar_rule.h"
#include "script/pattern_cost.h"
#include "toy/channel.h"

static bool read_selection(const fuzz_input *input, fw_error *error) {
    bool marks[20];
    return fw_selection_mark(input->bytes, FW_COUNT_OF(marks), marks, error);
}

static bool read_rule(const fuzz_input *input, fw_error *error) {
    static const fw_grammar_module modules[] = {{"A", 1}, {"B", 2.5}, {"post", 0.25, true}};
    const fw_grammar_params params = {input->bytes, modules, FW_COUNT_OF(modules),
                                      (fw_grammar_fit)(input->size % (FW_FIT_SPREAD + 1))};
    fw_spline *path = fw_spline_create((double[]){0, 0, 0, 7, 0, 0, 7, 0, 6}, 3, NULL, error);
    fw_table *table = fw_grammar_fill(path, &params, error);
    fuzz_require(!table || (double)fw_table_rows(table) * 0.25 <= fw_spline_length(path),
                 "it placed more modules than fit");
    fw_table_destroy(table);
    fw_spline_destroy(path);
    return table != NULL;
}

/** What is read has to be read again once it is written. */
static bool read_value(const fuzz_input *input, fw_error *error) {
    static const char *const choices[] = {"near", "far", NULL};
    bool read = false;
    for (fw_type type = FW_TYPE_NUMBER; type <= FW_TYPE_VOLUME; type++) {
        const fw_param param = {"value", type, .min = -1e9, .max = 1e9, .choices = choices};
        fw_value value;
        if (type != FW_TYPE_TEXT && type != FW_TYPE_PATH &&
            fw_param_parse(&param, input->bytes, &value, error)) {
            char text[256];
            fw_value_format(&value, text, sizeof text);
            fuzz_require(fw_param_parse(&param, text, &value, error), "%s", error->message);
            read = true;
        }
    }
    return read;
}

static bool read_channel(const fuzz_input *input, fw_error *error) {
    fw_arena arena = {0};
    fw_toy_channel channel = {.uniform = "iChannel0"};
    bool read =
        fw_channel_parse(&channel, input->bytes, FW_TOY_BUFFER_A,
                         input->size % 2 ? FW_NAMED_BY_USER : FW_NAMED_BY_COMMENT, &arena, error);
    fw_arena_clear(&arena);
    return read;
}

static bool read_frame_name(const fuzz_input *input, fw_error *error) {
    char *path = fw_path_for_frame(input->bytes, input->size % 2 ? 7 : INT32_MAX, error);
    free(path);
    return path != NULL;
}

static bool read_attribute_name(const fuzz_input *input, fw_error *error) {
    fw_table *table = fw_table_create(2, error);
    fuzz_require(table &&
                     fw_table_set_new(table, "position", FW_KIND_VECTOR3, (double *[4]){0}, error),
                 "%s", error->message);
    fw_attribute *found = fw_table_get(table, input->bytes, NULL);
    bool read =
        found ? fw_table_set(table, input->bytes, found, error)
              : fw_table_set_new(table, input->bytes, FW_KIND_VECTOR2, (double *[4]){0}, error);
    fw_attribute_destroy(found);
    fw_table_destroy(table);
    return read;
}

/** A pattern of Lua's, a tab, and the text to search. */
static bool read_pattern(const fuzz_input *input, fw_error *error) {
    (void)error;
    size_t length = strcspn(input->bytes, "\t");
    char *pattern = strndup(input->bytes, length);
    const fw_search search = {input->bytes + length, pattern,     input->size - length, length,
                              .anchors = true,       .matches = 4};
    fuzz_require(fw_search_steps(&search, 1e4) >= 0, "its steps are no count");
    free(pattern);
    return true;
}

const fuzz_target fuzz_phrases = {"phrases",
                                  {{".selection", read_selection, true},
                                   {".rule", read_rule, true},
                                   {".value", read_value, true},
                                   {".channel", read_channel, true},
                                   {".frames", read_frame_name, true},
                                   {".attribute", read_attribute_name, true},
                                   {".pattern", read_pattern, true}}};
