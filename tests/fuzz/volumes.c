/** Volumes, and the JSON that describes them and other things. */
#include "fuzz/target.h"

#include "data/volume.h"
#include "fieldwork/preset.h"
#include "fieldwork/toy.h"
#include "fieldwork/volume_file.h"
#include "io/geojson.h"
#include "io/volume_samples.h"
#include "toy/media.h"

#include <stdio.h>
#include <unistd.h>

static bool read_volume_at(const char *path, fw_error *error) {
    fw_file_is_volume(path);
    fw_volume *volume = fw_volume_read(path, NULL, error);
    fuzz_require(!volume ||
                     (fw_grid_check(&volume->grid, error) && fw_volume_check_finite(volume, error)),
                 "%s", error->message);
    fw_volume_destroy(volume);
    return volume != NULL;
}

static bool read_volume(const fuzz_input *input, fw_error *error) {
    return read_volume_at(input->path, error);
}

static bool read_toy_volume(const fuzz_input *input, fw_error *error) {
    fw_arena arena = {0};
    fw_media media;
    bool read = fw_media_read(&media, FW_TEXTURE_3D, &input->path, false, &arena, error);
    fw_arena_clear(&arena);
    return read;
}

static void write_small_volume(const char *name, fw_volume_write_params params) {
    fw_volume *volume = sampled_volume((fw_grid){{4, 3, 2}, {1, -2, 5}, 0.5}, lopsided_distance);
    fw_error error;
    fuzz_require(fw_volume_write(volume, fuzz_path(name), &params, &error), "%s", error.message);
    fw_volume_destroy(volume);
}

static void write_volumes(void) {
    write_small_volume("floats.vol.npy", (fw_volume_write_params){0});
    write_small_volume("halves.vol.npy", (fw_volume_write_params){.half = true});
    write_small_volume("floats.nrrd", (fw_volume_write_params){FW_TARGET_UNREAL});
    write_small_volume("floats.ktx2", (fw_volume_write_params){0});
    write_small_volume("halves.ktx2", (fw_volume_write_params){.half = true});
    write_small_volume("floats.dds", (fw_volume_write_params){0});
    write_small_volume("halves.dds", (fw_volume_write_params){FW_TARGET_UNITY, true});
    write_small_volume("floats.vf", (fw_volume_write_params){FW_TARGET_UNITY});
    static const char toy[] = "BIN\0\2\0\0\0\2\0\0\0\2\0\0\0\1\0\0\0abcdefgh";
    fuzz_write(fuzz_path("toy.bin"), toy, sizeof toy - 1);
}

const fuzz_target fuzz_volumes = {"volumes",
                                  {{".vol.npy", read_volume},
                                   {".nrrd", read_volume},
                                   {".ktx2", read_volume},
                                   {".dds", read_volume},
                                   {".vf", read_volume},
                                   {".bin", read_toy_volume}},
                                  write_volumes};

static bool read_atlas_sidecar(const fuzz_input *input, fw_error *error) {
    (void)input;
    return read_volume_at(fuzz_path("input.atlas.png"), error);
}

static bool read_signed_sidecar(const fuzz_input *input, fw_error *error) {
    (void)input;
    fw_image *distances = NULL;
    bool read = fw_signed_read(fuzz_path("input.signed.png"), &distances, error);
    fw_image_destroy(distances);
    return read;
}

static bool read_preset(const fuzz_input *input, fw_error *error) {
    char **settings = fw_preset_read(input->path, error);
    for (char **setting = settings; setting && *setting; setting++) {
        fuzz_require(strchr(*setting, '='), "\"%s\" is no setting", *setting);
    }
    free((void *)settings);
    return settings != NULL;
}

static bool read_geojson(const fuzz_input *input, fw_error *error) {
    const fw_geojson_params params = {input->size % 2 ? "kind=road,7,true" : NULL, "width"};
    fw_features features = {0};
    int epsg;
    bool read = fw_geojson_read(input->path, &params, &features, &epsg, error);
    for (size_t i = 0; read && i < features.count; i++) {
        fuzz_require(features.items[i].count > 0 &&
                         features.items[i].first + features.items[i].count <= features.point_count,
                     "a feature has points that are not there");
    }
    fw_features_clear(&features);
    return read;
}

static bool read_shadertoy(const fuzz_input *input, fw_error *error) {
    fw_toy *toy = fw_toy_open(input->path, NULL, error);
    fw_toy_destroy(toy);
    return toy != NULL;
}

static void write_described_images(void) {
    write_small_volume("input.atlas.png", (fw_volume_write_params){0});
    fw_error error;
    fw_image *image = fw_image_create(3, 2, 1, &error);
    fuzz_require(image && fw_image_write(image, fuzz_path("input.signed.png"), NULL, &error), "%s",
                 error.message);
    fw_image_destroy(image);
}

const fuzz_target fuzz_documents = {"documents",
                                    {{".atlas.png.json", read_atlas_sidecar},
                                     {".signed.png.json", read_signed_sidecar},
                                     {".preset.json", read_preset},
                                     {".geojson", read_geojson},
                                     {".toy.json", read_shadertoy}},
                                    write_described_images};
