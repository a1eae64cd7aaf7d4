#include "field/nodes/curl.h"

/** How far the cage stands off, in feature sizes, so that a face which touches it keeps its colour.
 */
#define CAGE_GAP 1e-3

double fw_curl_length(const fw_field *field, fw_value *length, fw_vec direction) {
    if (length->type == FW_TYPE_NONE) {
        double own = fw_field_extent(field, direction.at) +
                     fw_field_extent(field, fw_vec_scale(direction, -1).at);
        *length = (fw_value){FW_TYPE_NUMBER,
                             .number = own > FW_MIN_LENGTH ? own : fw_field_feature_size(field)};
    }
    return length->number;
}

static void add_point(fw_box *box, double centre_y, double radius, double angle) {
    const double point[2] = {radius * cos(angle), centre_y + radius * sin(angle)};
    for (int axis = 0; axis < 2; axis++) {
        box->min[axis] = fmin(box->min[axis], point[axis]);
        box->max[axis] = fmax(box->max[axis], point[axis]);
    }
}

void fw_box_add_arc(fw_box *box, double centre_y, double radius, double from, double to) {
    double first_quarter = ceil(fmin(from, to) / M_PI_2);
    for (int i = 0; i < 4 && (first_quarter + i) * M_PI_2 < fmax(from, to); i++) {
        add_point(box, centre_y, radius, (first_quarter + i) * M_PI_2);
    }
    add_point(box, centre_y, radius, from);
    add_point(box, centre_y, radius, to);
}

/** fw_curl_make() fills the cage in. */
static bool prepare_cage(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    (void)error;
    fw_field_fit(field, fw_hull_of_box(fw_box_everywhere()));
    return true;
}

static const fw_param no_params[] = {{0}};

static const fw_node cage_node = {
    .info = {"cage", .params = no_params},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/cage.glsl",
    .vectors = 2,
    .prepare = prepare_cage,
};

static void fit_cage(fw_field *cage, const fw_field *warped, fw_field *whole) {
    fw_hull hull = fw_hull_of_box(warped->hull.box);
    hull.growth = warped->hull.growth;
    hull.sink = CAGE_GAP * fw_field_feature_size(warped) / hull.growth;
    fw_vec centre = fw_vec_of(warped->call.centre);
    for (int axis = 0; axis < 3; axis++) {
        cage->call.centre[axis] = centre.at[axis];
    }
    fw_field_set_vector(cage, 0, fw_vec_sub(fw_vec_of(hull.box.min), centre), 1 / hull.growth);
    fw_field_set_vector(cage, 1, fw_vec_sub(fw_vec_of(hull.box.max), centre), hull.sink);
    fw_field_fit(cage, hull);
    whole->hull = hull;
    whole->flat = warped->flat;
}

fw_field *fw_curl_make(const fw_field *recipe, const fw_node *warp, const fw_notes *notes,
                       fw_error *error) {
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    for (size_t i = 0; warp->info.params[i].name; i++) {
        args[i] = (fw_arg){warp->info.params[i].name, recipe->values[i]};
    }
    fw_field *parts[2] = {fw_field_make(warp, recipe->children, 1, args, notes, error)};
    parts[1] = parts[0] ? fw_field_make(&cage_node, NULL, 0, NULL, notes, error) : NULL;
    fw_field *whole =
        parts[1] ? fw_field_combine("intersection", parts, 2, NULL, notes, error) : NULL;
    if (whole) {
        fit_cage(parts[1], parts[0], whole);
        parts[0]->hull = fw_hull_of_box(fw_box_everywhere());
    }
    fw_field_destroy(parts[0]);
    fw_field_destroy(parts[1]);
    return whole;
}
