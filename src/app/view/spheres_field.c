/** From the editor of spheres to the field that shows them. */
#include "app/view/spheres.h"

#include "app/shared_options.h"

#include <string.h>

typedef struct opened {
    fw_editor *editor;
    double slack;
    unsigned readings;
} opened;

static bool make_editor(stage *set, void *data, fw_error *error) {
    opened *made = data;
    const fw_field *own = set->input ? fw_input_field(set->input) : NULL;
    const fw_table *table = own ? fw_input_table(set->input, error) : NULL;
    if (table) {
        *made = (opened){fw_editor_create(table, fw_field_param(own, "radius").number, error),
                         0.5 * fw_field_param(own, "blend").number, set->readings};
    }
    return made->editor != NULL;
}

static void take_editor(viewer *view, void *data, const fw_error *failure) {
    sphere_edits *edits = viewer_state(view, &spheres_tool);
    const opened *made = data;
    edits->opening = false;
    if (failure || made->readings != view->listed->readings) {
        fw_editor_destroy(made->editor);
        return;
    }
    edits->editor = made->editor;
    edits->slack = made->slack;
    edits->sent = edits->saved = 0;
    if (edits->click_waits) {
        spheres_select_along(view, edits->click_origin, edits->click_direction);
    }
}

void spheres_open(viewer *view) {
    static const task_kind kind = {.run = make_editor, .done = take_editor};
    sphere_edits *edits = viewer_state(view, &spheres_tool);
    if (!edits->editor && !edits->opening) {
        edits->opening = true;
        viewer_post(view, &kind, &(opened){0}, sizeof(opened));
    }
}

static bool keep_table(stage *set, void *data, fw_error *error) {
    (void)error;
    edited_field *kept = stage_kept(set, &spheres_tool);
    unsigned version = kept->version + 1;
    spheres_release_kept(kept);
    *kept = *(const edited_field *)data;
    kept->version = version;
    stage_refresh(set);
    return true;
}

static void table_was_kept(viewer *view, void *data, const fw_error *failure) {
    (void)data;
    (void)failure;
    ((sphere_edits *)viewer_state(view, &spheres_tool))->sending = false;
    if (!view->closed) {
        spheres_send(view);
    }
}

void spheres_send(viewer *view) {
    static const task_kind kind = {.run = keep_table, .done = table_was_kept};
    sphere_edits *edits = viewer_state(view, &spheres_tool);
    uint64_t version = edits->editor ? fw_editor_version(edits->editor) : 0;
    if (edits->sending || (version == edits->sent && !edits->resend)) {
        return;
    }
    fw_error error;
    edited_field next = {.opening = view->listed->opening};
    // The file may have been saved over since, so not even the first version is the input's own.
    if (edits->editor && !(next.table = fw_editor_table(edits->editor, &error))) {
        viewer_say(view, "%s", error.message);
        return;
    }
    edits->sent = version;
    edits->sending = true;
    edits->resend = false;
    viewer_post(view, &kind, &next, sizeof next);
    // After the task, so that no picture of the old table passes for the finished one.
    viewer_redraw(view);
}

const fw_table *edited_spheres(stage *set, unsigned *version) {
    const edited_field *kept = stage_kept(set, &spheres_tool);
    *version = kept->version;
    return kept->opening == set->opening ? kept->table : NULL;
}

/** The blend and the radius stay the input's, though their defaults would follow the edits. */
static fw_field *make_field(const stage *set, const fw_field *own, fw_table *table,
                            fw_error *error) {
    fw_arg args[FW_MAX_PARAMS + 2] = {{"points", {FW_TYPE_TABLE, .table = table}}};
    size_t count = 1;
    const fw_param *param = NULL;
    fw_value value;
    for (size_t i = 0; count <= FW_MAX_PARAMS && (param = fw_input_param(set->input, i, &value));
         i++) {
        bool pinned = strcmp(param->name, "blend") == 0 || strcmp(param->name, "radius") == 0;
        if ((pinned || settings_find(&set->applied, param->name)) && !param_is_of_look(param)) {
            args[count++] = (fw_arg){param->name, fw_field_param(own, param->name)};
        }
    }
    return fw_field_create("blobs", args, NULL, error);
}

bool spheres_change_field(const tool_work *work, fw_field **field, fw_error *error) {
    edited_field *kept = work->kept;
    unsigned version = 0;
    if (!*field || !edited_spheres(work->set, &version)) {
        return true;
    }
    if (!kept->field || kept->input_version != work->set->input_version) {
        fw_field_destroy(kept->field);
        kept->field = make_field(work->set, *field, kept->table, error);
        kept->input_version = work->set->input_version;
    }
    if (kept->field) {
        fw_field_destroy(*field);
        *field = fw_field_retain(kept->field);
    }
    return kept->field != NULL;
}

void spheres_release_kept(void *kept) {
    fw_table_destroy(((edited_field *)kept)->table);
    fw_field_destroy(((edited_field *)kept)->field);
}
