/** What the interface knows of the input: a copy, since the input itself is the worker's. */
#ifndef FW_APP_VIEW_CATALOGUE_H
#define FW_APP_VIEW_CATALOGUE_H

#include "app/view/settings.h"
#include "fieldwork/input.h"

typedef struct listed_param {
    fw_param param;
    fw_value value;   /**< The one in use. */
    bool of_look;     /**< It is one of fw_look_params(). */
    bool of_material; /**< It is one of the `material` node's, as a plain file has them. */
} listed_param;

typedef struct catalogue {
    unsigned opening;  /**< That of the wish. */
    unsigned readings; /**< How often files have been read anew. A slider does not count. */
    char description[160];
    bool has_field, is_toy, moves;
    bool is_sphere_file;
    bool orthographic; /**< Its own camera is. */
    bool is_glass;     /**< Its look is the quick one, of refraction and shadow accumulation. */
    bool has_feedback, reads_keyboard; /**< Of a toy. */
    unsigned toy_passes;               /**< A bit for each fw_toy_pass that it has. */
    fw_box subject;                    /**< Of the field. */
    settings skipped; /**< Those of the wish that the input, as it now is, has no place for. */
    struct catalogue_text *texts;
    size_t count;
    listed_param params[];
} catalogue;

/** Leaves `opening`, `readings` and `skipped` for the caller to fill. */
catalogue *catalogue_create(const fw_input *input, const fw_look *look, fw_error *error);
void catalogue_destroy(catalogue *listed);

#endif
