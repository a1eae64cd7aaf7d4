/** What compute/lower_envelope.comp does, arranged for a CPU. A stack costs a mispredicted branch
 * at most texels of a rough image, so most hidden parabolas are first sifted out with no branch. */
#include "compute/lower_envelope.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    /** Each share of the batches has scratch memory of its own. */
    MAX_SHARES = 64,
    /** Sifting goes on while it removes one parabola in so many, which keeps its cost linear. */
    WORTH_SIFTING = 3,
};

#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

/** A line's parabolas, from left to right. */
typedef struct envelope {
    float *squares;
    int *sites;
    int *starts; /**< The first texel at which each is no higher than the one before it. */
    size_t count;
    int *owners; /**< For each texel, the parabola that starts there, or zero. */
    int length;
} envelope;

typedef struct job {
    const fw_grid_lines *along;
    size_t share_lines;
    atomic_bool out_of_memory;
} job;

static void add_sites(envelope *line, const float *texels, size_t step, size_t texel_count,
                      int site) {
    size_t count = line->count;
    for (size_t i = 0; i < texel_count; i++) {
        float square = texels[i * step];
        line->squares[count] = square;
        line->sites[count] = site++;
        count += square < INFINITY;
    }
    line->count = count;
}

/** Where parabola `later` starts, after `earlier`, from 0 to the line's length. It is found
 * relative to the site, since float32 would lose the square of a position beyond 4096. */
static inline int crossing(const envelope *line, size_t earlier, size_t later) {
    float gap = (float)(line->sites[later] - line->sites[earlier]);
    float ahead = 0.5F * ((line->squares[later] - line->squares[earlier]) / gap - gap);
    ahead = FW_MAX(ahead, -(float)line->length);
    ahead = FW_MIN(ahead, (float)line->length);
    int whole = (int)ahead;
    int start = line->sites[later] + whole + ((float)whole < ahead);
    start = FW_MAX(start, 0);
    return FW_MIN(start, line->length);
}

/** Returns how many parabolas their two neighbours hide. */
WIDEST_VECTORS static size_t find_starts(envelope line) {
    line.starts[0] = 0;
    for (size_t i = 1; i < line.count; i++) {
        line.starts[i] = crossing(&line, i - 1, i);
    }
    line.starts[line.count] = line.length;
    int hidden = 0;
    for (size_t i = 0; i < line.count; i++) {
        hidden += line.starts[i] >= line.starts[i + 1];
    }
    return (size_t)hidden;
}

static size_t sift(envelope line) {
    size_t kept = 0;
    for (size_t i = 0; i < line.count; i++) {
        line.squares[kept] = line.squares[i];
        line.sites[kept] = line.sites[i];
        kept += line.starts[i] < line.starts[i + 1];
    }
    return kept;
}

/** Removes all that is hidden, with a stack that grows over the parabolas it has taken. */
static size_t finish(envelope line) {
    size_t top = 0;
    for (size_t i = 1; i < line.count; i++) {
        int start = line.starts[i];
        while (top > 0 && start <= line.starts[top]) {
            start = crossing(&line, --top, i);
        }
        top++;
        line.squares[top] = line.squares[i];
        line.sites[top] = line.sites[i];
        line.starts[top] = start;
    }
    return top + 1;
}

static void build(envelope *line) {
    size_t hidden = find_starts(*line);
    while (hidden * WORTH_SIFTING >= line->count) {
        line->count = sift(*line);
        hidden = find_starts(*line);
    }
    if (hidden > 0) {
        line->count = finish(*line);
    }
    memset(line->owners, 0, (size_t)line->length * sizeof *line->owners);
    for (size_t i = 1; i < line->count; i++) {
        line->owners[line->starts[i]] = (int)i;
    }
}

/** Writes `count` texels from `x` on. Returns the owner of the last, given that of the one before.
 */
static int write_texels(envelope line, int owner, float *texels, size_t step, size_t count, int x) {
    for (size_t i = 0; i < count; i++, x++) {
        owner = FW_MAX(owner, line.owners[x]);
        float offset = (float)(x - line.sites[owner]);
        texels[i * step] = line.squares[owner] + offset * offset;
    }
    return owner;
}

static size_t lowest_site(const float *texels, size_t step, size_t length) {
    size_t lowest = 0;
    float least = texels[0];
    for (size_t i = 1; i < length; i++) {
        lowest = texels[i * step] < least ? i : lowest;
        least = FW_MIN(texels[i * step], least);
    }
    return lowest;
}

static void transform_line(const fw_grid_lines *along, envelope line, float *texels) {
    size_t step = along->group;
    // A line that tiles is cut at its lowest site, which then stands at both ends: no site beyond
    // either can be lower between them.
    size_t origin = along->wrap ? lowest_site(texels, step, along->length) : 0;
    size_t rest = along->length - origin;
    add_sites(&line, texels + origin * step, step, rest, 0);
    add_sites(&line, texels, step, along->wrap ? origin + 1 : 0, (int)rest);
    if (line.count > 0) {
        build(&line);
        int owner = write_texels(line, 0, texels + origin * step, step, rest, 0);
        write_texels(line, owner, texels, step, origin, (int)rest);
    }
}

static void transform_share(void *user, size_t share) {
    job *todo = user;
    const fw_grid_lines *along = todo->along;
    fw_arena arena = {0};
    size_t room = along->length + 2;
    size_t staged = along->stride > 1 ? along->batch * along->length : 0;
    float *floats = fw_arena_alloc(&arena, room + staged, sizeof(float), NULL);
    int *ints = fw_arena_alloc(&arena, 3 * room, sizeof(int), NULL);
    if (!floats || !ints) {
        todo->out_of_memory = true;
        fw_arena_clear(&arena);
        return;
    }
    envelope work = {.squares = floats,
                     .sites = ints,
                     .starts = ints + room,
                     .owners = ints + 2 * room,
                     .length = (int)along->length};
    float *staging = floats + room;
    size_t first = share * todo->share_lines;
    size_t end = FW_MIN(first + todo->share_lines, along->count);
    for (; first < end; first += along->batch) {
        float *batch = fw_grid_lines_take(along, first, staging);
        for (size_t line = 0; line < FW_MIN(along->batch, end - first); line++) {
            size_t lane = line % along->group;
            transform_line(along, work, batch + (line - lane) * along->length + lane);
        }
        fw_grid_lines_return(along, first, staging);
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
