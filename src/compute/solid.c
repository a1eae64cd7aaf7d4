/** Decides which patches are inside out. Just in front of a face the winding number is 0, in the
 *  open or in a cavity, or more where the face is buried. In front of one that is inside out it is
 *  -1. So a shell that faces inward within a solid is left alone, and one in the open is not. */
#include "compute/solid.h"

#include "base/error.h"
#include "data/mesh_measure.h"

enum {
    SAMPLES = 24,
    LONE_PATCH_SAMPLES = 1024,
};

/** How far in front of a face it is sampled, in tree space: well clear of a float's rounding. */
#define LIFT 1e-5
/** In front of a lone flat sheet the number is -0.5, whichever way it faces. */
#define OPEN_PATCH_LIMIT (-0.6)
#define BURIED_WINDING 0.75

static size_t count_samples(const fw_patch *patch) {
    return FW_MIN(patch->end - patch->first, SAMPLES);
}

static size_t sampled_face(const fw_patch *patch, size_t sample) {
    return patch->first + sample * (patch->end - patch->first) / count_samples(patch);
}

static double winding_in_front(const fw_solid *solid, size_t face) {
    const fw_mesh *mesh = solid->patches.mesh;
    const uint32_t *corners = mesh->triangles[face];
    fw_vec lift = fw_vec_scale(fw_vec_unit(fw_mesh_area(mesh, corners)), LIFT * solid->tree->unit);
    fw_vec front = fw_vec_add(fw_mesh_centre(mesh, corners), lift);
    return fw_triangle_tree_winding(solid->tree, front.at);
}

/** With `outermost`, a patch within one that is inside out waits for that to be turned. */
static bool is_inside_out(const fw_solid *solid, const fw_patch *patch, bool outermost) {
    size_t samples = count_samples(patch);
    size_t negative = 0;
    double sum = 0;
    for (size_t i = 0; i < samples; i++) {
        double winding = winding_in_front(solid, sampled_face(patch, i));
        negative += winding < -0.5 && !(outermost && winding < -1.5);
        sum += winding;
    }
    if (!patch->closed) {
        return sum < OPEN_PATCH_LIMIT * (double)samples;
    }
    // A cavity lies wholly within its solid. Of two shells that only overlap, each faces outward.
    return patch->outward ? negative == samples : negative > 0;
}

/** Judges the patches by the tree as it stands, and then builds it anew if any was turned. */
static bool turn_patches(fw_solid *solid, bool only_mixed, fw_arena *tree_arena, fw_error *error) {
    fw_patches *patches = &solid->patches;
    bool changed = false;
    for (fw_patch *patch = patches->items; patch < patches->items + patches->count; patch++) {
        if ((patch->mixed || !only_mixed) && !patch->cancels &&
            is_inside_out(solid, patch, only_mixed)) {
            fw_patch_turn_over(patches->mesh, patch);
            solid->turned_patches += !patch->mixed;
            changed = true;
        }
    }
    if (changed) {
        fw_arena_clear(tree_arena);
        solid->tree = fw_triangle_tree_create(tree_arena, patches->mesh, error);
    }
    return solid->tree != NULL;
}

static void clear_arena(void *arena) {
    fw_arena_clear(arena);
}

bool fw_solid_create(const fw_mesh *mesh, fw_arena *arena, fw_solid *solid, fw_error *error) {
    *solid = (fw_solid){0};
    fw_arena *tree_arena =
        fw_arena_own(arena, fw_arena_alloc(arena, 1, sizeof(fw_arena), error), clear_arena, error);
    if (!tree_arena || !fw_patches_find(mesh, arena, &solid->patches, error)) {
        return false;
    }
    if (solid->patches.count == 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "none of its faces has any area; export it again, with more digits");
    }
    solid->tree = fw_triangle_tree_create(tree_arena, solid->patches.mesh, error);
    // A patch that was wound both ways says nothing about its cavities, so it is settled first.
    return solid->tree && turn_patches(solid, true, tree_arena, error) &&
           turn_patches(solid, false, tree_arena, error);
}

/** Whether any of the sampled faces is buried. */
static bool overlaps(const fw_solid *solid) {
    for (size_t i = 0; i < solid->patches.count; i++) {
        const fw_patch *patch = &solid->patches.items[i];
        for (size_t sample = 0; sample < count_samples(patch); sample++) {
            if (winding_in_front(solid, sampled_face(patch, sample)) > BURIED_WINDING) {
                return true;
            }
        }
    }
    return false;
}

bool fw_solid_may_overlap(const fw_solid *solid) {
    size_t faces = solid->patches.mesh->triangle_count;
    bool may = solid->patches.count > 1 || faces <= LONE_PATCH_SAMPLES;
    for (size_t i = 0; !may && i < LONE_PATCH_SAMPLES; i++) {
        may = winding_in_front(solid, i * faces / LONE_PATCH_SAMPLES) > BURIED_WINDING;
    }
    return may;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

void fw_solid_tell(const fw_solid *solid, const char *name, const fw_notes *notes) {
    const fw_patches *patches = &solid->patches;
    size_t mixed = 0;
    for (size_t i = 0; i < patches->count; i++) {
        mixed += patches->items[i].mixed;
    }
    if (mixed > 0) {
        fw_note(notes, "%s: faces are wound both ways in %zu part%s; their winding is repaired",
                name, mixed, plural(mixed));
    }
    if (solid->turned_patches == patches->count) {
        fw_note(notes, "%s: it is inside out; its winding is repaired", name);
    } else if (solid->turned_patches > 0) {
        fw_note(notes, "%s: it is inside out in %zu of its %zu parts; their winding is repaired",
                name, solid->turned_patches, patches->count);
    }
    if (patches->repeated_faces > 0) {
        fw_note(notes, "%s: it has %zu repeated face%s; each counts once", name,
                patches->repeated_faces, plural(patches->repeated_faces));
    }
    if (patches->empty_faces > 0) {
        fw_note(notes, "%s: it has %zu face%s with no area; such faces are left out", name,
                patches->empty_faces, plural(patches->empty_faces));
    }
    if (notes && notes->say && overlaps(solid)) {
        fw_note(notes, "%s: its parts overlap; the solid is their union", name);
    }
    if (patches->open_edges > 0) {
        fw_note(notes, "%s: it has %zu open edge%s; the inside is what its faces mostly surround",
                name, patches->open_edges, plural(patches->open_edges));
    }
}
