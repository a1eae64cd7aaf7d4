/** The card that offers the bundled examples, or takes the name of any file. */
#include "app/assets.h"
#include "app/paths.h"
#include "app/view/ui.h"
#include "app/view/viewer.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/** The first sentence of the comment that a script or a shader opens with. */
static char *summary_of(const char *path) {
    char line[256] = "";
    FILE *file = fopen(path, "re");
    bool commented = file && fgets(line, sizeof line, file) &&
                     (strncmp(line, "-- ", 3) == 0 || strncmp(line, "// ", 3) == 0);
    if (file) {
        fclose(file);
    }
    char *stop = strstr(line, ". ");
    line[stop ? (size_t)(stop + 1 - line) : strcspn(line, "\n")] = '\0';
    return strdup(commented ? line + 3 : "");
}

static void list_examples(viewer *view) {
    char folder[PATH_MAX];
    if (!find_assets(folder)) {
        return;
    }
    // Scenes come first, and then whatever else opens.
    char pattern[2 * PATH_MAX + 16];
    size_t length = 0;
    for (const char *letter = folder; *letter; letter++) {
        length += (size_t)snprintf(pattern + length, 3, "%s%c",
                                   strchr("*?[\\", *letter) ? "\\" : "", *letter);
    }
    glob_t found = {0};
    snprintf(pattern + length, 16, "/scenes/*");
    glob(pattern, 0, NULL, &found);
    size_t scenes = found.gl_pathc;
    snprintf(pattern + length, 16, "/*/*");
    glob(pattern, GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && view->example_count < MAX_EXAMPLES; i++) {
        const char *path = found.gl_pathv[i];
        const char *within = path + strlen(folder);
        bool wanted = strncmp(within, "/luals/", 7) != 0 && !strstr(within, "/parts") &&
                      (i < scenes || strncmp(within, "/scenes/", 8) != 0);
        example entry = {0};
        if (wanted && fw_input_check(path, NULL, NULL) && (entry.path = real_path(path)) &&
            (entry.summary = summary_of(path))) {
            view->examples[view->example_count++] = entry;
        } else {
            free(entry.path);
        }
    }
    globfree(&found);
}

void examples_forget(viewer *view) {
    for (size_t i = 0; i < view->example_count; i++) {
        free(view->examples[i].path);
        free(view->examples[i].summary);
    }
}

/** The length of a path up to its last part. */
static size_t folder_length(const char *path) {
    return (size_t)(file_name(path) - path);
}

static const char *list_rows(const viewer *view) {
    const char *chosen = NULL;
    for (size_t first = 0, end = 0; first < view->example_count; first = end) {
        const char *path = view->examples[first].path;
        size_t length = folder_length(path);
        while (end < view->example_count && strncmp(view->examples[end].path, path, length) == 0) {
            end++;
        }
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)length - 1, path);
        if (ui_begin_section(file_name(folder), true)) {
            for (const example *each = view->examples + first; each < view->examples + end;
                 each++) {
                chosen = ui_list_item(file_name(each->path), each->summary) ? each->path : chosen;
            }
            ui_end_section();
        }
    }
    return chosen;
}

void examples_card(viewer *view) {
    if (view->example_count == 0) {
        list_examples(view);
    }
    ui_begin_card(&(ui_card){"examples",
                             {0.5 * view->size[0], 0.5 * view->size[1]},
                             {0.5, 0.5},
                             .width = fmin(ui_points(680), view->size[0]),
                             .max_height = view->size[1] - ui_points(40),
                             .modal = true});
    ui_text(UI_TITLE, "Open");
    ui_text(UI_QUIET, "Pick an example, drop a file on this window, or type a path and Enter.");
    bool typed = ui_text_box(&(ui_row){.label = "#path"}, view->typed_path, PATH_MAX, false);
    const char *chosen = list_rows(view);
    if (*view->wanted.path && ui_button(&(ui_button_look){"Cancel", .across = 1})) {
        view->showing_examples = false;
    }
    ui_end_card();
    if (chosen || (typed && *view->typed_path)) {
        leave_for(view, chosen ? chosen : view->typed_path);
    }
}
