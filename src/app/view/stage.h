/** The worker's side of the window: the input, the GPU and the picture in hand. Only tasks, and the
 *  tools' hooks that are given a stage, may touch it. */
#ifndef FW_APP_VIEW_STAGE_H
#define FW_APP_VIEW_STAGE_H

#include "app/view/watch.h"
#include "app/view/worker.h"

/** The mean of the samples that a picture has had so far. See refine.c. */
typedef struct refinement {
    fw_image *means;
    int samples;  /**< That every row has had. */
    int row;      /**< Those above it have had one more. */
    double scale; /**< Of this picture, or of the last that was shown. */
    double rays_a_second;
    double seconds;          /**< That the strips of the sample in hand have taken. */
    double began, published; /**< Wall seconds. */
    bool finished;
} refinement;

/** A shader that draws a whole picture, as it plays. See playback.c. */
typedef struct playback {
    fw_toy_player *player;
    double origin;       /**< The frame of the timeline at which its buffers were last empty. */
    double step_seconds; /**< What its last frame took. */
    bool touched;        /**< It has had the mouse or a key, so its past cannot be played again. */
    bool outdated;       /**< Its code, its size or its uniforms have changed. */
    bool prodded;        /**< The mouse or a key has changed since the last frame. */
} playback;

struct stage {
    /* For tasks and tools to read. */
    wish wanted;
    fw_gpu *gpu;
    fw_input *input; /**< The last that opened. NULL until one has. */
    /** The input's field at the wish's time, as the tools have changed it. NULL for a shader. */
    fw_field *field;
    fw_camera camera;
    fw_look look;
    fw_notes notes;    /**< Go to the panel and to standard error. */
    unsigned readings; /**< As the catalogue's. */
    /** These grow whenever the input's own field or table, and whenever `field`, is another. */
    unsigned input_version, field_version;
    /** The input's parameters, for opening it in another way. */
    fw_input_params input_params;

    /* The rest is the stage's own. */
    worker *staff;
    const job *work;
    condition state;
    bool unreadable; /**< The fault is the input's, and stays until that has opened again. */
    watch *files;
    fw_cache *cache;
    struct {
        unsigned opening, reading;
        settings settings;
    } tried;          /**< What the input was last read for, with or without success. */
    unsigned opening; /**< That of `input`. */
    settings applied; /**< Those that `input` has. */
    settings skipped; /**< Those that it has no place for, since its file changed. */
    size_t paths_watched, params_listed;
    fw_camera framing; /**< For an input that gives none. */
    fw_renderer *renderer, *picker;
    fw_gauge *gauge;
    double input_time;
    void *kept[MAX_TOOLS];
    unsigned painted;  /**< The serial of the wish that was last drawn. */
    bool stale;        /**< That picture is out of date all the same. */
    bool field_is_own; /**< No tool has changed it. */
    double moving_scale;
    caption about;
    refinement fine;
    playback toy;
};

/* For tasks and tools */

/** Finds where the ray through a place in the window meets `set->field`. */
bool stage_pick(stage *set, const fw_camera *camera, const double at[2], bool *hit, double point[3],
                fw_error *error);

/** A gauge of `set->field`, which has to be there. The stage owns it. */
fw_gauge *stage_gauge(stage *set, fw_error *error);

/** A pass of that field, for the picture of `params`, with one ray through each pixel's centre. The
 *  caller destroys it. */
fw_image *stage_pass(stage *set, const fw_render_params *params, fw_pass pass, fw_error *error);

/** Stops a long call of the library once the file has changed or the window closes; and, if
 *  `by_any_wish`, once the user wants another picture. */
fw_progress stage_progress(stage *set, bool by_any_wish);

/** Has the scene set up and drawn again, after a task has changed what a tool keeps. */
void stage_refresh(stage *set);

/** What the tool at this place of the table keeps on the worker. */
void *stage_kept(stage *set, const void *which_tool);

/* For the worker */

/** On failure it has published a fatal fault. */
bool stage_start(stage *set, void (*files_changed)(void *staff));
void stage_clear(stage *set);

/** Brings the input, the field and the camera up to the wish. */
void stage_update(stage *set, bool files_changed);

/** Does a little of the picture. Returns the wall seconds at which there is more to do. */
double stage_paint(stage *set);

/** Lets the tools paint on `drawn`, which may be NULL, and returns it. If one fails it is freed. */
picture *stage_paint_tools(stage *set, const fw_render_params *params, picture *drawn,
                           fw_error *error);

/* Between the stage's own files */

void worker_publish(worker *staff, picture *newest, catalogue *listed);
bool worker_is_overtaken(worker *staff, bool by_any_wish);

/** Adds a line to the notes, unless they have it. `user` is the stage. */
void stage_hear_note(void *user, const char *line);
/** Whether stage_progress() stopped the work. */
bool was_overtaken(const fw_error *error);
/** Publishes a fault, unless it only says that the work was overtaken. */
void stage_fail(stage *set, const fw_error *error);
/** Gives the picture its caption, and the interface the picture. */
void stage_show(stage *set, picture *drawn);
/** The size of a picture at a scale of the window. */
fw_render_params stage_params(stage *set, double scale);
/** Sets the scale for the next frame, from what the part of the last that follows its size took. */
void stage_pace(stage *set, double drawing_seconds, double other_seconds);
/** For choosing a camera. The command line's is only for the input that it names. */
job stage_job(const stage *set, fw_input *input, unsigned opening);
/** Publishes a catalogue of the input. */
void stage_list(stage *set);

/** Reads the input again if its files or its settings have changed. */
void load_input(stage *set, bool files_changed);
/** Gives `set->look` the settings that the input was not opened again for. */
bool load_look(stage *set, fw_error *error);
/** Watches the files that the input has read since the last call. */
void watch_input(stage *set);

/** These draw the first picture after a change, and then a little more of a better one. */
bool draw_field(stage *set, fw_error *error);
bool refine_field(stage *set, fw_error *error);
bool draw_toy(stage *set, double scale, fw_error *error);

/** A player for the input, which is a toy. */
fw_toy_player *create_player(stage *set, const fw_input *input, fw_error *error);

/** Destroys the last. `player` may be NULL. */
void replace_player(stage *set, fw_toy_player *player, bool other_file);

/** Its data is an event, of the pointer's left button or of a key. */
extern const task_kind toy_event_task;

#endif
