/** What compute/lower_envelope.comp does, arranged for a CPU: the envelope is found with no
 *  division, and read back with no branch. */
#include "compute/lower_envelope.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    /** Each share of the batches has scratch memory of its own. */
    MAX_SHARES = 64
};

/** It is the lowest from x = rise / (2 gap) on, where it crosses the one before it. */
typedef struct parabola {
    double site, square, rise, gap;
} parabola;

typedef struct scratch {
    float *staging;
    parabola *stack; /**< A floor that is never popped, then the envelope. */
    int *owners;     /**< For each texel, the parabola that starts there, or zero. */
} scratch;

typedef struct job {
    const fw_grid_lines *along;
    size_t share_lines;
    atomic_bool out_of_memory;
} job;

/** Adds `count` texels, whose sites start at `site`, to the envelope. Returns its new top. */
static parabola *add_sites(parabola *top, const float *texels, size_t step, size_t count,
                           double site) {
    for (size_t i = 0; i < count; i++) {
        double square = texels[i * step];
        while (square < INFINITY) {
            double gap = site - top->site;
            double rise = square - top->square + gap * (site + top->site);
            if (rise * top->gap > top->rise * gap) {
                *++top = (parabola){site, square, rise, gap};
                break;
            }
            top--;
        }
        site++;
    }
    return top;
}

static void mark_owners(const scratch *work, int depth, size_t length) {
    memset(work->owners, 0, length * sizeof *work->owners);
    work->owners[0] = 1;
    for (int i = 2; i <= depth; i++) {
        // Where several start at one texel, the last is the lowest.
        double next = work->stack[i].rise / (2 * work->stack[i].gap) + 1;
        next = FW_MAX(next, 0);
        work->owners[(int)FW_MIN(next, (double)length)] = i;
    }
}

/** Writes `count` texels from `x` on. Returns the owner of the last, given that of the one before. */
static int write_texels(const scratch *work, int owner, float *texels, size_t step, size_t count,
                        int x) {
    for (size_t i = 0; i < count; i++, x++) {
        owner = FW_MAX(owner, work->owners[x]);
        double offset = x - work->stack[owner].site;
        texels[i * step] = (float)(work->stack[owner].square + offset * offset);
    }
    return owner;
}

static size_t lowest_site(const float *line, size_t step, size_t length) {
    size_t lowest = 0;
    float least = line[0];
    for (size_t i = 1; i < length; i++) {
        lowest = line[i * step] < least ? i : lowest;
        least = FW_MIN(line[i * step], least);
    }
    return lowest;
}

static void transform_line(const fw_grid_lines *along, const scratch *work, float *line) {
    size_t step = along->group;
    // A line that tiles is cut at its lowest site, which then stands at both ends: no site beyond
    // either can be lower between them.
    size_t origin = along->wrap ? lowest_site(line, step, along->length) : 0;
    size_t rest = along->length - origin;
    // The floor is so high that every site crosses it far to the left.
    work->stack[0] = (parabola){.site = -1, .square = 1e100, .rise = -INFINITY, .gap = 1};
    parabola *top = add_sites(work->stack, line + origin * step, step, rest, 0);
    top = add_sites(top, line, step, along->wrap ? origin + 1 : 0, (double)rest);
    if (top > work->stack) {
        mark_owners(work, (int)(top - work->stack), along->length);
        int owner = write_texels(work, 0, line + origin * step, step, rest, 0);
        write_texels(work, owner, line, step, origin, (int)rest);
    }
}

static void transform_share(void *user, size_t share) {
    job *todo = user;
    const fw_grid_lines *along = todo->along;
    fw_arena arena = {0};
    scratch work = {
        fw_arena_alloc(&arena, along->stride > 1 ? along->batch * along->length : 0, sizeof(float), NULL),
        fw_arena_alloc(&arena, along->length + 2, sizeof(parabola), NULL),
        fw_arena_alloc(&arena, along->length + 1, sizeof(int), NULL),
    };
    size_t first = share * todo->share_lines;
    size_t end = FW_MIN(first + todo->share_lines, along->count);
    if (!work.staging || !work.stack || !work.owners) {
        todo->out_of_memory = true;
        end = first;
    }
    for (; first < end; first += along->batch) {
        float *batch = fw_grid_lines_take(along, first, work.staging);
        for (size_t line = 0; line < FW_MIN(along->batch, end - first); line++) {
            size_t lane = line % along->group;
            transform_line(along, &work, batch + (line - lane) * along->length + lane);
        }
        fw_grid_lines_return(along, first, work.staging);
    }
    fw_arena_clear(&arena);
}

bool fw_lower_envelopes_on_threads(const fw_grid_lines *along, fw_error *error) {
    size_t batches = (along->count + along->batch - 1) / along->batch;
    size_t share_batches = (batches + MAX_SHARES - 1) / MAX_SHARES;
    job todo = {.along = along, .share_lines = share_batches * along->batch};
    fw_parallel_for((batches + share_batches - 1) / share_batches, transform_share, &todo);
    return !todo.out_of_memory ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "out of memory for the distance transform; free some, or use a smaller input");
}
