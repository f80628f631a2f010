#include <clipper.hpp>

#include <cmath>
#include <exception>

#include "geometry/flat/paths.h"

static void add_paths(ClipperLib::Clipper &clipper, const skt_paths *paths,
                      ClipperLib::PolyType type, double scale) {
    const auto rounded = [scale](double value) {
        return static_cast<ClipperLib::cInt>(std::floor(value * scale + 0.5));
    };
    ClipperLib::Path path;
    for (uint32_t i = 0; paths && i < paths->count; i++) {
        const skt_path_view view = skt_path_at(paths, i);
        path.clear();
        for (uint32_t k = 0; k < view.count; k++) {
            path.emplace_back(rounded(view.points[k].x), rounded(view.points[k].y));
        }
        clipper.AddPath(path, type, true);
    }
}

void skt_clip_paths(skt_paths *subject, skt_clip_operation operation, const skt_paths *other,
                    double scale) {
    subject->out_of_memory |= other && other->out_of_memory;
    ClipperLib::Paths result;
    try {
        ClipperLib::Clipper clipper;
        add_paths(clipper, subject, ClipperLib::ptSubject, scale);
        add_paths(clipper, other, ClipperLib::ptClip, scale);
        clipper.Execute(
            operation == SKT_DIFFERENCE ? ClipperLib::ctDifference : ClipperLib::ctUnion, result,
            operation == SKT_EVEN_ODD_UNION ? ClipperLib::pftEvenOdd : ClipperLib::pftNonZero);
    } catch (const std::exception &) {
        subject->out_of_memory = true;
    }

    skt_paths_clear(subject);
    for (const ClipperLib::Path &path : result) {
        for (const ClipperLib::IntPoint &point : path) {
            skt_paths_add_point(subject, {static_cast<double>(point.X) / scale,
                                          static_cast<double>(point.Y) / scale});
        }
        skt_paths_end(subject);
    }
}
