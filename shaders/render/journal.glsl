// trace(): field_march() for a shader that follows many rays, and may run out of loops.
//
// Each pixel notes where its rays ended. A pass that goes on runs the pixel again from its start,
// and takes those ends from the notes, so the shader needs to save no state of its own.

#include "field/field.glsl"
#include "gpu/pixel.glsl"
#include "render/progress.glsl"

#ifdef LOOPS_SUFFICE
// The host has shown that the loops cannot run out, so nothing is noted.

int journal_given_up = 0;

bool journal_open() {
    return true;
}

void trace(inout Ray ray, bool patient) {
    if (ray.status == RAY_MARCHING) {
        field_march(ray);
    }
    journal_given_up += int(ray.status == RAY_MARCHING && patient);
    ray.status = ray.status == RAY_HIT ? RAY_HIT : RAY_MISS;
    ray.t = ray.status == RAY_HIT ? max(ray.t, 0.0) : 0.0;
}

void journal_close() {
    report(journal_given_up > 0 ? PIXEL_GAVE_UP : PIXEL_FINISHED);
}

#else

// Rows of one word a pixel: one more than the rays that have ended, the next one's t and steps, then
// each end. A finished pixel has zero, which is also what llvmpipe gives to the invocations beyond a
// triangle's edge. They would otherwise start again in every pass, and use up their neighbours' loops.
layout(std430) buffer Journal {
    float journal[];
};

// The tile's width and pixels, the rays that there are rows for, and the kind of pass: 0 starts,
// 1 goes on, and 2 is the last, since the one before came no further.
flat uniform ivec4 journal_shape;

const int JOURNAL_HEADER = 3;
const float JOURNAL_FINISHED = -1.0;
// Ends that are no hit.
const float JOURNAL_MISS = -1.0;
const float JOURNAL_GAVE_UP = -2.0;

ivec4 journal_sizes = journal_shape;
int journal_pixel = this_pixel().y * journal_sizes.x + this_pixel().x;
vec3 journal_before = vec3(0.0); // The header as this pass found it.
vec3 journal_after = vec3(0.0);
int journal_count = 0;
int journal_given_up = 0;
bool journal_paused = false; // A ray has to go on in another pass.

// Returns false if an earlier pass finished this pixel.
bool journal_open() {
    if (journal_sizes.w != 0) {
        journal_before = vec3(journal[journal_pixel] - 1.0, journal[journal_sizes.y + journal_pixel],
                              journal[2 * journal_sizes.y + journal_pixel]);
    }
    journal_after = journal_before;
    return journal_before.x != JOURNAL_FINISHED;
}

// A ray that is not `patient` is meant to run out of steps, and then misses without being counted.
// After loops are cut, every ray misses.
void trace(inout Ray ray, bool patient) {
    bool wanted = ray.status == RAY_MARCHING && !loops_were_cut() && !journal_paused;
    bool noted = wanted && journal_count < journal_sizes.z;
    int word = (JOURNAL_HEADER + journal_count) * journal_sizes.y + journal_pixel;
    bool replayed = noted && float(journal_count) < journal_before.x;
    bool resumed = noted && float(journal_count) == journal_before.x && journal_before.z > 0.0;
    ray.t = resumed ? journal_before.y : ray.t;
    ray.steps_left = resumed ? int(journal_before.z) : ray.steps_left;
    if (wanted && !replayed) {
        field_march(ray);
    }
    bool ended = ray.status != RAY_MARCHING || ray.steps_left <= 0;
    float end = ray.status == RAY_HIT ? max(ray.t, 0.0)
                : ray.status == RAY_MARCHING && patient ? JOURNAL_GAVE_UP : JOURNAL_MISS;
    if (replayed) {
        end = journal[word];
    } else if (noted && ended) {
        journal[word] = end;
        journal_after = vec3(journal_count + 1, 0.0, 0.0);
    } else if (noted) {
        journal_after = vec3(journal_count, ray.t, ray.steps_left);
        journal_paused = true;
    }
    journal_count += int(wanted);
    journal_given_up += int(wanted && end == JOURNAL_GAVE_UP);
    ray.status = wanted && end >= 0.0 ? RAY_HIT : RAY_MISS;
    ray.t = max(end, 0.0);
}

void journal_close() {
    bool cut = loops_were_cut() || journal_paused;
    bool overflowed = cut && (journal_count > journal_sizes.z || journal_sizes.w == 2);
    bool finished = !cut || overflowed;
    if (journal_before.x != JOURNAL_FINISHED) {
        journal[journal_pixel] = 1.0 + (finished ? JOURNAL_FINISHED : journal_after.x);
        if (!finished) {
            journal[journal_sizes.y + journal_pixel] = journal_after.y;
            journal[2 * journal_sizes.y + journal_pixel] = journal_after.z;
        }
        report(overflowed ? PIXEL_CUT_SHORT
               : finished ? (journal_given_up > 0 ? PIXEL_GAVE_UP : PIXEL_FINISHED)
               : journal_after.xy != journal_before.xy ? PIXEL_ADVANCED : PIXEL_STALLED);
    }
}

#endif
