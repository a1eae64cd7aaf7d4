/** The reference as definitions for the Lua language server: assets/luals/fieldwork.lua. */
#include "script/reference.h"

#include "base/memory.h"
#include "fieldwork/noise.h"
#include "fieldwork/terrain.h"

#include <string.h>

static const char classes[] =
    "---@meta fieldwork\n"
    "-- Definitions for the Lua language server, which tools/reference writes from the registry.\n"
    "\n"
    "---@alias Vector vec|number[]|number\n"
    "---@alias Colour vec|number[]|string\n"
    "---@alias Item Field|Item[]|number|string|vec|false\n"
    "\n"
    "---@class Field\n"
    "---@operator add(Field): Field\n"
    "---@operator sub(Field): Field\n"
    "---@operator mul(Field): Field\n"
    "local Field = {}\n"
    "\n"
    "---@class Points\n"
    "---@operator len: integer\n"
    "local Points = {}\n"
    "\n"
    "---@alias Operand Column|vec|number|boolean|string|table\n"
    "\n"
    "---@class Column\n"
    "---@field x Column\n"
    "---@field y Column\n"
    "---@field z Column\n"
    "---@field w Column\n"
    "---@operator add(Operand): Column\n"
    "---@operator sub(Operand): Column\n"
    "---@operator mul(Operand): Column\n"
    "---@operator div(Operand): Column\n"
    "---@operator idiv(Operand): Column\n"
    "---@operator mod(Operand): Column\n"
    "---@operator pow(Operand): Column\n"
    "---@operator band(Operand): Column\n"
    "---@operator bor(Operand): Column\n"
    "---@operator bxor(Operand): Column\n"
    "---@operator concat(Operand): Column\n"
    "---@operator bnot: Column\n"
    "---@operator unm: Column\n"
    "---@operator len: integer\n"
    "local Column = {}\n"
    "\n"
    "---@class Spline\n"
    "---@field length fun(self: Spline): number\n"
    "---@field at fun(self: Spline, distance: number): vec, vec, vec, vec\n"
    "---@field tube fun(self: Spline, radius: number): Field\n"
    "\n"
    "---@class vec\n"
    "---@field x number\n"
    "---@field y number\n"
    "---@field z number\n"
    "---@operator add(Vector): vec\n"
    "---@operator sub(Vector): vec\n"
    "---@operator mul(Vector): vec\n"
    "---@operator div(Vector): vec\n"
    "---@operator unm: vec\n"
    "local Vec = {}\n"
    "\n"
    "---@class Mask\n"
    "---@operator add(Mask|number): Mask\n"
    "---@operator sub(Mask|number): Mask\n"
    "---@operator mul(Mask|number): Mask\n"
    "---@operator div(Mask|number): Mask\n"
    "---@operator pow(Mask|number): Mask\n"
    "---@operator unm: Mask\n"
    "local Mask = {}\n"
    "\n"
    "---@class Species\n"
    "---@class Recipe\n"
    "---@class Biome\n"
    "local Biome = {}\n"
    "\n"
    "---@class Part\n"
    "\n"
    "---@class Simulation\n"
    "local Simulation = {}\n"
    "\n"
    "---@class Scene\n"
    "\n"
    "---@class Light\n"
    "\n"
    "---@class LightParts\n"
    "---@field colour? Colour\n"
    "---@field strength? number\n"
    "\n"
    "---@class SunParts: LightParts\n"
    "---@field direction? Vector\n"
    "---@field azimuth? number\n"
    "---@field elevation? number\n"
    "---@field size? number\n"
    "\n"
    "---@class PointLightParts: LightParts\n"
    "---@field position Vector\n"
    "---@field radius? number\n"
    "\n"
    "---@class AreaLightParts: LightParts\n"
    "---@field position Vector\n"
    "---@field target? Vector\n"
    "---@field direction? Vector\n"
    "---@field size? Vector|number\n"
    "\n"
    "---@class CameraParts\n"
    "---@field eye? Vector\n"
    "---@field target? Vector\n"
    "---@field fov? number\n"
    "---@field orthographic? boolean\n"
    "---@field height? number\n"
    "---@field aperture? number\n"
    "---@field focus? number\n"
    "---@field shutter? number\n"
    "\n"
    "---@class SceneParts\n"
    "---@field [integer] Item|Light\n"
    "---@field [string] any The settings that `fieldwork info` lists.\n"
    "---@field camera? CameraParts|fun(time: number): CameraParts\n"
    "---@field lights? Light[]\n"
    "---@field points? any A table or a group, which `place` writes.\n"
    "---@field environment? \"studio\"|\"sky\"|\"transparent\"|string|Colour\n"
    "---@field material? \"glass\"|\"ground\"|\"solid\"|\"metal\"|\"clear\"\n"
    "---@field mode? \"direct\"|\"path\"\n"
    "---@field exposure? number\n"
    "---@field fog? number\n"
    "---@field refraction? number\n"
    "---@field shadow? number\n"
    "---@field shadow_step? number\n"
    "\n"
    "---@class ParamOptions\n"
    "---@field min? number\n"
    "---@field max? number\n"
    "---@field help? string\n"
    "---@field choices? string[]\n"
    "---@field type? "
    "\"number\"|\"integer\"|\"boolean\"|\"colour\"|\"vector\"|\"choice\"|\"path\"|\"text\"\n";

static void write_type(fw_text *text, const fw_param *param) {
    static const char *const names[] = {
        [FW_TYPE_NUMBER] = "number", [FW_TYPE_INTEGER] = "integer", [FW_TYPE_BOOLEAN] = "boolean",
        [FW_TYPE_COLOUR] = "Colour", [FW_TYPE_CHOICE] = "",         [FW_TYPE_PATH] = "string",
        [FW_TYPE_TABLE] = "Points",  [FW_TYPE_VECTOR] = "Vector",   [FW_TYPE_TEXT] = "string",
        [FW_TYPE_LIST] = "table",    [FW_TYPE_RECORD] = "table",
    };
    bool known = param->type < FW_COUNT_OF(names) && names[param->type];
    fw_text_printf(text, "%s", known ? names[param->type] : "any");
    if (param->type == FW_TYPE_VECTOR && strcmp(param->name, "axis") == 0) {
        fw_text_printf(text, "|\"x\"|\"y\"|\"z\"");
    }
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        fw_text_printf(text, "%s\"%s\"", choice == param->choices ? "" : "|", *choice);
    }
}

static void write_field(fw_text *text, const fw_param *param, bool required) {
    fw_text_printf(text, "---@field %s%s ", param->name, required ? "" : "?");
    write_type(text, param);
    fw_text_printf(text, " # %s", param->help);
    if (param->fallback.type != FW_TYPE_NONE) {
        fw_text_printf(text, " Default: ");
        fw_reference_write_value(text, &param->fallback);
        fw_text_printf(text, ".");
    }
    fw_text_printf(text, "\n");
}

static void write_node_function(fw_text *text, const fw_node_info *node, const char *owner) {
    fw_text_printf(text,
                   "\n---%s\n---@param params? %s_params|Item\n---@param ... %s_params|Item\n"
                   "---@return Field\nfunction %s%s(params, ...) end\n",
                   node->help, node->name, node->name, owner, node->name);
}

static void write_node_definition(fw_text *text, const fw_node_info *node) {
    fw_text_printf(text, "\n---@class %s_params\n---@field [integer] Item\n", node->name);
    for (const fw_param *param = node->params; param->name; param++) {
        if (fw_script_can_set(node, param)) {
            // The first may go without its name.
            write_field(text, param, param->required && param != node->params);
        }
    }
    if (!fw_params_find(node->params, "colour", NULL)) {
        fw_text_printf(text, "---@field colour? Colour # Paints it.\n");
    }
    write_node_function(text, node, "");
    if (node->max_children > 0) {
        write_node_function(text, node, "Field:");
    }
}

static void write_part_definition(fw_text *text, const fw_node_info *part) {
    fw_text_printf(text, "\n---@class %s_params\n---@field [integer|string] any\n", part->name);
    for (const fw_param *param = part->params; param->name; param++) {
        if (fw_script_can_set(part, param)) {
            fw_text_printf(text, "---@field %s? function|", param->name);
            write_type(text, param);
            fw_text_printf(text, " # %s\n", param->help);
        }
    }
    fw_text_printf(text,
                   "\n---%s\n---@param params? %s_params|Item|Part|function\n---@return %s\n"
                   "function %s(params, ...) end\n",
                   part->help, part->name,
                   strcmp(part->name, "simulation") == 0 ? "Simulation" : "Part", part->name);
}

static void write_function_definition(fw_text *text, const fw_script_function_info *function) {
    fw_text_printf(text, "\n---%s\n", function->help);
    for (const char *at = function->arguments; *at; at += strspn(at, ", ")) {
        int name = (int)strcspn(at, ":");
        int whole = (int)strcspn(at, ",");
        fw_text_printf(text, "---@param %.*s%.*s\n", name, at, whole - name - 1, at + name + 1);
        at += whole;
    }
    // `vec` is also the function that makes one, so the table of its methods has another name.
    bool of_vec = strncmp(function->name, "vec:", 4) == 0;
    fw_text_printf(text, "---@return %s\nfunction %s%s(", function->result, of_vec ? "V" : "",
                   function->name + of_vec);
    fw_reference_write_names(text, function->arguments);
    fw_text_printf(text, ") end\n");
}

void fw_reference_write_luals(fw_text *text) {
    fw_text_printf(text, "%s\n---@class NoiseOptions\n", classes);
    for (const fw_param *param = fw_noise_declarations(3); param->name; param++) {
        write_field(text, param, false);
    }
    for (size_t i = 0; fw_reference_function_at(i); i++) {
        write_function_definition(text, fw_reference_function_at(i));
    }
    for (size_t i = 0; fw_node_at(i); i++) {
        write_node_definition(text, fw_node_at(i));
    }
    for (size_t i = 0; fw_part_at(i); i++) {
        write_part_definition(text, fw_part_at(i));
    }
    for (size_t i = 0; fw_mask_at(i); i++) {
        if (fw_mask_at(i)->inputs > 0) {
            fw_text_printf(text, "\n---%s\n---@return Mask\nfunction Mask:%s(...) end\n",
                           fw_mask_at(i)->help, fw_mask_at(i)->name);
        }
    }
}
