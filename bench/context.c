/** Opens an OpenGL context as fieldwork does, and ends: the least that any picture can cost. Of the
 *  library it links only that one file. */
#include "require.h"

#include "gpu/egl.h"

int main(void) {
    fw_egl egl;
    require(fw_egl_open(&egl, NULL, false, &error));
    fw_egl_close(&egl);
    return 0;
}
