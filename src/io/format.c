#include "io/format.h"

#include "base/path.h"
#include "base/plain_locale.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

extern const fw_format fw_csv_format, fw_tsv_format, fw_ply_format, fw_xyz_format, fw_pdb_format,
    fw_vtk_format, fw_json_table_format;

extern const fw_format fw_obj_read_format, fw_stl_read_format, fw_gltf_read_format,
    fw_fbx_read_format;
extern const fw_format fw_obj_write_format, fw_stl_write_format, fw_glb_write_format;

extern const fw_format fw_png_format, fw_tiff_format, fw_exr_format, fw_jpeg_format;
extern const fw_format fw_hdr_format;
extern const fw_format fw_hgt_format, fw_asc_format, fw_r16_format;
extern const fw_format fw_npy_format, fw_nrrd_format, fw_vdb_format, fw_ktx2_format, fw_dds_format,
    fw_vf_format;

static const fw_format lua_format = {.extensions = ".lua", .is_script = true};
static const fw_format glsl_format = {.extensions = ".glsl .frag .fs .fsh", .is_shader = true};

static const fw_format *const formats[] = {
    // Tables
    &fw_csv_format,
    &fw_tsv_format,
    &fw_ply_format,
    &fw_xyz_format,
    &fw_pdb_format,
    &fw_vtk_format,
    &fw_json_table_format,

    // Meshes that are read
    &fw_obj_read_format,
    &fw_stl_read_format,
    &fw_gltf_read_format,
    &fw_fbx_read_format,

    // Meshes that are written
    &fw_obj_write_format,
    &fw_stl_write_format,
    &fw_glb_write_format,

    // Images and heightmaps
    &fw_png_format,
    &fw_tiff_format,
    &fw_exr_format,
    &fw_jpeg_format,
    &fw_hdr_format,
    &fw_hgt_format,
    &fw_asc_format,
    &fw_r16_format,

    // Volumes
    &fw_npy_format,
    &fw_nrrd_format,
    &fw_vdb_format,
    &fw_ktx2_format,
    &fw_dds_format,
    &fw_vf_format,

    // Scripts
    &lua_format,
    &glsl_format,

    NULL,
};

static unsigned uses_of(const fw_format *format) {
    return (format->is_script ? FW_READS_SCRIPT : 0U) | (format->is_shader ? FW_READS_SHADER : 0U) |
           (format->read_table || format->read_atoms ? FW_READS_TABLE : 0U) |
           (format->write_table ? FW_WRITES_TABLE : 0U) |
           (format->read_polygons ? FW_READS_MESH : 0U) |
           (format->write_mesh ? FW_WRITES_MESH : 0U) |
           (format->read_raster ? FW_READS_IMAGE | FW_READS_HEIGHTMAP : 0U) |
           (format->volume ? FW_READS_VOLUME | FW_WRITES_VOLUME : 0U) |
           (format->write_image ? FW_WRITES_IMAGE : 0U);
}

bool fw_path_is_bare_stream(const char *path) {
    struct stat about;
    return strcmp(path, "-") == 0 || fw_path_descriptor(path) >= 0 ||
           (!*fw_path_extension(path) && stat(path, &about) == 0 &&
            (S_ISFIFO(about.st_mode) || strcmp(path, "/dev/null") == 0));
}

static bool lists_extension(const char *list, const char *extension) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (length == strlen(extension) && strncasecmp(list, extension, length) == 0) {
            return true;
        }
        list += length + strspn(list + length, " ");
    }
    return false;
}

const fw_format *fw_format_find(const char *path, unsigned uses, fw_error *error) {
    const char *extension = fw_path_is_bare_stream(path) ? ".csv" : fw_path_extension(path);
    locale_t locale = fw_locale_enter();
    fw_text known = {0};
    const fw_format *found = NULL;
    for (const fw_format *const *format = formats; *format && !found; format++) {
        if (uses_of(*format) & uses) {
            fw_text_printf(&known, " %s", (*format)->extensions);
            found = lists_extension((*format)->extensions, extension) ? *format : NULL;
        }
    }
    fw_locale_leave(locale);
    if (!found) {
        bool writing =
            uses & (FW_WRITES_TABLE | FW_WRITES_IMAGE | FW_WRITES_MESH | FW_WRITES_VOLUME);
        fw_error_set(error, writing ? FW_ERROR_USAGE : FW_ERROR_INPUT,
                     "%s: its extension names no format that can be %s here; use one of%s", path,
                     writing ? "written" : "read", fw_text_string(&known));
    }
    fw_text_clear(&known);
    return found;
}

bool fw_format_check(const char *path, unsigned uses, fw_error *error) {
    return fw_format_find(path, uses, error) != NULL;
}

bool fw_format_holds_floats(const char *path) {
    const fw_format *format = fw_format_find(path, FW_WRITES_IMAGE, NULL);
    return format && format->holds_floats;
}
