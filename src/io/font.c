#include "io/font.h"

#include "base/error.h"
#include "io/source.h"

#include <ft2build.h>
#include <math.h>
#include <string.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#define MAX_BYTES ((size_t)256 << 20)
#define MAX_TEXT_BYTES 65536
/** How far a straight edge may stray from a curve, in ems. */
#define TOLERANCE 2e-4
#define USUAL_CAP_HEIGHT 0.7
#define BYTE_ORDER_MARK 0xfeff

/** Where Debian, Fedora and Arch put it. */
static const char *const default_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
};

typedef struct pen {
    FT_Face face;
    const char *font;
    double em;        /**< In a unit of the font. */
    double origin[2]; /**< Of the glyph, in ems. */
    double last[2];   /**< In the font's units. */
    fw_outline *outline;
    fw_error *error;
} pen;

/** As FreeType's callbacks do, these return zero to go on. */
static int add_point(pen *p, double x, double y, bool starts_ring) {
    if (p->outline->count == FW_MAX_OUTLINE_POINTS) {
        fw_error_set(p->error, FW_ERROR_INPUT, "its letters have over %zu points; use less text",
                     FW_MAX_OUTLINE_POINTS);
        return -1;
    }
    p->last[0] = x;
    p->last[1] = y;
    return fw_outline_add(p->outline, p->origin[0] + x * p->em, p->origin[1] + y * p->em,
                          starts_ring, p->error)
               ? 0
               : -1;
}

static int move_to(const FT_Vector *to, void *user) {
    return add_point(user, (double)to->x, (double)to->y, true);
}

static int line_to(const FT_Vector *to, void *user) {
    return add_point(user, (double)to->x, (double)to->y, false);
}

/** A chord over a step h strays by at most h^2 / 8 times the second derivative. */
static int curve_to(pen *p, const FT_Vector *const *rest, int degree) {
    double points[4][2] = {{p->last[0], p->last[1]}};
    double bend = 0;
    for (int i = 1; i <= degree; i++) {
        points[i][0] = (double)rest[i - 1]->x;
        points[i][1] = (double)rest[i - 1]->y;
    }
    for (int i = 2; i <= degree; i++) {
        bend = fmax(bend, hypot(points[i][0] - 2 * points[i - 1][0] + points[i - 2][0],
                                points[i][1] - 2 * points[i - 1][1] + points[i - 2][1]));
    }
    int steps = 1 + (int)fmin(sqrt(degree * (degree - 1) * bend * p->em / (8 * TOLERANCE)), 1000);
    int failed = 0;
    for (int step = 1; !failed && step <= steps; step++) {
        double mixed[4][2];
        memcpy(mixed, points, sizeof mixed);
        for (int left = degree; left > 0; left--) {
            for (int i = 0; i < 2 * left; i++) {
                mixed[i / 2][i % 2] +=
                    (mixed[i / 2 + 1][i % 2] - mixed[i / 2][i % 2]) * step / steps;
            }
        }
        failed = add_point(p, mixed[0][0], mixed[0][1], false);
    }
    return failed;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user) {
    return curve_to(user, (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user) {
    return curve_to(user, (const FT_Vector *[]){first, second, to}, 3);
}

/** Returns the length of the character at `text`, or zero if it is not UTF-8. */
static int decode(const char *text, FT_ULong *code) {
    unsigned char lead = (unsigned char)text[0];
    int length = lead < 0x80   ? 1
                 : lead < 0xc2 ? 0
                 : lead < 0xe0 ? 2
                 : lead < 0xf0 ? 3
                 : lead < 0xf5 ? 4
                               : 0;
    *code = length == 1 ? lead : lead & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (FT_ULong)(text[i] & 0x3f);
    }
    return length;
}

static bool draw_glyph(pen *p, FT_UInt glyph) {
    static const FT_Outline_Funcs callbacks = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_GlyphSlot slot = p->face->glyph;
    int failed = FT_Load_Glyph(p->face, glyph, FT_LOAD_NO_SCALE) != 0 ||
                 slot->format != FT_GLYPH_FORMAT_OUTLINE;
    failed = failed ? failed : FT_Outline_Decompose(&slot->outline, &callbacks, p);
    if (failed > 0) {
        fw_error_set(p->error, FW_ERROR_INPUT, "%s: glyph %u is damaged; use another font", p->font,
                     glyph);
    }
    p->origin[0] += (double)slot->advance.x * p->em;
    return !failed;
}

static bool draw_line(pen *p, const char *text, const char *end, const fw_typeset_params *params) {
    size_t first = p->outline->count;
    p->origin[0] = 0;
    for (FT_UInt before = 0; text < end;) {
        FT_ULong code;
        int length = decode(text, &code);
        if (length == 0) {
            return fw_fail(p->error, FW_ERROR_INPUT,
                           "it is not UTF-8; save the script in that encoding");
        }
        text += length;
        if (code == '\r' || code == BYTE_ORDER_MARK) {
            continue;
        }
        FT_UInt glyph = FT_Get_Char_Index(p->face, code == '\t' ? ' ' : code);
        if (glyph == 0) {
            return fw_fail(p->error, FW_ERROR_INPUT,
                           "%s has no \"%.*s\" (U+%04lX); set font to one that has", p->font,
                           code < ' ' ? 0 : length, text - length, code);
        }
        FT_Vector kerning;
        if (before && FT_Get_Kerning(p->face, before, glyph, FT_KERNING_UNSCALED, &kerning) == 0) {
            p->origin[0] += (double)kerning.x * p->em;
        }
        p->origin[0] += before ? params->spacing : 0;
        before = glyph;
        if (!draw_glyph(p, glyph)) {
            return false;
        }
    }
    for (size_t i = first; i < p->outline->count; i++) {
        p->outline->points[i].at[0] -= params->anchor * p->origin[0];
    }
    return true;
}

static bool draw_text(pen *p, const fw_typeset_params *params) {
    p->em = 1.0 / p->face->units_per_EM;
    double drop = params->line_spacing * p->face->height * p->em;
    FT_UInt capital = FT_Get_Char_Index(p->face, 'H');
    bool measured = capital && FT_Load_Glyph(p->face, capital, FT_LOAD_NO_SCALE) == 0;
    p->origin[1] =
        -0.5 * (measured ? (double)p->face->glyph->metrics.horiBearingY * p->em : USUAL_CAP_HEIGHT);
    for (const char *at = params->text; *at; at++) {
        p->origin[1] += at[0] == '\n' && at[1] ? drop / 2 : 0;
    }
    for (const char *line = params->text; *line;) {
        const char *end = line + strcspn(line, "\n");
        if (!draw_line(p, line, end, params)) {
            return false;
        }
        p->origin[1] -= drop;
        line = end + (*end != '\0');
    }
    return true;
}

static bool find_default_font(pen *p) {
    for (size_t i = 0; !p->font && i < FW_COUNT_OF(default_fonts); i++) {
        p->font = access(default_fonts[i], R_OK) == 0 ? default_fonts[i] : NULL;
    }
    return p->font ||
           fw_fail(p->error, FW_ERROR_SYSTEM,
                   "the default font is missing; install fonts-dejavu-core, or set font to a file");
}

bool fw_typeset(fw_outline *outline, const fw_typeset_params *params, fw_error *error) {
    if (strlen(params->text) > MAX_TEXT_BYTES) {
        return fw_fail(error, FW_ERROR_INPUT, "it is past the limit of %d bytes; use less text",
                       MAX_TEXT_BYTES);
    }
    pen p = {.font = params->font, .outline = outline, .error = error};
    fw_arena scratch = {0};
    fw_source source;
    FT_Library library = NULL;
    const fw_source_limit limit = {MAX_BYTES, "check that it is a font"};
    bool going = find_default_font(&p) &&
                 fw_source_read_within(&source, p.font, limit, &scratch, error) &&
                 (FT_Init_FreeType(&library) == 0 ||
                  fw_fail(error, FW_ERROR_SYSTEM, "FreeType could not start; free some memory"));
    if (going && (FT_New_Memory_Face(library, (const FT_Byte *)source.bytes, (FT_Long)source.size,
                                     0, &p.face) != 0 ||
                  !FT_IS_SCALABLE(p.face) || p.face->units_per_EM == 0)) {
        going =
            fw_fail(error, FW_ERROR_INPUT,
                    "%s: it is not a font of outlines; give a TrueType or OpenType file", p.font);
    }
    going = going && draw_text(&p, params);
    if (library) {
        FT_Done_FreeType(library);
    }
    fw_arena_clear(&scratch);
    return going;
}
