/** PROJ does the work. It is opened on demand, and kept off the network. */
#include "io/projection.h"

#include "base/error.h"
#include "io/library.h"

#include <stdio.h>

#define LIBRARY "libproj.so.25"

enum {
    PJ_FWD = 1,
    PJ_LOG_NONE = 0,
};

/** The functions are named as in the library. */
typedef struct proj {
    void *(*proj_context_create)(void);
    void *(*proj_context_destroy)(void *);
    int (*proj_context_set_enable_network)(void *, int);
    int (*proj_log_level)(void *, int);
    void *(*proj_create_crs_to_crs)(void *, const char *, const char *, void *);
    void *(*proj_normalize_for_visualization)(void *, const void *);
    size_t (*proj_trans_generic)(void *, int, double *, size_t, size_t, double *, size_t, size_t,
                                 double *, size_t, size_t, double *, size_t, size_t);
    void *(*proj_destroy)(void *);
    void *(*proj_create)(void *, const char *);
    void *(*proj_crs_get_coordinate_system)(void *, const void *);
    int (*proj_cs_get_axis_info)(void *, const void *, int, const char **, const char **,
                                 const char **, double *, const char **, const char **,
                                 const char **);
} proj;

static bool open_library(proj *p, fw_error *error) {
    const fw_library_function functions[] = {
        FW_LIBRARY_FUNCTION(p, proj_context_create),
        FW_LIBRARY_FUNCTION(p, proj_context_destroy),
        FW_LIBRARY_FUNCTION(p, proj_context_set_enable_network),
        FW_LIBRARY_FUNCTION(p, proj_log_level),
        FW_LIBRARY_FUNCTION(p, proj_create_crs_to_crs),
        FW_LIBRARY_FUNCTION(p, proj_normalize_for_visualization),
        FW_LIBRARY_FUNCTION(p, proj_trans_generic),
        FW_LIBRARY_FUNCTION(p, proj_destroy),
        FW_LIBRARY_FUNCTION(p, proj_create),
        FW_LIBRARY_FUNCTION(p, proj_crs_get_coordinate_system),
        FW_LIBRARY_FUNCTION(p, proj_cs_get_axis_info),
        {0},
    };
    const char *fault = fw_library_open(LIBRARY, functions);
    return !fault || fw_fail(error, FW_ERROR_SYSTEM,
                             "map projections need PROJ (%s); install libproj25", fault);
}

static void *create_context(const proj *p) {
    void *context = p->proj_context_create();
    p->proj_log_level(context, PJ_LOG_NONE);
    p->proj_context_set_enable_network(context, false);
    return context;
}

double fw_projection_unit(int epsg) {
    proj p;
    if (!open_library(&p, NULL)) {
        return 0;
    }
    char name[32];
    snprintf(name, sizeof name, "EPSG:%d", epsg);
    void *context = create_context(&p);
    void *system = p.proj_create(context, name);
    void *axes = system ? p.proj_crs_get_coordinate_system(context, system) : NULL;
    double unit = 0;
    if (axes) {
        p.proj_cs_get_axis_info(context, axes, 0, NULL, NULL, NULL, &unit, NULL, NULL, NULL);
    }
    p.proj_destroy(axes);
    p.proj_destroy(system);
    p.proj_context_destroy(context);
    return unit;
}

static bool transform(int from, int to, double (*points)[2], size_t count, fw_error *error) {
    proj p;
    if (from == to || count == 0) {
        return true;
    }
    if (!open_library(&p, error)) {
        return false;
    }
    char names[2][32];
    snprintf(names[0], sizeof names[0], "EPSG:%d", from);
    snprintf(names[1], sizeof names[1], "EPSG:%d", to);
    void *context = create_context(&p);
    void *official = p.proj_create_crs_to_crs(context, names[0], names[1], NULL);
    // GeoTIFF and GeoJSON put east first, whatever the system's own order.
    void *east_first = official ? p.proj_normalize_for_visualization(context, official) : NULL;
    bool found = east_first != NULL;
    if (found) {
        p.proj_trans_generic(east_first, PJ_FWD, points[0], sizeof *points, count, points[0] + 1,
                             sizeof *points, count, NULL, 0, 0, NULL, 0, 0);
    }
    p.proj_destroy(east_first);
    p.proj_destroy(official);
    p.proj_context_destroy(context);
    return found || fw_fail(error, FW_ERROR_INPUT,
                            "PROJ knows no way from %s to %s; export both in one system", names[0],
                            names[1]);
}

static bool scale(double factor, double (*points)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        points[i][0] *= factor;
        points[i][1] *= factor;
    }
    return true;
}

bool fw_projection_is_known(const fw_map_place *place) {
    return place->known && (place->degrees_per_unit > 0 || place->epsg > 0);
}

static bool check_known(const fw_map_place *place, fw_error *error) {
    return fw_projection_is_known(place) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "the terrain's file gives no EPSG code for its map; set one with gdal_edit "
                   "-a_srs");
}

bool fw_projection_to_degrees(const fw_map_place *place, double (*points)[2], size_t count,
                              fw_error *error) {
    return check_known(place, error) &&
           (place->degrees_per_unit > 0
                ? scale(place->degrees_per_unit, points, count)
                : transform(place->epsg, FW_EPSG_WGS84, points, count, error));
}

bool fw_projection_to_map(const fw_map_place *place, int epsg, double (*points)[2], size_t count,
                          fw_error *error) {
    epsg = epsg ? epsg : FW_EPSG_WGS84;
    if (!check_known(place, error)) {
        return false;
    }
    return place->epsg ? transform(epsg, place->epsg, points, count, error)
                       : transform(epsg, FW_EPSG_WGS84, points, count, error) &&
                             scale(1 / place->degrees_per_unit, points, count);
}
