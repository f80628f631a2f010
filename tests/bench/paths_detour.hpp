// Detour's whole answer to a trip: both ends, the corridor and its corners.
#ifndef SKT_TESTS_PATHS_DETOUR_HPP
#define SKT_TESTS_PATHS_DETOUR_HPP

#include <DetourNavMeshQuery.h>

#include <optional>
#include <vector>

#include "detour_peer.hpp"

class DetourRouter {
  public:
    explicit DetourRouter(const skt_navmesh *mesh) : peer_(mesh) {
        if (dtStatusFailed(query_.init(peer_.mesh(), NODES))) {
            bench_fail("out of memory");
        }
    }

    // Gives the route's length. A partial path does not count.
    std::optional<double> route(const vec3s &from, const vec3s &to) {
        const dtPolyRef goal = polygon_at(to);
        int count = 0;
        query_.findPath(polygon_at(from), goal, from.raw, to.raw, &filter_, path_.data(), &count,
                        LONGEST_PATH);
        if (count == 0 || path_[count - 1] != goal) {
            return std::nullopt;
        }
        int corner_count = 0;
        query_.findStraightPath(from.raw, to.raw, path_.data(), count, corners_.data()->raw,
                                nullptr, nullptr, &corner_count, LONGEST_PATH);
        double metres = 0;
        for (int i = 1; i < corner_count; i++) {
            metres += glms_vec3_distance(corners_[i - 1], corners_[i]);
        }
        return metres;
    }

  private:
    static constexpr int NODES = 65535;
    static constexpr int LONGEST_PATH = 4096; // polygons
    static constexpr float REACH[] = {0.5F, 1, 0.5F};

    dtPolyRef polygon_at(const vec3s &point) const {
        dtPolyRef polygon = 0;
        query_.findNearestPoly(point.raw, REACH, &filter_, &polygon, nullptr);
        return polygon;
    }

    DetourPeer peer_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(LONGEST_PATH);
    std::vector<vec3s> corners_ = std::vector<vec3s>(LONGEST_PATH);
};

#endif
