/** Actions, which run when an event fires, and handlers, which see each piece of a path. */
#include "particles/parts/kinds.h"

static const fw_param no_params[] = {{0}};

static const fw_part_kind kill = {
    {"kill", "The particle dies.", no_params, "action", 0, 0},
    FW_PART_ACTION,
    .shader = "particles/parts/kill.glsl",
};

static const fw_param bounce_params[] = {
    FW_PART_NUMBER("restitution", 0.5, 0, 10, "The share of its speed into it that it keeps."),
    FW_PART_NUMBER("friction", 0, 0, 100, "Coulomb's coefficient, in a bounce and in a slide."),
    {0},
};

static const fw_part_kind bounce = {
    {"bounce", "The particle bounces off the field that it has hit.", bounce_params, "action", 0,
     0},
    FW_PART_ACTION,
    .shader = "particles/parts/bounce.glsl",
};

static const fw_part_kind stick = {
    {"stick", "The particle stops for good, and rides on any field that it has hit.", no_params,
     "action", 0, 0},
    FW_PART_ACTION,
    .shader = "particles/parts/stick.glsl",
};

static const fw_param assign_params[] = {
    {"values", FW_TYPE_RECORD, .required = true,
     .help = "Attributes by name, which may stand in the call itself. Each is a number, a vector, "
             "a colour, or GLSL such as \"0.5 * p.radius\"."},
    {0},
};

static bool prepare_assign(fw_part *part, fw_error *error) {
    return fw_part_assign(part, part->values[0].record, NULL, error);
}

static const fw_part_kind assign = {
    {"assign", "Sets attributes of the particle.", assign_params, "action", 0, 0},
    FW_PART_ACTION,
    "particles/parts/assign.glsl",
    .prepare = prepare_assign,
    .any_name = true,
    .alters = true,
};

static const fw_part_kind update = {
    {"update", "Sets attributes all along the way. `seconds` is the time since it last did.",
     assign_params, "handler", 0, 0},
    FW_PART_HANDLER,
    "particles/parts/update.glsl",
    .prepare = prepare_assign,
    .any_name = true,
    .alters = true,
};

static const fw_param become_params[] = {
    {"type", FW_TYPE_TEXT, .required = true, .help = "The name of its new type."},
    {"keep",
     FW_TYPE_BOOLEAN,
     {FW_TYPE_BOOLEAN, .number = 0},
     .help = "It keeps its radius, colour and mass."},
    {0},
};

static const fw_part_kind become = {
    {"become", "The particle changes type. It keeps its id, motion and attributes, at age 0.",
     become_params, "action", 0, 0},
    FW_PART_ACTION,
    "particles/parts/become.glsl",
    .birth_shader = "particles/parts/become_birth.glsl",
    .takes_over = true,
};

#define OFFSPRING_PARAMS                                                                           \
    FW_LAUNCH_PARAMS(180, "Default: the normal of a hit, or else the way that the parent goes."),  \
        {"inherit_colour",                                                                         \
         FW_TYPE_BOOLEAN,                                                                          \
         {FW_TYPE_BOOLEAN, .number = 0},                                                           \
         .help = "They take their parent's colour."},                                              \
    {                                                                                              \
        "set", FW_TYPE_RECORD, .help = "Attributes, as `assign` takes them. GLSL sees `parent`."   \
    }

static bool prepare_offspring(fw_part *part, fw_error *error) {
    const fw_arg *set = fw_part_param(part, "set").record;
    return !set || fw_part_assign(part, set, "HAS_PARENT", error);
}

static const fw_param spawn_params[] = {
    {"type", FW_TYPE_TEXT, .help = "The name of their type. Default: the parent's."},
    {"count", FW_TYPE_INTEGER, {FW_TYPE_INTEGER, .number = 1}, .max = 2e9, .help = "How many."},
    FW_PART_NUMBER("chance", 1, 0, 1, "The share of events at which it happens."),
    FW_PART_NUMBER("impact", 0, 0, FW_PART_VAST, "Only at a hit of at least this speed."),
    OFFSPRING_PARAMS,
    {0},
};

static const fw_part_kind spawn = {
    {"spawn", "New particles are born where this one is.", spawn_params, "action", 0, 0},
    FW_PART_ACTION,
    "particles/parts/spawn.glsl",
    .prepare = prepare_offspring,
    .birth_shader = "particles/parts/offspring.glsl",
};

static const fw_param trail_params[] = {
    {"type", FW_TYPE_TEXT, .required = true, .help = "The name of the type that it leaves."},
    FW_PART_NUMBER("spacing", 0.1, 1e-9, FW_PART_VAST, "Metres along the path between them."),
    OFFSPRING_PARAMS,
    {0},
};

static const fw_part_kind trail = {
    {"trail", "Each particle leaves others behind it, evenly along its path.", trail_params,
     "handler", 0, 0},
    FW_PART_HANDLER,
    "particles/parts/trail.glsl",
    .prepare = prepare_offspring,
    .keeps_own = true,
    .birth_shader = "particles/parts/offspring.glsl",
};

const fw_part_kind *const fw_action_kinds[] = {&kill,  &bounce, &stick,  &assign, &become,
                                               &spawn, &trail,  &update, NULL};
