/** A Lua script, as the scene that it returns. */
#include "input/kind.h"

#include "base/error.h"
#include "field/node.h"
#include "fieldwork/biome.h"
#include "io/cache.h"

#include <stdio.h>

/** For a script that gave no scene: whether that is because its table has nothing to draw. */
static bool take_unplaced_table(fw_input *input, double time) {
    double before = input->time;
    input->time = time;
    const fw_table *table = fw_input_table(input, NULL);
    if (!table || (fw_table_rows(table) > 0 && !fw_input_lacks_positions(table))) {
        fw_input_drop_tables(input);
        input->time = before;
        return false;
    }
    fw_field_destroy(input->field);
    input->field = NULL;
    fw_input_describe_tables(input);
    return true;
}

static bool moves(const fw_input *input) {
    return fw_script_moves(input->script);
}

static bool set_time(fw_input *input, double time, fw_error *error) {
    if ((input->field || input->table || input->group) && (!moves(input) || time == input->time)) {
        return true;
    }
    fw_input_drop_tables(input);
    // What the last frame read is still there for this one.
    fw_cache_sweep(input->field ? input->cache : NULL, false);
    if (input->wanted_tables == FW_TABLES_DESCRIBED || input->wanted_tables == FW_TABLES_ONLY) {
        input->time = time;
        if (!fw_input_read_tables(input, error)) {
            return false;
        }
        if (input->table || input->group) {
            fw_input_describe_tables(input);
            return true;
        }
        if (input->wanted_tables == FW_TABLES_ONLY) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: it returns no table; end it with `return` and a table of points, a "
                           "group or a biome",
                           fw_script_path_read(input->script, 0));
        }
    }
    fw_scene scene;
    if (!fw_script_scene(input->script, time, &scene, error)) {
        return input->wanted_tables == FW_TABLES_IF_PLACED && take_unplaced_table(input, time);
    }
    fw_field_destroy(input->field);
    input->field = scene.field;
    input->look = scene.look;
    input->camera = scene.camera;
    input->time = time;
    size_t count = scene.field->node_count;
    snprintf(input->description, sizeof input->description, "%s scene of %zu node%s",
             moves(input) ? "a moving" : "a", count, count == 1 ? "" : "s");
    return true;
}

static const char *path_read(const fw_input *input, size_t index) {
    return fw_script_path_read(input->script, index);
}

static const fw_param *param_at(const fw_input *input, size_t index, fw_value *value) {
    return fw_script_param(input->script, index, value);
}

static bool open_script(fw_input *input, const char *path, const fw_input_params *params,
                        fw_error *error) {
    const fw_script_params how = {.settings = params->settings,
                                  .seed = params->seed,
                                  .limit_scale = params->limit_scale,
                                  .notes = params->notes,
                                  .prints = params->prints,
                                  .gpu = params->gpu,
                                  .include_paths = params->include_paths,
                                  .fps = params->fps,
                                  .frame_cache = params->frame_cache,
                                  .stats = params->stats,
                                  .cache = params->cache,
                                  .reads = params->reads,
                                  .holds_frames = params->holds_frames,
                                  .progress = params->progress};
    input->wanted_tables = params->tables;
    input->script = fw_script_open(path, &how, error);
    if (!input->script || !(params->for_masks || set_time(input, params->time, error))) {
        return false;
    }
    if (input->field && input->field->flat) {
        fw_note(&params->notes,
                "%s: its shape is 2D, and so has no end along z; extrude or revolve it", path);
    }
    return true;
}

const fw_input_kind fw_script_input = {
    .formats = FW_READS_SCRIPT,
    .open = open_script,
    .moves = moves,
    .set_time = set_time,
    .path_read = path_read,
    .param = param_at,
};

static bool check_script(const fw_input *input, const char *wanted, fw_error *error) {
    return input->script || fw_fail(error, FW_ERROR_USAGE,
                                    "the input is %s, and no %s; write a script that returns one",
                                    input->description, wanted);
}

const fw_particles *fw_input_particles(fw_input *input, double time, fw_timeline **timeline,
                                       fw_error *error) {
    return check_script(input, "simulation", error)
               ? fw_script_particles(input->script, time, timeline, error)
               : NULL;
}

fw_biome *fw_input_biome(fw_input *input, double time, fw_error *error) {
    return check_script(input, "biome", error) ? fw_script_biome(input->script, time, error) : NULL;
}
