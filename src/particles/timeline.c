/** Frames in order. Going back starts again from the nearest frame that was kept, so a frame is the
 *  same however it was come to. */
#include "particles/timeline.h"

#include "base/error.h"
#include "fieldwork/frames.h"
#include "particles/frame_store.h"
#include "particles/haste.h"
#include "particles/state_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define DEFAULT_MEMORY ((size_t)256 << 20)
/** A time this near a frame, in frames, is that frame's. */
#define SNAP 1e-6
/** The most that a step is cut into, so that its colliders stay solid. */
#define MAX_CUTS 64
/** A change that is still half there when its time has been halved so often is a jump. */
#define JUMP_HALVINGS 10

struct fw_timeline {
    fw_gpu *gpu;
    fw_timeline_params given;
    fw_frame_store store;
    fw_particles *whole; /**< At `frame`, or NULL. */
    long frame;
    fw_particles *between; /**< A part of a frame after it, or NULL. */
    fw_part *description;  /**< The last that was asked for. */
    double described_at;
    bool warned_of_haste;
};

/** The caller destroys the result. */
static fw_part *describe(fw_timeline *timeline, double time, fw_error *error) {
    if (!timeline->description || timeline->described_at != time) {
        fw_part_destroy(timeline->description);
        timeline->description = timeline->given.describe(timeline->given.user, time, error);
        timeline->described_at = time;
    }
    return timeline->description ? fw_part_retain(timeline->description) : NULL;
}

/** Results differ between drivers in their last digits, which a simulation makes large. */
static uint64_t key_of(const fw_timeline *timeline) {
    const fw_gpu_info *info = fw_gpu_describe(timeline->gpu);
    const char *const texts[] = {fw_version(), info->renderer, info->version};
    const double numbers[] = {timeline->given.fps, timeline->given.seed};
    uint64_t key = XXH3_64bits_withSeed(numbers, sizeof numbers, timeline->given.key);
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        key = XXH3_64bits_withSeed(texts[i], strlen(texts[i]), key);
    }
    return key;
}

fw_timeline *fw_timeline_create(fw_gpu *gpu, const fw_timeline_params *params, fw_error *error) {
    if (!params || !params->describe) {
        fw_error_set(error, FW_ERROR_USAGE, "a timeline has no simulation; give it `describe`");
        return NULL;
    }
    fw_timeline *timeline = fw_alloc(1, sizeof *timeline, error);
    if (!timeline) {
        return NULL;
    }
    *timeline = (fw_timeline){.gpu = gpu, .given = *params};
    fw_part *first = describe(timeline, 0, error);
    fw_value own_fps = first ? fw_part_param(first, "fps") : (fw_value){0};
    fw_part_destroy(first);
    timeline->given.fps = own_fps.type      ? own_fps.number
                          : params->fps > 0 ? params->fps
                                            : FW_DEFAULT_FPS;
    timeline->store = (fw_frame_store){
        .gpu = gpu,
        .key = key_of(timeline),
        .most_bytes = params->memory_bytes ? params->memory_bytes : DEFAULT_MEMORY,
        .notes = params->notes,
    };
    if (!first || (params->cache && !fw_frame_store_open(&timeline->store, params->cache, error))) {
        fw_timeline_destroy(timeline);
        return NULL;
    }
    return timeline;
}

void fw_timeline_note_stale_cache(const fw_timeline *timeline) {
    fw_frame_store_note_stale(&timeline->store);
}

void fw_timeline_destroy(fw_timeline *timeline) {
    if (timeline) {
        fw_particles_destroy(timeline->whole);
        fw_particles_destroy(timeline->between);
        fw_part_destroy(timeline->description);
        fw_frame_store_clear(&timeline->store);
        free(timeline);
    }
}

/** Whether the change is one field taking another's place. No step is short enough for that, and a
 *  shorter one would only hit particles harder. */
static bool find_jump(fw_timeline *timeline, const fw_step_params *step, double start, bool *jumps,
                      fw_error *error) {
    fw_part *ends[2] = {fw_part_retain(step->from), fw_part_retain(step->to)};
    double times[2] = {start, step->until};
    double whole = fw_haste_between(ends[0], ends[1]).steps;
    *jumps = true;
    for (int i = 0; *jumps && i < JUMP_HALVINGS; i++) {
        double time = 0.5 * (times[0] + times[1]);
        fw_part *middle = describe(timeline, time, error);
        if (!middle) {
            fw_part_destroy(ends[0]);
            fw_part_destroy(ends[1]);
            return false;
        }
        double early = fw_haste_between(ends[0], middle).steps;
        double late = fw_haste_between(middle, ends[1]).steps;
        int replaced = early > late;
        fw_part_destroy(ends[replaced]);
        ends[replaced] = middle;
        times[replaced] = time;
        *jumps = fmax(early, late) > 0.5 * whole;
    }
    fw_part_destroy(ends[0]);
    fw_part_destroy(ends[1]);
    return true;
}

/** Sets the step's end: `until`, or sooner if a collider would go too far, but `least` at least. */
static bool choose_end(fw_timeline *timeline, fw_step_params *step, double start, double until,
                       double least, fw_error *error) {
    step->until = until;
    step->to = describe(timeline, until, error);
    fw_haste most = step->to ? fw_haste_between(step->from, step->to) : (fw_haste){0};
    bool jumps = false;
    if (!step->to || (most.steps > 1 && !find_jump(timeline, step, start, &jumps, error))) {
        return false;
    }
    while (!jumps && most.steps > 1 && step->until - start > 1.5 * least) {
        step->until = start + fmax((step->until - start) / ceil(most.steps), least);
        fw_part_destroy(step->to);
        if (!(step->to = describe(timeline, step->until, error))) {
            return false;
        }
        most = fw_haste_between(step->from, step->to);
    }
    if (!jumps && most.steps > 1 && !timeline->warned_of_haste) {
        timeline->warned_of_haste = true;
        fw_note(&timeline->given.notes,
                "%s: at %.3g s a part of its field moves too fast for its thickness, so particles "
                "may pass through; give that part a collider of its own, or multiply `substeps` "
                "by %.0f",
                most.collider->label, start, ceil(most.steps));
    }
    return true;
}

/** Takes a state on by `share` of a frame, to `until`. */
static bool advance(fw_timeline *timeline, fw_particles *state, double until, double share,
                    fw_error *error) {
    double start = state->time;
    fw_step_params step = {.seed = timeline->given.seed, .stats = timeline->given.stats};
    step.to = describe(timeline, start, error);
    bool going = step.to != NULL;
    int steps = going ? (int)fmax(ceil(share * fw_part_param(step.to, "substeps").number), 1) : 0;
    for (int i = 1; going && i <= steps; i++) {
        double end = i == steps ? until : start + (until - start) * i / steps;
        double least = (end - state->time) / MAX_CUTS;
        do {
            step.from = step.to;
            going = choose_end(timeline, &step, state->time, end, least, error) &&
                    fw_particles_step(state, &step, error);
            fw_part_destroy(step.from);
        } while (going && step.until < end);
    }
    fw_part_destroy(step.to);
    return going;
}

/** The new state takes over what the old one has uploaded. */
static void replace_whole(fw_timeline *timeline, fw_particles *state, long frame) {
    if (state && timeline->whole) {
        state->kept = timeline->whole->kept;
        timeline->whole->kept = NULL;
    }
    fw_particles_destroy(timeline->whole);
    timeline->whole = state;
    timeline->frame = frame;
}

static void name_frame(long frame, fw_error *error) {
    if (error) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length,
                 " (in frame %ld of the simulation)", frame);
    }
}

static bool go_to_frame(fw_timeline *timeline, long frame, fw_error *error) {
    if (timeline->whole && timeline->frame == frame) {
        return true;
    }
    bool back = timeline->whole && timeline->frame > frame;
    long from = timeline->whole && !back ? timeline->frame : -1;
    timeline->store.remembers |= back;
    fw_particles *kept = fw_frame_store_find(&timeline->store, &from, frame);
    if (!kept && from < 0 && !(kept = fw_particles_create(timeline->gpu, error))) {
        return false;
    }
    if (kept) {
        replace_whole(timeline, kept, from);
    }
    while (timeline->frame < frame) {
        if (!fw_progress_report(&timeline->given.progress, 0, error)) {
            return false;
        }
        long next = ++timeline->frame;
        if (!advance(timeline, timeline->whole, (double)next / timeline->given.fps, next > 0,
                     error)) {
            replace_whole(timeline, NULL, 0);
            name_frame(next, error);
            return false;
        }
        if (!fw_frame_store_put(&timeline->store, timeline->whole, next, error)) {
            return false;
        }
    }
    return true;
}

static bool go_between(fw_timeline *timeline, double time, double share, fw_error *error) {
    fw_particles *state = fw_particles_copy(timeline->whole, error);
    if (!state) {
        return false;
    }
    state->kept = timeline->whole->kept;
    bool moved = advance(timeline, state, time, share, error);
    timeline->whole->kept = state->kept;
    state->kept = NULL;
    if (moved) {
        timeline->between = state;
    } else {
        fw_particles_destroy(state);
        name_frame(timeline->frame + 1, error);
    }
    return moved;
}

const fw_particles *fw_timeline_seek(fw_timeline *timeline, double time, fw_error *error) {
    double frames = time < 0 ? 0 : time * timeline->given.fps;
    if (!(frames <= FW_MAX_SIMULATION_FRAME)) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "%g s is past frame %d, where a simulation ends; give an earlier time", time,
                     FW_MAX_SIMULATION_FRAME);
        return NULL;
    }
    if (timeline->between && timeline->between->time == time) {
        return timeline->between;
    }
    fw_particles_destroy(timeline->between);
    timeline->between = NULL;
    double frame = floor(frames + SNAP);
    if (!go_to_frame(timeline, (long)frame, error)) {
        return NULL;
    }
    if (frames - frame < SNAP) {
        return timeline->whole;
    }
    return go_between(timeline, time, frames - frame, error) ? timeline->between : NULL;
}

bool fw_timeline_save(const fw_timeline *timeline, const char *path, uint64_t mark,
                      fw_error *error) {
    return timeline->whole && timeline->frame >= 0
               ? fw_state_write(timeline->whole, timeline->store.key ^ mark, path, error)
               : fw_fail(error, FW_ERROR_USAGE, "%s: there is no frame to save; seek one", path);
}

bool fw_timeline_restore(fw_timeline *timeline, const char *path, uint64_t mark, double *time,
                         fw_error *error) {
    fw_particles *state = fw_state_read(timeline->gpu, timeline->store.key ^ mark, path, error);
    if (state) {
        *time = state->time;
        replace_whole(timeline, state, lround(state->time * timeline->given.fps));
    }
    return state != NULL;
}
