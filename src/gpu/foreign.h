/** Working in a context, and with programs, that belong to the library's caller. */
#ifndef FW_GPU_FOREIGN_H
#define FW_GPU_FOREIGN_H

#include "fieldwork/gl_state.h"
#include "gpu/pass.h"

/** fw_gl_state_save(), for the context that `gpu` uses. */
fw_gl_state *fw_gpu_save_state(fw_gpu *gpu, fw_error *error);

/** Makes the views and samplers that `bindings` need, and checks that the driver has a unit for
 *  each from `first_unit` on. `*units` receives how many that is. */
bool fw_foreign_prepare(fw_gpu *gpu, const fw_binding *bindings, int first_unit, int *units,
                        fw_error *error);

/** Sets those of the prepared `bindings` that the program in use has, and leaves its other uniforms
 *  alone. Fails if it has none. */
bool fw_foreign_bind(fw_gpu *gpu, const fw_binding *bindings, int first_unit, fw_error *error);

#endif
