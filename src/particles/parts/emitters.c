/** Emitters at a point, and on or in a field. */
#include "base/error.h"
#include "base/vector.h"
#include "field/hull.h"
#include "fieldwork/space.h"
#include "particles/moving_field.h"
#include "particles/parts/kinds.h"

#include <stdlib.h>
#include <xxhash.h>

/** For a flow, which goes round them again and again. A shape that changes has fewer, since they
 *  are found anew at each step. */
#define FLOW_SITES 65536
#define LEAST_SITES 16

bool fw_emitter_prepare(fw_part *part, fw_error *error) {
    fw_value stop = fw_part_param(part, "stop");
    if (!fw_part_param(part, "rate").type && !fw_part_param(part, "count").type &&
        !fw_part_param(part, "points").type) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "it emits nothing; give a rate, or a count for a burst");
    }
    if (stop.type && stop.number <= fw_part_param(part, "start").number) {
        return fw_fail(error, FW_ERROR_USAGE, "stop is not after start; give a later one");
    }
    const fw_arg *set = fw_part_param(part, "set").record;
    return !set || fw_part_assign(part, set, NULL, error);
}

static const fw_param point_params[] = {
    FW_EMITTER_PARAMS("Default: up."),
    FW_SET_PARAM,
    {0},
};

static const fw_part_kind point = {
    {"emit_point", "Particles from a point.", point_params, "emitter", 0, 0},
    FW_PART_EMITTER,
    "particles/parts/emit_point.glsl",
    .prepare = fw_emitter_prepare,
};

static const fw_param site_params[] = {
    FW_EMITTER_PARAMS("Default: the surface's normal, or up in a volume."),
    FW_PART_NUMBER("lift", 0, -FW_PART_VAST, FW_PART_VAST,
                   "Metres along the normal to where each is born."),
    FW_PART_OPTIONAL("spacing", 1e-9, "The least distance between sites. Default: at random."),
    FW_SET_PARAM,
    {0},
};

static const fw_part_kind volume;

static bool prepare_sites(fw_part *part, fw_error *error) {
    fw_box box = fw_field_bounds(part->field);
    if (!fw_box_is_finite(&box)) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "its field has no end; extrude it, or intersect it with a box");
    }
    return fw_emitter_prepare(part, error);
}

static size_t count_sites(const fw_use *use) {
    const fw_part *part = use->part;
    double count = fw_part_param(part, "count").number;
    double rate = fw_part_param(part, "rate").number;
    bool changes = fw_moving_field_changes(use);
    if (rate > 0 || fw_part_param(part, "every").type) {
        count = changes ? count + 2 * rate * use->step->seconds : fmax(count, FLOW_SITES);
        count = fmax(count, LEAST_SITES);
    }
    return (size_t)fmin(fmax(count, 1), (double)FW_MAX_PARTICLES);
}

static fw_buffer *upload_sites(fw_gpu *gpu, const fw_table *table, const fw_field *shape,
                               fw_arena *arena, fw_error *error) {
    static const char *const names[2][3] = {{"x", "y", "z"}, {"nx", "ny", "nz"}};
    fw_box box = fw_field_subject(shape);
    size_t count = fw_table_rows(table);
    float(*sites)[2][4] = fw_alloc(count, sizeof *sites, error);
    bool read = sites != NULL;
    for (int part = 0; read && part < 6; part++) {
        int axis = part % 3;
        double pivot = part < 3 ? (box.min[axis] + box.max[axis]) / 2 : 0;
        const double *values =
            fw_table_numbers(table, fw_table_find(table, names[part / 3][axis]), error);
        for (size_t i = 0; values && i < count; i++) {
            sites[i][part / 3][axis] = (float)(values[i] - pivot);
        }
        read = values != NULL;
    }
    fw_buffer *buffer =
        read ? fw_buffer_create(gpu, arena, count * sizeof *sites, sites, error) : NULL;
    free(sites);
    return buffer;
}

static bool bind_sites(fw_use *use, fw_error *error) {
    fw_step *step = use->step;
    fw_field *shape = fw_moving_field_shape(use);
    double spacing = fw_part_param(use->part, "spacing").number;
    bool flows = fw_part_param(use->part, "rate").type != FW_TYPE_NONE;
    fw_scatter_params params = {
        .count = spacing > 0 && flows ? 0 : count_sites(use),
        .spacing = spacing,
        .volume = use->part->kind == &volume,
        .seed = ((uint64_t)step->params->seed * FW_MAX_TYPES +
                 (uint64_t)(use->type - step->plan.types)) *
                    FW_MAX_TYPE_PARTS +
                (uint64_t)use->index,
    };
    if (fw_moving_field_changes(use)) {
        params.seed ^= step->state->next_id << 32;
    }
    const double wanted[] = {(double)params.count, spacing, params.volume};
    uint64_t tag = XXH3_64bits_withSeed(wanted, sizeof wanted, params.seed);
    fw_kept *kept = fw_step_keep_for_field(step, shape, tag, error);
    if (kept && !kept->data) {
        fw_table *table = fw_scatter(step->gpu, shape, &params, error);
        if (table && fw_table_rows(table) == 0) {
            fw_error_set(error, FW_ERROR_INPUT, "its field has no room for a site; enlarge it");
        } else if (table) {
            kept->data = upload_sites(step->gpu, table, shape, &kept->arena, error);
        }
        fw_table_destroy(table);
    }
    if (!kept || !kept->data) {
        fw_error_prefix(error, "%s: ", use->part->label);
        return false;
    }
    size_t count = fw_buffer_size(kept->data) / (2 * (size_t)FW_PARTICLE_TEXEL);
    const fw_binding bindings[] = {
        {"sites", .buffer = kept->data, .texel = FW_TEXEL_RGBA32F},
        {"site_count", .value = {(double)count}},
        {0},
    };
    return fw_use_bind(use, bindings, error);
}

static const fw_part_kind surface = {
    {"emit_surface", "Particles from the surface of a field, such as a mesh, evenly by area.",
     site_params, "emitter", 1, 1},
    FW_PART_EMITTER,
    "particles/parts/emit_sites.glsl",
    .prepare = prepare_sites,
    .bind = bind_sites,
};

static const fw_part_kind volume = {
    {"emit_volume", "Particles from the inside of a field, evenly by volume.", site_params,
     "emitter", 1, 1},
    FW_PART_EMITTER,
    "particles/parts/emit_sites.glsl",
    .prepare = prepare_sites,
    .bind = bind_sites,
};

const fw_part_kind *const fw_emitter_kinds[] = {&point, &surface, &volume, &fw_emit_table_kind,
                                                NULL};
