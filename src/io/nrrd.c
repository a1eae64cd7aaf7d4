/** NRRD: lines of `field: value`, an empty line, and the array. Its origin is the centre of the
 *  first voxel. */
#include "io/nrrd.h"

#include "base/number.h"

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    const fw_grid *grid = &stream->layout.grid;
    const char *unit = fw_target_describe(stream->layout.target)->unit;
    char step[FW_NUMBER_TEXT_SIZE];
    char origin[3][FW_NUMBER_TEXT_SIZE];
    fw_number_format(grid->voxel, step);
    for (int axis = 0; axis < 3; axis++) {
        fw_number_format(grid->corner[axis] + grid->voxel / 2, origin[axis]);
    }
    fprintf(stream->output.file,
            FW_NRRD_MAGIC "4\n"
                          "type: float\n"
                          "dimension: 3\n"
                          "space dimension: 3\n"
                          "sizes: %d %d %d\n"
                          "space directions: (%s,0,0) (0,%s,0) (0,0,%s)\n"
                          "centerings: cell cell cell\n"
                          "kinds: domain domain domain\n"
                          "endian: little\n"
                          "encoding: raw\n"
                          "space units: \"%s\" \"%s\" \"%s\"\n"
                          "space origin: (%s,%s,%s)\n"
                          "fieldwork:=%s\n"
                          "\n",
            grid->size[0], grid->size[1], grid->size[2], step, step, step, unit, unit, unit,
            origin[0], origin[1], origin[2], stream->description);
    return true;
}

static const fw_volume_codec codec = {
    .begin = begin, .write_layer = fw_voxels_write, .read = fw_nrrd_read};

const fw_format fw_nrrd_format = {.extensions = ".nrrd", .volume = &codec};
