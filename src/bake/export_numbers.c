/** Numbers in exported GLSL. */
#include "bake/export.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static void write_between(fw_text *glsl, const double *numbers, int count, const char *mark) {
    if (count > 1) {
        fw_text_printf(glsl, "vec%d(", count);
    }
    for (int i = 0; i < count; i++) {
        char text[FW_NUMBER_TEXT_SIZE];
        fw_number_format_float((float)fmin(fmax(numbers[i], -1e38), 1e38), text);
        fw_text_printf(glsl, "%s%s%s%s%s", i ? ", " : "", mark, text,
                       strpbrk(text, ".e") ? "" : ".0", mark);
    }
    fw_text_printf(glsl, "%s", count > 1 ? ")" : "");
}

void fw_export_write_numbers(fw_text *glsl, const double *numbers, int count) {
    write_between(glsl, numbers, count, (const char[]){FW_EXPORT_MARK, 0});
}

void fw_export_write_fixed(fw_text *glsl, const double *numbers, int count) {
    write_between(glsl, numbers, count, "");
}

double fw_export_read_number(const char *text) {
    double number = 0;
    fw_number_parse(text, strcspn(text, (const char[]){FW_EXPORT_MARK, 0}), &number);
    return number;
}

void fw_export_write_blend(fw_text *glsl, double size) {
    fw_export_write_numbers(glsl, (double[]){size, size > 1e-30 ? 1 / size : 1e30}, 2);
}
