/** The materials of an export. */
#include "bake/export.h"

#include "fieldwork/material.h"
#include "render/look.h"

size_t fw_export_finish_of(fw_export_finishes *all, const fw_material_layer *own) {
    for (size_t i = 1; own && i < all->count; i++) {
        bool same = true;
        for (int part = FW_PART_ROUGHNESS; part < FW_PART_ID; part++) {
            same &= all->layers[i]->parts[part] == own->parts[part];
        }
        if (same) {
            return i;
        }
    }
    if (!own || all->count == FW_MAX_EXPORT_FINISHES) {
        return 0;
    }
    all->layers[all->count] = own;
    return all->count++;
}

void fw_export_write_finishes(const fw_export_finishes *all, fw_material bare, fw_text *glsl) {
    const float *plain = fw_look_finishes[bare];
    const float usual[FW_MATERIAL_PARTS] = {[FW_PART_METALLIC] = plain[0],
                                            [FW_PART_ROUGHNESS] = plain[1],
                                            [FW_PART_TRANSMISSION] = plain[2],
                                            [FW_PART_IOR] = plain[3],
                                            [FW_PART_QUICK] = bare == FW_MATERIAL_GLASS ? 1 : 0};
    fw_text_printf(glsl, "#define MATERIALS %zu\nvec3 finish_slice(int index) {\nreturn vec3[](",
                   all->count - 1);
    for (size_t i = 0; i < all->count; i++) {
        const float *parts = i ? all->layers[i]->parts : usual;
        const float *glow = parts + FW_PART_EMISSION;
        const float *absorbed = parts + FW_PART_ABSORPTION;
        double clear = parts[FW_PART_TRANSMISSION];
        double rough = parts[FW_PART_ROUGHNESS] < 0 ? 1 - clear : parts[FW_PART_ROUGHNESS];
        const double slices[4][3] = {{parts[FW_PART_METALLIC], rough, clear},
                                     {glow[0], glow[1], glow[2]},
                                     {absorbed[0], absorbed[1], absorbed[2]},
                                     {parts[FW_PART_IOR], parts[FW_PART_QUICK]}};
        for (int slice = 0; slice < 4; slice++) {
            fw_text_printf(glsl, slice ? ", " : i ? ",\n" : "\n");
            fw_export_write_numbers(glsl, slices[slice], 3);
        }
    }
    fw_text_printf(glsl, ")[index];\n}\n");
}
