/** Binary STL: a normal and three corners for each triangle, and no colours. */
#include "data/mesh_measure.h"
#include "io/mesh_write.h"

#include <string.h>

enum {
    HEADER_BYTES = 80,
    FACET_BYTES = 50,
};

bool fw_stl_write(const fw_mesh *mesh, fw_output *output, fw_error *error) {
    (void)error;
    // A header that started with "solid" would pass for text.
    const char header[HEADER_BYTES] = "fieldwork";
    uint32_t count = (uint32_t)mesh->triangle_count;
    fwrite(header, 1, sizeof header, output->file);
    fwrite(&count, sizeof count, 1, output->file);
    for (size_t i = 0; i < count && !ferror(output->file); i++) {
        fw_vec normal = fw_vec_unit(fw_mesh_area(mesh, mesh->triangles[i]));
        float vectors[4][3];
        for (int axis = 0; axis < 3; axis++) {
            vectors[0][axis] = (float)normal.at[axis];
            for (int corner = 0; corner < 3; corner++) {
                vectors[corner + 1][axis] =
                    (float)mesh->positions[mesh->triangles[i][corner]][axis];
            }
        }
        uint8_t facet[FACET_BYTES] = {0};
        memcpy(facet, vectors, sizeof vectors);
        fwrite(facet, 1, sizeof facet, output->file);
    }
    return true;
}
