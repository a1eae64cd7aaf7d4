/** librsvg paints the file, so strokes, clips, styles and text come out as a browser shows them. It
 *  is opened on demand, and is given no address from which to load other files. */
#include "io/svg.h"

#include "base/error.h"
#include "io/library.h"
#include "io/source.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#define LIBRARY "librsvg-2.so.2"
#define MAX_BYTES ((size_t)64 << 20)
#define SURVEY_TEXELS 5e5
#define FINAL_TEXELS 4e6
/** As CSS has it. */
#define PIXELS_PER_INCH 96
/** In pixels, of a page that states none, or only a share of its window. */
#define USUAL_WIDTH 1000

enum {
    MAX_SIDE = 16000,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    BORDER = 3,
    /** Of 255. Anything fainter is paper. */
    FAINTEST = 16,
    CAIRO_FORMAT_ARGB32 = 0,
};

/** As RsvgRectangle and GError are laid out. */
typedef struct rectangle {
    double x, y, width, height;
} rectangle;

typedef struct glib_error {
    uint32_t domain;
    int code;
    char *message;
} glib_error;

/** The functions are named as in their libraries. */
typedef struct painter {
    void *(*rsvg_handle_new_from_data)(const void *, size_t, glib_error **);
    void (*rsvg_handle_set_dpi)(void *, double);
    int (*rsvg_handle_get_intrinsic_size_in_pixels)(void *, double *, double *);
    void (*rsvg_handle_get_intrinsic_dimensions)(void *, int *, void *, int *, void *, int *,
                                                 rectangle *);
    int (*rsvg_handle_get_geometry_for_layer)(void *, const char *, const rectangle *, rectangle *,
                                              rectangle *, glib_error **);
    int (*rsvg_handle_render_document)(void *, void *, const rectangle *, glib_error **);
    void *(*cairo_image_surface_create_for_data)(void *, int, int, int, int);
    void (*cairo_surface_destroy)(void *);
    void *(*cairo_create)(void *);
    void (*cairo_scale)(void *, double, double);
    void (*cairo_translate)(void *, double, double);
    void (*cairo_destroy)(void *);
    void (*g_object_unref)(void *);
    void (*g_error_free)(glib_error *);

    void *handle;
    rectangle viewport;
    fw_arena arena;
} painter;

/** Premultiplied ARGB. */
typedef struct canvas {
    uint32_t *texels;
    int width, height;
    double scale;
} canvas;

static bool open_library(painter *p, fw_error *error) {
    const fw_library_function functions[] = {
        FW_LIBRARY_FUNCTION(p, rsvg_handle_new_from_data),
        FW_LIBRARY_FUNCTION(p, rsvg_handle_set_dpi),
        FW_LIBRARY_FUNCTION(p, rsvg_handle_get_intrinsic_size_in_pixels),
        FW_LIBRARY_FUNCTION(p, rsvg_handle_get_intrinsic_dimensions),
        FW_LIBRARY_FUNCTION(p, rsvg_handle_get_geometry_for_layer),
        FW_LIBRARY_FUNCTION(p, rsvg_handle_render_document),
        FW_LIBRARY_FUNCTION(p, cairo_image_surface_create_for_data),
        FW_LIBRARY_FUNCTION(p, cairo_surface_destroy),
        FW_LIBRARY_FUNCTION(p, cairo_create),
        FW_LIBRARY_FUNCTION(p, cairo_scale),
        FW_LIBRARY_FUNCTION(p, cairo_translate),
        FW_LIBRARY_FUNCTION(p, cairo_destroy),
        FW_LIBRARY_FUNCTION(p, g_object_unref),
        FW_LIBRARY_FUNCTION(p, g_error_free),
        {0},
    };
    const char *failure = fw_library_open(LIBRARY, functions);
    return !failure || fw_fail(error, FW_ERROR_SYSTEM,
                               "reading it needs librsvg 2.52 (%s); install librsvg2-2", failure);
}

static bool refuse(const painter *p, glib_error *failure, fw_error *error) {
    const char *cause = failure ? failure->message : "";
    fw_error_set(error, FW_ERROR_INPUT, "it cannot be drawn (%.*s); export it again as plain SVG",
                 (int)FW_MIN(strcspn(cause, "\n"), (size_t)300), cause);
    if (failure) {
        p->g_error_free(failure);
    }
    return false;
}

/** A file that states no size has a page that fits its drawing. */
static bool load(painter *p, const fw_source *source, rectangle *page, fw_error *error) {
    glib_error *failure = NULL;
    p->handle = p->rsvg_handle_new_from_data(source->bytes, source->size, &failure);
    if (!p->handle) {
        return refuse(p, failure, error);
    }
    if (!fw_arena_own(&p->arena, p->handle, p->g_object_unref, error)) {
        return false;
    }
    p->rsvg_handle_set_dpi(p->handle, PIXELS_PER_INCH);
    int has_view = 0;
    rectangle view = {0};
    rectangle *port = &p->viewport;
    p->rsvg_handle_get_intrinsic_dimensions(p->handle, NULL, NULL, NULL, NULL, &has_view, &view);
    bool sized =
        p->rsvg_handle_get_intrinsic_size_in_pixels(p->handle, &port->width, &port->height);
    if (!sized) {
        *port = (rectangle){0, 0, USUAL_WIDTH,
                            has_view && view.width > 0 ? USUAL_WIDTH * view.height / view.width
                                                       : USUAL_WIDTH};
    }
    *page = *port;
    if (!sized && !has_view &&
        !p->rsvg_handle_get_geometry_for_layer(p->handle, NULL, port, page, NULL, &failure)) {
        return refuse(p, failure, error);
    }
    return (isnormal(page->width * page->height) && page->width > 0) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its page is empty; give it a drawing, and a width and height above zero");
}

static bool paint(painter *p, rectangle part, double texels, canvas *to, fw_error *error) {
    to->scale =
        fmin(sqrt(texels / (part.width * part.height)), MAX_SIDE / fmax(part.width, part.height));
    int width = (int)ceil(part.width * to->scale);
    int height = (int)ceil(part.height * to->scale);
    to->width = width + 2 * BORDER;
    to->height = height + 2 * BORDER;
    to->texels = fw_arena_alloc(&p->arena, (size_t)to->width * (size_t)to->height,
                                sizeof *to->texels, error);
    if (!to->texels) {
        return false;
    }
    void *surface =
        p->cairo_image_surface_create_for_data(to->texels + (ptrdiff_t)BORDER * (to->width + 1),
                                               CAIRO_FORMAT_ARGB32, width, height, 4 * to->width);
    void *cairo = p->cairo_create(surface);
    p->cairo_scale(cairo, to->scale, to->scale);
    p->cairo_translate(cairo, -part.x, -part.y);
    glib_error *failure = NULL;
    bool painted = p->rsvg_handle_render_document(p->handle, cairo, &p->viewport, &failure);
    p->cairo_destroy(cairo);
    p->cairo_surface_destroy(surface);
    return painted || refuse(p, failure, error);
}

static int ink_of(uint32_t texel, bool keep_white) {
    uint32_t white = FW_MIN(FW_MIN(texel & 255, texel >> 8 & 255), texel >> 16 & 255);
    return (int)(texel >> 24) - (keep_white ? 0 : (int)white);
}

/** Narrows `page`, which the canvas shows, to the ink. False if there is none. */
static bool crop(const canvas *from, bool keep_white, rectangle *page) {
    int low[2] = {from->width, from->height};
    int high[2] = {0, 0};
    int strongest = 0;
    for (int i = 0; i < from->width * from->height; i++) {
        int ink = ink_of(from->texels[i], keep_white);
        strongest = FW_MAX(strongest, ink);
        for (int axis = 0; ink >= FAINTEST / 2 && axis < 2; axis++) {
            int at = axis ? i / from->width : i % from->width;
            low[axis] = FW_MIN(low[axis], at);
            high[axis] = FW_MAX(high[axis], at);
        }
    }
    if (strongest <= FAINTEST) {
        return false;
    }
    double left = fmax((low[0] - BORDER - 1) / from->scale, 0);
    double top = fmax((low[1] - BORDER - 1) / from->scale, 0);
    *page = (rectangle){page->x + left, page->y + top,
                        fmin((high[0] - BORDER + 2) / from->scale, page->width) - left,
                        fmin((high[1] - BORDER + 2) / from->scale, page->height) - top};
    return true;
}

/** Beside paper, a texel's share of the strongest ink around it, so that a pale colour's edge lies
 *  where a dark one's would. Elsewhere it is full, which closes the seams between colours. */
static float coverage_at(const canvas *from, const uint32_t *texel, bool keep_white) {
    int ink = ink_of(*texel, keep_white);
    if (ink == 0 || ink == 255) {
        return (float)(ink > 0);
    }
    int least = ink;
    int most = 2 * FAINTEST;
    for (int i = 0; i < 9; i++) {
        int near = ink_of(texel[(i / 3 - 1) * from->width + i % 3 - 1], keep_white);
        least = FW_MIN(least, near);
        most = FW_MAX(most, near);
    }
    return least > FAINTEST      ? 1
           : most > 2 * FAINTEST ? (float)(ink - least) / (float)(most - least)
                                 : (float)(ink > FAINTEST);
}

static fw_image *draw(painter *p, const fw_source *source, bool keep_white, fw_error *error) {
    rectangle page;
    canvas drawn;
    if (!open_library(p, error) || !load(p, source, &page, error) ||
        !paint(p, page, SURVEY_TEXELS, &drawn, error)) {
        return NULL;
    }
    keep_white = keep_white || !crop(&drawn, false, &page);
    if (keep_white && !crop(&drawn, true, &page)) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "nothing is painted on its page; give its shapes a fill or a stroke");
        return NULL;
    }
    fw_image *coverage = paint(p, page, FINAL_TEXELS, &drawn, error)
                             ? fw_image_create(drawn.width, drawn.height, 1, error)
                             : NULL;
    for (int i = 0; coverage && i < drawn.width * drawn.height; i++) {
        coverage->pixels[i] = coverage_at(&drawn, drawn.texels + i, keep_white);
    }
    return coverage;
}

/** librsvg unpacks a file that is gzipped, however much that gives. */
static bool check_unpacked_size(const fw_source *source, fw_error *error) {
    z_stream stream = {.next_in = (Bytef *)source->bytes, .avail_in = (uInt)source->size};
    if (strncmp(source->bytes, "\x1f\x8b", 2) != 0) {
        return true;
    }
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
    }
    Bytef unused[1 << 14];
    for (int status = Z_OK; status == Z_OK && stream.total_out <= MAX_BYTES;) {
        stream.next_out = unused;
        stream.avail_out = sizeof unused;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    bool fits = stream.total_out <= MAX_BYTES;
    inflateEnd(&stream);
    return fits ||
           fw_fail(error, FW_ERROR_INPUT, "unpacked, it is past the limit of %zu MiB; simplify it",
                   MAX_BYTES >> 20);
}

fw_image *fw_svg_coverage(const char *path, bool keep_white, fw_error *error) {
    painter p = {0};
    fw_source source;
    fw_image *coverage = NULL;
    if (fw_source_read_within(&source, path, (fw_source_limit){MAX_BYTES, "simplify it"}, &p.arena,
                              error)) {
        coverage =
            check_unpacked_size(&source, error) ? draw(&p, &source, keep_white, error) : NULL;
        if (!coverage) {
            fw_error_prefix(error, "%s: ", path);
        }
    }
    fw_arena_clear(&p.arena);
    return coverage;
}
