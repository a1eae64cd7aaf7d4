/** A field as a guest in the caller's own shaders, of any stage. docs/library.md has the GLSL. */
#ifndef FIELDWORK_GUEST_H
#define FIELDWORK_GUEST_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"

typedef struct fw_guest fw_guest;

typedef struct fw_guest_params {
    /** The world point that is zero in the shader. Floats are finest there, so on a map put it near
     *  the camera. */
    double origin[3];
    /** How far from the surface fw_guest_value() has to be in full, in metres. It costs time. */
    double band;
    /** How near is a hit, as a fraction of the field's feature size. Default 1e-4. */
    double tolerance;
    int max_steps; /**< In one call of fw_guest_march(). Default 20,000. */
    /** What every global name in the GLSL starts with. Two fields in one program need one each.
     *  Default "fw_". */
    const char *prefix;
    /** The field takes texture units from this one on. See fw_guest_texture_units(). */
    int first_texture_unit;
} fw_guest_params;

/** Uploads `field`. `gpu` is one that was made with `load`, from the caller's context. That
 *  context's state is left as it was, on the terms of fw_gl_state_save(). */
FW_API fw_guest *fw_guest_create(fw_gpu *gpu, const fw_field *field, const fw_guest_params *params,
                                 fw_error *error);
FW_API void fw_guest_destroy(fw_guest *guest);

/** GLSL 4.30 to put between a shader's `#version` and its own code. The guest owns it. Guests with
 *  the same text can use the same program, as a field whose numbers move mostly does. */
FW_API const char *fw_guest_glsl(const fw_guest *guest);

/** The most units that fw_guest_bind() takes. */
FW_API int fw_guest_texture_units(const fw_guest *guest);

/** Sets the field's uniforms in the program that is in use, and binds its textures and samplers to
 *  its units. Nothing else changes. */
FW_API bool fw_guest_bind(const fw_guest *guest, fw_error *error);

#endif
