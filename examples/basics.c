/* Renders, bakes and queries the file that it is given, such as assets/scenes/mug.lua. */
#include <fieldwork/fieldwork.h>
#include <stdio.h>

int main(int count, char **words) {
    fw_error error = {FW_ERROR_USAGE, "usage: basics INPUT POINTS.csv"};
    fw_input *input = count == 3 ? fw_input_open(words[1], NULL, &error) : NULL;
    fw_gpu *gpu = input ? fw_gpu_create(NULL, &error) : NULL;
    fw_field *field = gpu ? fw_input_field(input) : NULL;

    fw_renderer *renderer = field ? fw_renderer_create(gpu, field, &error) : NULL;
    const fw_render_params view = {.width = 320, .height = 180, .pass = FW_PASS_DEPTH};
    fw_image *depth = renderer ? fw_renderer_render(renderer, &view, &error) : NULL;
    bool ok = depth && fw_image_write(depth, "depth.exr", NULL, &error);

    fw_volume_params bake = {0};
    ok = ok && fw_bake_grid(field, 32, NULL, &bake.grid, &error);
    fw_volume *volume = ok ? fw_volume_create(&bake.grid, &error) : NULL;
    ok = volume && fw_bake_volume(gpu, field, &bake, fw_volume_sink(volume), &error) &&
         fw_volume_write(volume, "volume.vdb", NULL, &error);

    fw_table *points = ok ? fw_table_read(words[2], NULL, &error) : NULL;
    fw_table *answers = points ? fw_query(gpu, field, points, NULL, &error) : NULL;
    ok = answers && fw_table_write(answers, "-", &error);

    fw_table_destroy(answers), fw_table_destroy(points), fw_volume_destroy(volume);
    fw_image_destroy(depth), fw_renderer_destroy(renderer), fw_input_destroy(input);
    fw_gpu_destroy(gpu);
    return ok ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
