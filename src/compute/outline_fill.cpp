// Clipper works in integers, and its time grows with the square of the crossings.
#include <algorithm>
#include <clipper.hpp>
#include <cmath>
#include <exception>
#include <vector>

extern "C" {
#include "compute/outline_fill.h"
}

namespace {

using ClipperLib::Path;
using ClipperLib::Paths;

// Within this Clipper needs no 128-bit products.
constexpr double half_range = 1 << 29;
constexpr size_t max_crossings = 20000;
constexpr size_t max_pairs = 500000000;

struct frame {
    double centre[2], scale;
};

struct edge {
    double low[2], high[2];
    const double *a, *b;
};

void add_edges(const fw_outline &outline, std::vector<edge> &edges) {
    for (size_t first = 0, end = 0; first < outline.count; first = end) {
        end = fw_outline_ring_end(&outline, first);
        for (size_t i = first; i < end; i++) {
            const double *a = outline.points[i].at;
            const double *b = outline.points[i + 1 < end ? i + 1 : first].at;
            edges.push_back({{std::min(a[0], b[0]), std::min(a[1], b[1])},
                             {std::max(a[0], b[0]), std::max(a[1], b[1])},
                             a,
                             b});
        }
    }
}

// Sweeps as Clipper will, and gives up early.
bool is_tangled(std::vector<edge> &edges) {
    std::sort(edges.begin(), edges.end(),
              [](const edge &a, const edge &b) { return a.low[1] < b.low[1]; });
    size_t pairs = 0;
    size_t crossings = 0;
    for (auto e = edges.begin();
         e < edges.end() && pairs <= max_pairs && crossings <= max_crossings; ++e) {
        for (auto f = e + 1; f < edges.end() && f->low[1] < e->high[1]; ++f, pairs++) {
            crossings += f->low[0] < e->high[0] && e->low[0] < f->high[0] && e->a != f->b &&
                         e->b != f->a && fw_segments_cross(e->a, e->b, f->a, f->b);
        }
    }
    return pairs > max_pairs || crossings > max_crossings;
}

frame frame_around(const fw_outline &outline, const fw_outline &holes) {
    double low[2][2];
    double high[2][2];
    fw_outline_bounds(&outline, low[0], high[0]);
    fw_outline_bounds(&holes, low[1], high[1]);
    frame result = {};
    double half = 1e-100;
    for (int axis = 0; axis < 2; axis++) {
        double least = std::min(low[0][axis], low[1][axis]);
        double most = std::max(high[0][axis], high[1][axis]);
        result.centre[axis] = (least + most) / 2;
        half = std::max(half, (most - least) / 2);
    }
    result.scale = half_range / half;
    return result;
}

Paths to_paths(const fw_outline &outline, const frame &space) {
    Paths paths;
    for (const fw_outline_point *point = outline.points; point != outline.points + outline.count;
         point++) {
        if (point->starts_ring) {
            paths.emplace_back();
        }
        paths.back().emplace_back(std::llround((point->at[0] - space.centre[0]) * space.scale),
                                  std::llround((point->at[1] - space.centre[1]) * space.scale));
    }
    return paths;
}

bool fill(fw_outline &outline, fw_fill_rule rule, const fw_outline &holes, fw_error *error) {
    std::vector<edge> edges;
    add_edges(outline, edges);
    add_edges(holes, edges);
    if (is_tangled(edges)) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "its edges are too tangled, or cross over %zu times; list the points in order "
                     "round the shape, or use fewer",
                     max_crossings);
        return false;
    }
    frame space = frame_around(outline, holes);
    ClipperLib::Clipper clipper;
    clipper.AddPaths(to_paths(outline, space), ClipperLib::ptSubject, true);
    for (const Path &hole : to_paths(holes, space)) {
        // This winds each the same way, so that two which overlap do not cancel.
        Paths wound;
        ClipperLib::SimplifyPolygon(hole, wound, ClipperLib::pftNonZero);
        clipper.AddPaths(wound, ClipperLib::ptClip, true);
    }
    Paths rings;
    clipper.Execute(ClipperLib::ctDifference, rings,
                    rule == FW_FILL_NONZERO ? ClipperLib::pftNonZero : ClipperLib::pftEvenOdd,
                    ClipperLib::pftNonZero);
    outline.count = 0;
    for (const Path &ring : rings) {
        for (const ClipperLib::IntPoint &point : ring) {
            if (!fw_outline_add(&outline,
                                space.centre[0] + static_cast<double>(point.X) / space.scale,
                                space.centre[1] + static_cast<double>(point.Y) / space.scale,
                                &point == ring.data(), error)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

bool fw_outline_fill(fw_outline *outline, fw_fill_rule rule, const fw_outline *holes,
                     fw_error *error) {
    try {
        return fill(*outline, rule, holes ? *holes : fw_outline{}, error);
    } catch (const std::bad_alloc &) {
        fw_error_set(error, FW_ERROR_SYSTEM, "out of memory to fill its outline; free some");
        return false;
    } catch (const std::exception &failure) {
        fw_error_set(error, FW_ERROR_SYSTEM,
                     "its outline could not be filled (%s); use fewer points", failure.what());
        return false;
    }
}
