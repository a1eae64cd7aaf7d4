#include "compute/outline_fill.h"
#include "field/nodes/shape.h"
#include "field/outline_grid.h"
#include "io/font.h"

#include <string.h>

enum {
    TEXT,
    SIZE,
    CENTER,
    FONT,
    ALIGN,
    SPACING,
    LINE_SPACING
};

static const char *const alignments[] = {"left", "center", "right", NULL};

static const fw_param params[] = {
    [TEXT] = {"text", FW_TYPE_TEXT, .required = true,
              .help = "What it says. It may have several lines."},
    [SIZE] = FW_LENGTH_PARAM("size", 1, "The font's em. Capitals are about 0.7 of it."),
    [CENTER] =
        FW_POINT_PARAM("center", "Its anchor: as `align` says, and halfway up the capitals."),
    [FONT] = {"font", FW_TYPE_PATH,
              .help = "A TrueType or OpenType file. Default: DejaVu Sans Bold."},
    [ALIGN] = {"align",
               FW_TYPE_CHOICE,
               {FW_TYPE_CHOICE, .text = "center"},
               .choices = alignments,
               .help = "The part of each line that lies at the anchor."},
    [SPACING] = {"spacing",
                 FW_TYPE_NUMBER,
                 {FW_TYPE_NUMBER, .number = 0},
                 -1,
                 10,
                 .help = "Ems added between letters. Those that overlap merge."},
    [LINE_SPACING] = {"line_spacing",
                      FW_TYPE_NUMBER,
                      {FW_TYPE_NUMBER, .number = 1},
                      0,
                      10,
                      .help = "Times the font's own distance between lines."},
    {0},
};

/** All the letters are one outline, whose grid finds the near ones faster than a union would. */
static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)notes;
    const fw_value *values = field->values;
    fw_typeset_params how = {
        values[TEXT].text, values[FONT].type == FW_TYPE_PATH ? values[FONT].text : NULL,
        .spacing = values[SPACING].number, .line_spacing = values[LINE_SPACING].number};
    for (const char *const *name = alignments; *name && strcmp(*name, values[ALIGN].text) != 0;
         name++) {
        how.anchor += 0.5;
    }
    fw_outline outline = {0};
    bool made =
        fw_typeset(&outline, &how, error) &&
        fw_outline_fill(&outline, FW_FILL_NONZERO, NULL, error) &&
        fw_outline_place(field, &outline, values[SIZE].number, values[CENTER].vector, error);
    if (!made) {
        fw_error_prefix(error, "text: ");
    }
    fw_outline_clear(&outline);
    return made;
}

const fw_node fw_text_node = {
    .info = {"text", "Letters in the XY plane, to be read from +Z.", params, "2d"},
    .role = FW_NODE_SHAPE,
    .shader = "field/nodes/polygon.glsl",
    .vectors = 4,
    .prepare = prepare,
};
