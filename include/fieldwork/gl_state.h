/** Sharing an OpenGL context with the library. Its calls expect GL's default state, and leave their
 *  own bindings behind. So in a context of your own, put them between these two. */
#ifndef FIELDWORK_GL_STATE_H
#define FIELDWORK_GL_STATE_H

#include "fieldwork/gpu.h"

typedef struct fw_gl_state fw_gl_state;

/** Notes the current context's bindings and switches, and sets them as the library needs. `load` is
 *  as in fw_gpu_params. No query, conditional rendering or transform feedback may be active. If a
 *  GL error is pending, this fails and names it. */
FW_API fw_gl_state *fw_gl_state_save(fw_gl_function (*load)(const char *name), fw_error *error);

/** Puts all that back, and destroys `state`, which may be NULL. */
FW_API void fw_gl_state_restore(fw_gl_state *state);

#endif
