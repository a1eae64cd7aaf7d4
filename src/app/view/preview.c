/** The panel and the controls of the preview of a bake. */
#include "app/view/preview.h"

#include "app/view/gizmo.h"
#include "app/view/ui.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/** The preview holds all of its result in memory. */
#define MOST_VOXELS 512
#define MOST_TEXELS 8192
#define DOUBLINGS_PER_NOTCH 0.25

const char *const preview_modes[] = {"off", "volume", "signed", "relief", NULL};

/** What the worker tells of its bake. */
typedef struct summary {
    double at[2];
    recipe how;
    int size[3]; /**< Zero if there is none. */
    double voxel, spacing, guessed_cell;
    double texel[2], value; /**< Under the pointer. The value is NaN off the texture. */
} summary;

typedef struct previewer {
    recipe draft; /**< It goes to the worker once no widget is being dragged. */
    bool is_image;
    unsigned pictures;
    pointer_watch seen;
    summary last;
} previewer;

bool input_is_image(const char *path) {
    return fw_format_check(path, FW_READS_HEIGHTMAP, NULL) && !fw_file_is_volume(path);
}

bool recipes_are_equal(const recipe *a, const recipe *b) {
    return a->mode == b->mode && a->channel == b->channel && a->voxels == b->voxels &&
           a->texels == b->texels && a->padding == b->padding && a->threshold == b->threshold &&
           a->range == b->range && a->ratio == b->ratio && a->raw == b->raw &&
           a->invert == b->invert && a->wrap == b->wrap && a->depth == b->depth;
}

static bool is_on(const void *wanted) {
    return ((const preview_wish *)wanted)->how.mode != PREVIEW_OFF;
}

bool preview_is_on(const wish *wanted) {
    return is_on(wanted->tools[tool_index(&preview_tool)]);
}

static bool summarise(stage *set, void *data, fw_error *error) {
    (void)error;
    summary *asked = data;
    const baked *kept = stage_kept(set, &preview_tool);
    const fw_image *texture = kept->texture;
    *asked =
        (summary){{asked->at[0], asked->at[1]}, kept->how,    .voxel = kept->grid.voxel,
                  .spacing = kept->spacing,     .value = NAN, .guessed_cell = kept->guessed_cell};
    memcpy(asked->size, kept->grid.size, sizeof asked->size);
    if (texture && set->wanted.params.width > 0) {
        double *texel = asked->texel;
        asked->size[0] = texture->width;
        asked->size[1] = texture->height;
        preview_texel((const void *)set->wanted.tools[tool_index(&preview_tool)], asked->size,
                      (const int[]){set->wanted.params.width, set->wanted.params.height},
                      (const double[]){asked->at[0] + 0.5, asked->at[1] + 0.5}, texel);
        if (texel[0] >= 0 && texel[0] < texture->width && texel[1] >= 0 &&
            texel[1] < texture->height) {
            asked->value =
                texture->pixels[(size_t)texel[1] * (size_t)texture->width + (size_t)texel[0]];
        }
    }
    return true;
}

static void take_summary(viewer *view, void *data, const fw_error *failure) {
    (void)failure;
    summary *last = &((previewer *)viewer_state(view, &preview_tool))->last;
    *last = *(const summary *)data;
    viewer_trace(view, "baked %s %d %d %d", preview_modes[last->how.mode], last->size[0],
                 last->size[1], last->size[2]);
    if (!isnan(last->value)) {
        viewer_trace(view, "texel %d %d is %.7g", (int)last->texel[0], (int)last->texel[1],
                     last->value);
    }
}

static void label_bake(const viewer *view, const summary *last) {
    const double anchor[2] = {0.5, 0};
    char text[128];
    if (last->how.mode == PREVIEW_VOLUME) {
        double middle = 0.5 * view->clear_width;
        ui_draw_line((const double[]){middle, 0}, (const double[]){middle, view->size[1]},
                     0x202329ff, ui_points(2));
        ui_draw_label((const double[]){0.5 * middle, ui_points(8)}, anchor, GIZMO_TEXT, "source");
        snprintf(text, sizeof text, "%d×%d×%d voxels of %.3g", last->size[0], last->size[1],
                 last->size[2], last->voxel);
        ui_draw_label((const double[]){1.5 * middle, ui_points(8)}, anchor, GIZMO_TEXT, text);
        return;
    }
    snprintf(text, sizeof text, "%d×%d texels, with a line every %g", last->size[0], last->size[1],
             last->spacing);
    ui_draw_label((const double[]){0.5 * view->clear_width, ui_points(8)}, anchor, GIZMO_TEXT,
                  text);
    if (view->pointing && !isnan(last->value)) {
        snprintf(text, sizeof text, "texel %d, %d: %.4g", (int)last->texel[0], (int)last->texel[1],
                 last->value);
        gizmo_label(view, true, GIZMO_TEXT, text);
    }
}

static void overlay(viewer *view, void *state) {
    static const task_kind kind = {summarise, take_summary, .replaceable = true};
    previewer *own = state;
    preview_wish *wanted = viewer_wish(view, &preview_tool);
    double share = fmin(view->clear_width / view->size[0], 1);
    bool switched = own->draft.mode != wanted->how.mode;
    if (switched || (is_on(wanted) && !ui_is_editing() &&
                     (wanted->share != share || !recipes_are_equal(&own->draft, &wanted->how)))) {
        // Each frame would be another bake.
        if (switched && timeline_is_running(view)) {
            timeline_toggle(view);
        }
        viewer_redraw(view);
        wanted->how = own->draft;
        wanted->share = share;
    }
    if (!is_on(wanted)) {
        return;
    }
    bool is_texture = wanted->how.mode != PREVIEW_VOLUME;
    if ((is_texture && pointer_watch_is_due(view, &own->seen)) || own->pictures != view->pictures) {
        own->pictures = view->pictures;
        viewer_post(view, &kind, &(summary){.at = {view->pointer[0], view->pointer[1]}},
                    sizeof(summary));
    }
    if (own->last.size[0] > 0 && own->last.how.mode == wanted->how.mode) {
        label_bake(view, &own->last);
    }
}

/** The caller frees it. NULL with no memory. */
static char *spell_command(const viewer *view, const previewer *own) {
    char *text = NULL;
    size_t length = 0;
    FILE *line = open_memstream(&text, &length);
    if (line) {
        preview_command(view, &own->draft, own->last.guessed_cell, line);
        fclose(line);
    }
    return text;
}

static void copy_command(viewer *view, const previewer *own) {
    char *text = spell_command(view, own);
    if (text) {
        keep_copy(view, "bake", text);
    }
    free(text);
}

static void signed_rows(recipe *how) {
    ui_numbers(&(ui_row){"texels", .help = "Along the longer side. Zero keeps the mask's scale."},
               &how->texels, 1, &(ui_range){0, MOST_TEXELS, 2, .whole = true});
    ui_numbers(&(ui_row){"range", .help = "Texels from the edge that the PNG holds."}, &how->range,
               1, &(ui_range){FW_MIN_SIGNED_RANGE, MOST_TEXELS, .speed = 0.2});
    ui_numbers(&(ui_row){"threshold", .help = "Above this is inside."}, &how->threshold, 1,
               &(ui_range){.max = 1});
    if (!how->wrap) {
        ui_numbers(&(ui_row){"padding", .help = "Texels of margin on every side."}, &how->padding,
                   1, &(ui_range){0, 1024, 0.2, .whole = true});
    }
    ui_choice(&(ui_row){"channel", .help = "The one that holds the shape."}, &how->channel,
              fw_channel_names);
    ui_switch(&(ui_row){"invert", .help = "Swaps inside and outside."}, &how->invert);
}

static void panel(viewer *view, void *state) {
    previewer *own = state;
    recipe *how = &own->draft;
    ui_choice(&(ui_row){"preview", .help = "What `bake` would write. Nothing is written (B)."},
              &how->mode,
              own->is_image ? preview_modes : (const char *const[]){"off", "volume", NULL});
    if (how->mode == PREVIEW_OFF) {
        return;
    }
    if (how->mode == PREVIEW_VOLUME) {
        ui_numbers(&(ui_row){"voxels", .help = "Along the longest side."}, &how->voxels, 1,
                   &(ui_range){8, MOST_VOXELS, .whole = true, .logarithmic = true});
        ui_switch(&(ui_row){"raw", .help = "The field as it is, and not the true distance."},
                  &how->raw);
    } else if (how->mode == PREVIEW_SIGNED) {
        signed_rows(how);
    } else {
        ui_numbers(&(ui_row){"ratio", .help = "Its height over the image's longer side."},
                   &how->ratio, 1, &(ui_range){0.001, 2, .logarithmic = true});
        ui_switch(&(ui_row){"depth", .help = "White is deep rather than high."}, &how->depth);
    }
    if (how->mode != PREVIEW_VOLUME) {
        ui_switch(&(ui_row){"wrap", .help = "The image tiles."}, &how->wrap);
    }
    if (ui_button(&(ui_button_look){"Copy bake command", "Ctrl+C", .across = 1})) {
        copy_command(view, own);
    }
    char *text = spell_command(view, own);
    ui_text(UI_CODE, "%s", text ? text : "");
    free(text);
}

/** Returns whether the event was for a texture, which pans and zooms in place of the camera. */
static bool move_texture(viewer *view, const previewer *own, const event *input) {
    preview_wish *wanted = viewer_wish(view, &preview_tool);
    if (wanted->how.mode < PREVIEW_SIGNED || own->last.size[0] == 0) {
        return false;
    }
    double side = preview_side(wanted, own->last.size, view->size);
    if (input->type == EVENT_SCROLL) {
        viewer_redraw(view);
        wanted->doublings =
            fmin(fmax(wanted->doublings + DOUBLINGS_PER_NOTCH * input->by[1], -2), 12);
        double closer = 1 / side - 1 / preview_side(wanted, own->last.size, view->size);
        wanted->shift[0] += (input->at[0] - 0.5 * view->clear_width) * closer;
        wanted->shift[1] += (input->at[1] - 0.5 * view->size[1]) * closer;
    } else if (input->type == EVENT_MOVE && view->drag.owner == DRAG_TOOL) {
        viewer_redraw(view);
        wanted->shift[0] -= input->by[0] / side;
        wanted->shift[1] -= input->by[1] / side;
    } else if (is_plain_key(input, 'F') || is_plain_key(input, KEY_HOME)) {
        viewer_redraw(view);
        wanted->doublings = wanted->shift[0] = wanted->shift[1] = 0;
    } else {
        return input->type == EVENT_PRESS;
    }
    return true;
}

static bool on_event(viewer *view, void *state, const event *input) {
    previewer *own = state;
    int *mode = &own->draft.mode;
    if (is_plain_key(input, 'B')) {
        // An image starts with the bakes that are made for images.
        static const int next[] = {PREVIEW_SIGNED, PREVIEW_OFF, PREVIEW_RELIEF, PREVIEW_VOLUME};
        *mode = own->is_image ? next[*mode] : !*mode;
    } else if (*mode && input->type == EVENT_KEY_DOWN && input->key == 'C' && input->control) {
        copy_command(view, own);
    } else {
        return move_texture(view, own, input);
    }
    return true;
}

static void loaded(viewer *view, void *state, bool other_file) {
    if (other_file) {
        *(previewer *)state = (previewer){{.voxels = FW_DEFAULT_VOLUME_SIZE,
                                           .threshold = FW_DEFAULT_THRESHOLD,
                                           .range = FW_DEFAULT_SIGNED_RANGE,
                                           .ratio = FW_DEFAULT_RELIEF_RATIO},
                                          .is_image = input_is_image(view->wanted.path)};
    }
}

static bool has_field(const viewer *view, const catalogue *listed) {
    return listed->has_field && listed->opening == view->wanted.opening;
}

const tool preview_tool = {
    .name = "Bake",
    .keys = (const key_help[]){{"B", "Preview a bake; Ctrl+C copies its command"}, {0}},
    .state_size = sizeof(previewer),
    .kept_size = sizeof(baked),
    .suits = has_field,
    .loaded = loaded,
    .panel = panel,
    .overlay = overlay,
    .event = on_event,
    .change_field = preview_bake,
    .replaces_picture = is_on,
    .paint = preview_paint,
    .release_kept = preview_release_kept,
};
