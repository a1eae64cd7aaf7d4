/** What compute/lower_envelope.comp does, arranged for a CPU's vectors. Owners never go back along
 *  a line, so halving finds those of the first texels of the blocks. Each block then tries every
 *  site between its owner and the next. That is more arithmetic than a stack of parabolas, but
 *  with few branches to mispredict. */
#include "compute/lower_envelope.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/wide.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    /** Each share of the batches has scratch memory of its own. */
    MAX_SHARES = 64,
    LANES = 8,
    BLOCK = 32,
};

typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));

typedef struct line {
    float *sites; /**< Their squares, then infinities, to a block past the last block. */
    float *lowest;
    const float *parabola; /**< At each offset, of either sign, its square. */
    int *owners;           /**< Of the first texel of each block, and of the one after them all. */
    int length, blocks;
} line;

typedef struct job {
    const fw_grid_lines *along;
    const float *parabola;
    size_t share_lines;
    atomic_bool out_of_memory;
} job;

/** Squares are not negative, so their bits are in the same order as they are. */
__attribute__((always_inline)) static inline void lower(ints *least, const ints *bits) {
    *least ^= (*least ^ *bits) & (*bits < *least);
}

__attribute__((always_inline)) static inline void spread_least(ints *bits) {
    ints other = __builtin_shufflevector(*bits, *bits, 4, 5, 6, 7, 0, 1, 2, 3);
    lower(bits, &other);
    other = __builtin_shufflevector(*bits, *bits, 2, 3, 0, 1, 6, 7, 4, 5);
    lower(bits, &other);
    other = __builtin_shufflevector(*bits, *bits, 1, 0, 3, 2, 5, 4, 7, 6);
    lower(bits, &other);
}

/** The site from `first` to `last` that is lowest at `x`. */
__attribute__((always_inline)) static inline int owner_of(const line *work, int x, int first,
                                                          int last) {
    ints least = (ints){0} + INT32_MAX;
    ints sites = (ints){0, 1, 2, 3, 4, 5, 6, 7} + first;
    ints owners = sites;
    for (int site = first; site <= last; site += LANES, sites += LANES) {
        ints bits = (ints)(*(const floats *)(work->sites + site) +
                           *(const floats *)(work->parabola + site - x));
        owners ^= (owners ^ sites) & (bits < least);
        lower(&least, &bits);
    }
    ints overall = least;
    spread_least(&overall);
    owners |= (least != overall) & INT32_MAX;
    spread_least(&owners);
    // A site past the last can only have won by a rounding.
    return FW_MIN(owners[0], last);
}

FW_WIDE static void find_owners(const line *work) {
    int *owners = work->owners;
    int blocks = work->blocks;
    owners[0] = owner_of(work, 0, 0, work->length - 1);
    owners[blocks] = owner_of(work, work->length - 1, owners[0], work->length - 1);
    int step = 1;
    while (2 * step < blocks) {
        step *= 2;
    }
    for (; step > 0; step /= 2) {
        for (int block = step; block < blocks; block += 2 * step) {
            owners[block] = owner_of(work, block * BLOCK, owners[block - step],
                                     owners[FW_MIN(block + step, blocks)]);
        }
    }
}

FW_WIDE static void fill_blocks(const line *work) {
    for (int block = 0; block < work->blocks; block++) {
        int x = block * BLOCK;
        float least[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            least[i] = INFINITY;
        }
        for (int site = work->owners[block]; site <= work->owners[block + 1]; site++) {
            const float *rises = work->parabola + x - site;
            // Unrolled first, the loop would be vectorised across the sites instead, or not at all.
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i++) {
                float square = work->sites[site] + rises[i];
                least[i] = least[i] < square ? least[i] : square;
            }
        }
        memcpy(work->lowest + x, least, sizeof least);
    }
}

static void fill_short_line(const line *work) {
    for (int x = 0; x < work->length; x++) {
        float least = INFINITY;
        for (int site = 0; site < work->length; site++) {
            least = FW_MIN(work->sites[site] + work->parabola[x - site], least);
        }
        work->lowest[x] = least;
    }
}

static size_t lowest_site(const float *texels, size_t length) {
    size_t lowest = 0;
    float least = texels[0];
    for (size_t i = 1; i < length; i++) {
        lowest = texels[i] < least ? i : lowest;
        least = FW_MIN(texels[i], least);
    }
    return lowest;
}

static void transform_line(const fw_grid_lines *along, const line *work, float *texels) {
    // A line that tiles is cut at its lowest site, which then stands at both ends: no site beyond
    // either can be lower between them.
    size_t origin = along->wrap ? lowest_site(texels, along->length) : 0;
    size_t rest = along->length - origin;
    memcpy(work->sites, texels + origin, rest * sizeof(float));
    memcpy(work->sites + rest, texels, (origin + along->wrap) * sizeof(float));
    if (work->length <= LANES) {
        fill_short_line(work);
    } else {
        find_owners(work);
        fill_blocks(work);
    }
    memcpy(texels + origin, work->lowest, rest * sizeof(float));
    memcpy(texels, work->lowest + rest, origin * sizeof(float));
}

static size_t padded_length(const fw_grid_lines *along) {
    return (along->length / BLOCK + 2) * BLOCK;
}

static void transform_share(void *user, size_t share) {
    job *todo = user;
    const fw_grid_lines *along = todo->along;
    fw_arena arena = {0};
    size_t room = padded_length(along);
    size_t staged = along->stride > 1 ? along->batch * along->length : 0;
    int length = (int)along->length + along->wrap;
    line work = {.sites = fw_arena_alloc(&arena, 2 * room + staged, sizeof(float), NULL),
                 .parabola = todo->parabola,
                 .owners = fw_arena_alloc(&arena, room / BLOCK, sizeof(int), NULL),
                 .length = length,
                 .blocks = (length + BLOCK - 1) / BLOCK};
    if (!work.sites || !work.owners) {
        todo->out_of_memory = true;
        fw_arena_clear(&arena);
        return;
    }
    for (size_t i = along->length; i < room; i++) {
        work.sites[i] = INFINITY;
    }
    work.lowest = work.sites + room;
    float *staging = work.lowest + room;
    size_t first = share * todo->share_lines;
    size_t end = FW_MIN(first + todo->share_lines, along->count);
    for (; first < end; first += along->batch) {
        float *batch = fw_grid_lines_take(along, first, staging);
        for (size_t i = 0; i < FW_MIN(along->batch, end - first); i++) {
            transform_line(along, &work, batch + i * along->length);
        }
        fw_grid_lines_return(along, first, staging);
    }
    fw_arena_clear(&arena);
}

bool fw_lower_envelopes_on_threads(const fw_grid_lines *along, fw_error *error) {
    size_t room = padded_length(along);
    float *parabola = fw_alloc(2 * room, sizeof(float), error);
    if (!parabola) {
        return false;
    }
    for (size_t i = 0; i < room; i++) {
        parabola[room + i] = parabola[room - i] = (float)i * (float)i;
    }
    size_t batches = (along->count + along->batch - 1) / along->batch;
    size_t share_batches = (batches + MAX_SHARES - 1) / MAX_SHARES;
    job todo = {along, parabola + room, .share_lines = share_batches * along->batch};
    fw_parallel_for((batches + share_batches - 1) / share_batches, transform_share, &todo);
    free(parabola);
    return !todo.out_of_memory ||
           fw_fail(error, FW_ERROR_SYSTEM,
                   "out of memory for the distance transform; free some, or use a smaller input");
}
