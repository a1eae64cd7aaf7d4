/** The interface's side of the window. Nothing here waits for the worker. */
#ifndef FW_APP_VIEW_VIEWER_H
#define FW_APP_VIEW_VIEWER_H

#include "app/view/tool.h"
#include "app/view/window.h"

enum {
    MAX_UNDO_STEPS = 100,
    MAX_EXAMPLES = 128,
    FIRST_TIMELINE_SECONDS = 10,
};

/** Something that the user has to decide, in a card that blocks all else. Esc cancels. */
typedef struct question {
    char text[1200];
    /** Up to two, beside Cancel. Enter gives the first. */
    const char *answers[2];
    /** Gets the answer's place, or -1 for Cancel. */
    void (*answered)(viewer *view, int answer, const char *subject);
    char subject[PATH_MAX];
} question;

typedef struct timeline {
    double length; /**< Seconds. It grows as the time passes it, unless it loops. */
    bool loops;
    double clock; /**< The wall seconds of the wish's time, or zero while it stands still. */
} timeline;

/** The settings after each edit. */
typedef struct history {
    settings *steps[MAX_UNDO_STEPS];
    size_t count, present;
} history;

typedef struct example {
    char *path, *summary;
} example;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only one.
struct viewer {
    /* For tools to read. */
    job *work;
    wish wanted;        /**< After changing it, call viewer_redraw(). */
    catalogue *listed;  /**< NULL until an input has opened. */
    picture *shown;     /**< NULL until one has been drawn. */
    unsigned pictures;  /**< How many have been. */
    int size[2];        /**< Of the window, in pixels. */
    double clear_width; /**< Of the part that the panel leaves. */
    double pointer[2];  /**< Where it last was. */
    bool pointing;      /**< It is on the picture, and not on a card. */
    bool has_camera;    /**< `wanted.params.camera` is the view's, whether steered or not. */
    struct {
        enum {
            DRAG_NONE,
            DRAG_PANEL,
            DRAG_TOOL,
            DRAG_TOY,
            DRAG_CAMERA
        } owner;
        size_t tool;
        pointer_button button;
        bool moved;
        double from[2];
    } drag;

    /* The rest is the viewer's own. */
    window *frame;
    fw_gpu *gpu;
    fw_screen *screen;
    worker *staff;
    condition state;
    void *tool_states[MAX_TOOLS];
    bool wish_changed, closed, tracing;
    bool unseen;          /**< `shown` is not on the screen yet. */
    double waiting_since; /**< Wall seconds since which the worker has been silent, or zero. */

    bool held[KEY_COUNT]; /**< The keys that fly, by place. */
    /** A shader's, as --mouse takes it: where it is, and where it was clicked, negative once let
     * go. */
    double mouse[4];
    bool hurried;
    double flown; /**< Wall seconds. */
    timeline time;
    history edits;

    enum {
        PANEL_AUTO,
        PANEL_SHOWN,
        PANEL_HIDDEN
    } panel;
    bool showing_keys, showing_examples;
    question asking; /**< None while its text is empty. */
    char message[1200];
    double message_ends; /**< Wall seconds. */
    example examples[MAX_EXAMPLES];
    size_t example_count;
    char typed_path[PATH_MAX];

    /** The user has asked to go, and edits are being saved. To `next_path`, or else for good. */
    bool leaving;
    char next_path[PATH_MAX];
    bool wants_screenshot;
    char preset_name[PATH_MAX]; /**< As it stands in the panel. */
    char preset_path[PATH_MAX]; /**< That was last loaded or saved, or empty. */
    settings preset_settings;   /**< As they were then. */
};

/* For tools */

/** Asks for a new picture, after a change to `view->wanted` or to a tool's wish. */
void viewer_redraw(viewer *view);

void *viewer_state(viewer *view, const tool *which);
void *viewer_wish(viewer *view, const tool *which);

/** Copies `data`, and has the worker run the task once it has the wish as it now stands. */
void viewer_post(viewer *view, const task_kind *kind, const void *data, size_t size);

/** Takes the camera from the script, and returns it to be moved. NULL if there is none yet. */
fw_camera *viewer_steer(viewer *view);

/** Shows a line for a few seconds. */
void viewer_say(viewer *view, const char *format, ...) FW_PRINTF(2);

void viewer_ask(viewer *view, const question *asked);

/** Calls `write` with the answer 0 at once if no file has that name, and otherwise asks first. */
void viewer_confirm_write(viewer *view, const char *path,
                          void (*write)(viewer *view, int answer, const char *path));

/** Under --trace, prints a line on standard output, after the wall seconds. */
void viewer_trace(const viewer *view, const char *format, ...) FW_PRINTF(2);

/* Between the viewer's own files */

bool tool_is_in_use(const viewer *view, size_t index);
/** The last part of a path. */
const char *file_name(const char *path);

/* viewer.c */
void viewer_send_wish(viewer *view);
void viewer_take_report(viewer *view);
void viewer_set_pass(viewer *view, fw_pass pass);
void viewer_show_title(const viewer *view);

/* controls.c */
/** `for_panel` says that the interface has used the event. */
void controls_obey(viewer *view, const event *input, bool for_panel);
/** Returns whether keys that fly are held. */
bool controls_fly(viewer *view, double now);
/** Whether the pointer is still where its button went down. */
bool controls_is_click(const viewer *view);
void controls_frame_all(viewer *view);
void controls_release_camera(viewer *view);
extern const key_help camera_keys[], window_keys[];

/* timeline.c */
bool timeline_is_running(const viewer *view);
void timeline_advance(viewer *view, double now);
void timeline_seek(viewer *view, double time);
void timeline_toggle(viewer *view);
void timeline_step(viewer *view, int frames);
void timeline_card(viewer *view, double right);

/* parameters.c */
typedef enum param_group {
    PARAMS_OWN,
    PARAMS_MATERIAL,
    PARAMS_GLASS,
    PARAMS_LIGHT,
    PARAMS_MORE_LIGHT,
} param_group;
/** A section with a widget for each parameter of the group, if it has any. */
void parameters_section(viewer *view, const char *title, param_group group, bool starts_open);
void parameters_buttons(viewer *view);
/** Makes a step of the history, if the settings have changed. */
void parameters_commit(viewer *view);
/** Goes back by one step, or with `again` forward. */
void parameters_undo(viewer *view, bool again);
void parameters_forget(viewer *view);

/* panel.c */
bool panel_is_shown(const viewer *view);
/** Describes the whole interface. */
void panel_describe(viewer *view);

/* cards.c */
void cards_describe(viewer *view, double right);
void cards_answer(viewer *view, int answer);
/** The wall seconds at which a card comes or goes by itself, or infinity. */
double cards_next_change(const viewer *view, double now);

/* examples.c */
void examples_card(viewer *view);
void examples_forget(viewer *view);

/* keep.c */
void keep_screenshot(viewer *view);
/** Writes the screenshot that was asked for, if its picture is finished or about to be lost. */
void keep_screenshot_if_due(viewer *view, bool last_chance);
/** The input's name, then `ending`. It is for the current folder. */
void keep_name(const viewer *view, const char *ending, char path[PATH_MAX]);
/** Writes a space and a word, so that a POSIX shell reads it back as it is. */
void keep_word(FILE *line, const char *word);
/** The same for the input's path, and for an option of the command line. */
void keep_input(const viewer *view, FILE *line);
void keep_option(FILE *line, const given_option *given);
/** Writes ` -D NAME=VALUE` for each setting. */
void keep_settings(const viewer *view, FILE *line);
/** Puts a command on the clipboard, and on standard output. */
void keep_copy(viewer *view, const char *command_name, const char *text);
void keep_command(viewer *view);
void keep_camera(const viewer *view);
void keep_save_preset(viewer *view);
void keep_write_preset(viewer *view, int answer, const char *path);
void keep_load_preset(viewer *view, const char *path);
void keep_suggest_preset_name(viewer *view);
void keep_rows(viewer *view);

/* leave.c */
/** Opens another file or, with NULL, closes the window. It asks first if edits would be lost. */
void leave_for(viewer *view, const char *path);
/** Goes on with that, if the edits have been saved since. */
void leave_if_saved(viewer *view);

#endif
