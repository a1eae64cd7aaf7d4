/** Each stride aims from the foot towards the spot, and is brought back to the surface by cutting
 *  planes: to the nearest point that is beyond the tangent planes met so far. */
#include "field/query_creases.h"

#include "base/vector.h"
#include "field/query_moves.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SEARCHES = 128,
    MAX_TRIES = 8,        /**< To bring one stride back. */
    MAX_IDLE_STRIDES = 4, /**< In a row, that come no nearer. */
    MAX_PLANES = 3,
};

/** Normals this alike are those of one face. */
#define SAME_FACE_COSINE 0.97
/** A stride that moves the foot by less than this share of its own length is at the bottom. */
#define LEVEL_SHARE 1e-3
#define ON_SURFACE_TOLERANCES 2

/** The points x, measured from the spot, with fw_dot(normal, x) >= height. */
typedef struct plane {
    double normal[3], height;
} plane;

typedef struct walker {
    fw_spot trial; /**< First, so that a list of spots is a list of walkers. */
    const fw_spot *spot;
    fw_spot *foot;
    plane planes[MAX_PLANES];
    int plane_count, tries, idle_strides;
    double stride, first_stride, best_gap;
    bool gained; /**< Since it last looked again. */
} walker;

/** Takes in the tangent plane that a searched point gives. */
static void add_plane(walker *w, const fw_spot *at) {
    double side = w->spot->value < 0 ? 1 : -1;
    plane added = {0};
    fw_spot_normal(at, added.normal);
    double slope = 0;
    for (int axis = 0; axis < 3; axis++) {
        slope += added.normal[axis] * at->gradient[axis];
        added.normal[axis] *= side;
        added.height += added.normal[axis] * (at->position[axis] - w->spot->position[axis]);
    }
    added.height -= slope > 0 ? side * at->value / slope : 0;
    int likest = 0;
    for (int i = 1; i < w->plane_count; i++) {
        bool liker = fw_dot(w->planes[i].normal, added.normal) >
                     fw_dot(w->planes[likest].normal, added.normal);
        likest = liker ? i : likest;
    }
    bool new_face = w->plane_count < MAX_PLANES &&
                    fw_dot(w->planes[likest].normal, added.normal) < SAME_FACE_COSINE;
    w->planes[new_face ? w->plane_count++ : likest] = added;
}

/** Moves `point` onto the planes of a mask. Returns false if one of them would have to pull it. */
static bool meet(const walker *w, int mask, double point[3]) {
    double rows[MAX_PLANES][MAX_PLANES + 1] = {{1}, {0, 1}, {0, 0, 1}};
    for (int i = 0; i < MAX_PLANES; i++) {
        for (int j = 0; j < MAX_PLANES && mask >> i & 1; j++) {
            rows[i][j] = mask >> j & 1 ? fw_dot(w->planes[i].normal, w->planes[j].normal) : 0;
            rows[i][MAX_PLANES] = w->planes[i].height - fw_dot(w->planes[i].normal, point);
        }
    }
    for (int pivot = 0; pivot < MAX_PLANES; pivot++) {
        if (rows[pivot][pivot] < 1e-6) {
            return false;
        }
        for (int i = 0; i < MAX_PLANES; i++) {
            double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (int j = 0; j <= MAX_PLANES; j++) {
                rows[i][j] -= factor * rows[pivot][j];
            }
        }
    }
    bool pushed = true;
    for (int i = 0; i < MAX_PLANES; i++) {
        double push = rows[i][MAX_PLANES] / rows[i][i];
        pushed = pushed && push >= 0;
        for (int axis = 0; axis < 3; axis++) {
            point[axis] += push * w->planes[i].normal[axis];
        }
    }
    return pushed;
}

/** Puts the trial at the point beyond every plane that is nearest to the stride's end. */
static bool place_trial(walker *w) {
    double left = fmax(1 - w->stride / fw_spot_separation(w->foot, w->spot), 0);
    for (int mask = 0; mask < 1 << w->plane_count; mask++) {
        double point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = left * (w->foot->position[axis] - w->spot->position[axis]);
        }
        bool beyond = meet(w, mask, point);
        for (int i = 0; i < w->plane_count; i++) {
            beyond = beyond &&
                     (mask >> i & 1 || fw_dot(w->planes[i].normal, point) >= w->planes[i].height);
        }
        for (int axis = 0; axis < 3 && beyond; axis++) {
            w->trial.position[axis] = w->spot->position[axis] + point[axis];
        }
        if (beyond) {
            return true;
        }
    }
    return false;
}

/** The planes of a stride that went well let the next one run along the crease. Returns whether
 *  there is a stride worth taking. */
static bool start_stride(const fw_probe *probe, walker *w, bool keep_planes) {
    double least = 4 * ON_SURFACE_TOLERANCES * fw_probe_tolerance(probe, w->foot->position);
    w->tries = 0;
    w->stride = fmin(w->stride, w->best_gap);
    if (!keep_planes) {
        w->planes[0] = w->planes[1] = w->planes[2] = (plane){0};
        w->plane_count = 0;
    }
    add_plane(w, w->foot);
    return w->stride > least && place_trial(w) &&
           fw_spot_separation(&w->trial, w->foot) > LEVEL_SHARE * w->stride;
}

/** Takes in a searched trial. Returns whether there is another. */
static bool go_on(const fw_probe *probe, walker *w) {
    double gap = fw_spot_separation(&w->trial, w->spot);
    double noise = 2 * ON_SURFACE_TOLERANCES * fw_probe_tolerance(probe, w->trial.position);
    if (!fw_probe_is_on_surface(probe, &w->trial, ON_SURFACE_TOLERANCES)) {
        add_plane(w, &w->trial);
        if (++w->tries < MAX_TRIES && place_trial(w)) {
            return true;
        }
    } else if (gap < w->best_gap + noise) {
        bool gains = gap < w->best_gap - noise;
        w->idle_strides = gains ? 0 : w->idle_strides + 1;
        w->gained = w->gained || gains;
        w->best_gap = fmin(w->best_gap, gap);
        *w->foot = w->trial;
        w->stride *= 4;
        if (w->idle_strides < MAX_IDLE_STRIDES && start_stride(probe, w, true)) {
            return true;
        }
        // A plane from further back may bar the way, so look again from here.
        bool again = w->gained;
        w->gained = false;
        w->idle_strides = 0;
        w->stride = w->first_stride / 16;
        return again && start_stride(probe, w, false);
    }
    w->stride /= 4;
    return start_stride(probe, w, false);
}

bool fw_creases_descend(fw_probe *probe, const fw_spot *spots, fw_spot *feet, size_t count,
                        double stride, fw_error *error) {
    walker *walkers = fw_alloc(count, sizeof *walkers, error);
    fw_spots walking = {walkers ? fw_alloc(count, sizeof(fw_spot *), error) : NULL, 0};
    bool going = walking.items != NULL;
    for (size_t i = 0; going && i < count; i++) {
        walkers[i] = (walker){.trial = feet[i],
                              .spot = &spots[i],
                              .foot = &feet[i],
                              .stride = stride,
                              .first_stride = stride,
                              .best_gap = fw_spot_separation(&feet[i], &spots[i])};
        if (feet[i].hit && start_stride(probe, &walkers[i], false)) {
            walking.items[walking.count++] = &walkers[i].trial;
        }
    }
    for (int search = 0; going && walking.count > 0 && search < MAX_SEARCHES; search++) {
        going = fw_probe_search(probe, walking, error);
        size_t kept = 0;
        for (size_t i = 0; going && i < walking.count; i++) {
            if (go_on(probe, (walker *)walking.items[i])) {
                walking.items[kept++] = walking.items[i];
            }
        }
        walking.count = kept;
    }
    free(walking.items);
    free(walkers);
    return going;
}
