// Routes and walks beside Detour's own, on the same polygons.
#define CGLM_USE_ANONYMOUS_STRUCT 1 // off by default in C++

#include <DetourNavMeshQuery.h>

#include <cmath>
#include <functional>
#include <vector>

#include "base/vector.h"
#include "detour_peer.hpp"
#include "harness.h"

extern "C" {
#include "nav/mesh/mesh.h"
}

namespace {

constexpr skt_nav_size BODY = {0.4F, 1.8F, 0.4F, 45};
constexpr int DETOUR_NODES = 65535;
constexpr int LONGEST_PATH = 4096; // polygons
constexpr int MOST_VISITED = 16;
constexpr int ROUNDS = 5;
constexpr uint32_t TRIP_BUDGET = 10000000; // trips times polygons
constexpr size_t WALKS = 50000;
constexpr float STEP = 0.1F;      // metres
constexpr float TRACE_LENGTH = 5; // metres

struct Trip {
    skt_place from, to;
};

struct Tables {
    bench_table *routes, *unreachable, *walks;
};

struct Times {
    double ours, theirs; // seconds for one
};

Times race(size_t count, std::function<void()> ours, std::function<void()> theirs) {
    auto run = [](void *user) { (*static_cast<std::function<void()> *>(user))(); };
    bench_entry entries[] = {{run, &ours, 0}, {run, &theirs, 0}};
    bench_race(entries, 2, ROUNDS);
    return {entries[0].seconds / count, entries[1].seconds / count};
}

class Contest {
  public:
    Contest(const char *name, const skt_navmesh *mesh) : name_(name), mesh_(mesh), peer_(mesh) {
        if (!search_ || dtStatusFailed(query_.init(peer_.mesh(), DETOUR_NODES))) {
            bench_fail("out of memory");
        }
    }

    ~Contest() {
        skt_search_destroy(search_);
    }

    void routes(bench_table *table) {
        const std::vector<Trip> trips = draw_trips(true, TRIP_BUDGET / mesh_->poly_count);
        double our_length = 0;
        double their_length = 0;
        int our_failures = 0;
        int their_failures = 0;
        for (const Trip &trip : trips) {
            skt_route route;
            const bool ours = skt_nav_route(search_, mesh_, trip.from, trip.to, &route) == SKT_OK;
            const bool theirs = detour_route(trip);
            our_failures += !ours;
            their_failures += !theirs;
            if (ours && theirs) {
                our_length += route.length;
                their_length += detour_length();
            }
        }
        const Times times = race_routes(trips);
        const double whole = trips.size() - std::max(our_failures, their_failures);
        bench_table_row(table, "%s\t%u\t%zu\t%.2f\t%.2f\t%.1f\t%.2f\t%.2f\t%d\t%d", name_,
                        mesh_->poly_count, trips.size(), times.ours * 1e6, times.theirs * 1e6,
                        times.theirs / times.ours, our_length / whole, their_length / whole,
                        our_failures, their_failures);
    }

    void unreachable(bench_table *table) {
        const std::vector<Trip> trips = draw_trips(false, TRIP_BUDGET / 10 / mesh_->poly_count);
        int agreed = 0;
        for (const Trip &trip : trips) {
            agreed += !detour_route(trip);
        }
        // Too quick for the clock, unless repeated.
        constexpr int REPEATS = 1000;
        const Times times = race_routes(trips, REPEATS);
        bench_table_row(table, "%s\t%.3f\t%.2f\t%.0f\t%d of %zu", name_, times.ours * 1e6,
                        times.theirs * 1e6, times.theirs / times.ours, agreed, trips.size());
    }

    void walks(bench_table *table) {
        const std::vector<Trip> steps = draw_walks(STEP);
        const std::vector<Trip> lines = draw_walks(TRACE_LENGTH);
        const Times slide = race(
            WALKS, [&] { each(steps, &Contest::our_slide); },
            [&] { each(steps, &Contest::detour_slide); });
        const Times trace = race(
            WALKS, [&] { each(lines, &Contest::our_trace); },
            [&] { each(lines, &Contest::detour_trace); });
        bench_table_row(table, "%s\t%.0f\t%.0f\t%.2f%%\t%.0f\t%.0f\t%.2f%%", name_,
                        slide.ours * 1e9, slide.theirs * 1e9,
                        agreement(steps, &Contest::our_slide, &Contest::detour_slide),
                        trace.ours * 1e9, trace.theirs * 1e9,
                        agreement(lines, &Contest::our_trace, &Contest::detour_trace));
    }

  private:
    using Walk = vec3s (Contest::*)(const Trip &);

    dtPolyRef reference(skt_poly_id poly) const {
        return peer_.reference(poly);
    }

    skt_place anywhere() {
        skt_place place;
        if (skt_nav_random(mesh_, &random_, &place) != SKT_OK) {
            bench_fail("%s has no floor", name_);
        }
        return place;
    }

    // Both ends are drawn evenly from all of the floor.
    std::vector<Trip> draw_trips(bool reachable, size_t count) {
        std::vector<Trip> trips;
        while (trips.size() < count) {
            const Trip trip = {anywhere(), anywhere()};
            if (skt_nav_reachable(mesh_, trip.from.poly, trip.to.poly) == reachable) {
                trips.push_back(trip);
            }
        }
        return trips;
    }

    std::vector<Trip> draw_walks(float length) {
        std::vector<Trip> walks(WALKS);
        for (Trip &walk : walks) {
            const float angle = skt_random_between(&random_, 0, 2 * GLM_PIf);
            walk.from = anywhere();
            walk.to.position =
                skt_along(walk.from.position, skt_xyz(cosf(angle), 0, sinf(angle)), length);
        }
        return walks;
    }

    Times race_routes(const std::vector<Trip> &trips, int our_repeats = 1) {
        auto ours = [&] {
            for (int i = 0; i < our_repeats; i++) {
                for (const Trip &trip : trips) {
                    skt_route route;
                    skt_nav_route(search_, mesh_, trip.from, trip.to, &route);
                }
            }
        };
        auto theirs = [&] {
            for (const Trip &trip : trips) {
                detour_route(trip);
            }
        };
        const Times times = race(trips.size(), ours, theirs);
        return {times.ours / our_repeats, times.theirs};
    }

    // False for a partial path.
    bool detour_route(const Trip &trip) {
        const float *from = trip.from.position.raw;
        const float *to = trip.to.position.raw;
        const dtPolyRef goal = reference(trip.to.poly);
        int count = 0;
        query_.findPath(reference(trip.from.poly), goal, from, to, &filter_, path_.data(), &count,
                        LONGEST_PATH);
        if (count == 0 || path_[count - 1] != goal) {
            return false;
        }
        query_.findStraightPath(from, to, path_.data(), count, corners_.data()->raw, nullptr,
                                nullptr, &corner_count_, LONGEST_PATH);
        return true;
    }

    double detour_length() const {
        double length = 0;
        for (int i = 1; i < corner_count_; i++) {
            length += glms_vec3_distance(corners_[i - 1], corners_[i]);
        }
        return length;
    }

    vec3s our_slide(const Trip &walk) {
        return skt_nav_slide(mesh_, walk.from, walk.to.position).end.position;
    }

    vec3s our_trace(const Trip &walk) {
        return skt_nav_trace(mesh_, walk.from, walk.to.position).end.position;
    }

    vec3s detour_slide(const Trip &walk) {
        vec3s end;
        int count = 0;
        query_.moveAlongSurface(reference(walk.from.poly), walk.from.position.raw,
                                walk.to.position.raw, &filter_, end.raw, path_.data(), &count,
                                MOST_VISITED);
        return end;
    }

    vec3s detour_trace(const Trip &walk) {
        float share = 0;
        float normal[3];
        int count = 0;
        query_.raycast(reference(walk.from.poly), walk.from.position.raw, walk.to.position.raw,
                       &filter_, &share, normal, path_.data(), &count, LONGEST_PATH);
        return glms_vec3_lerpc(walk.from.position, walk.to.position, share);
    }

    void each(const std::vector<Trip> &walks, Walk walker) {
        for (const Trip &walk : walks) {
            (this->*walker)(walk);
        }
    }

    // The percentage of walks that end within a centimetre of each other.
    double agreement(const std::vector<Trip> &walks, Walk ours, Walk theirs) {
        double same = 0;
        for (const Trip &walk : walks) {
            same += skt_flat_distance((this->*ours)(walk), (this->*theirs)(walk)) < 0.01F;
        }
        return 100 * same / walks.size();
    }

    const char *name_;
    const skt_navmesh *mesh_;
    DetourPeer peer_;
    skt_search *search_ = skt_search_create();
    skt_random random_ = skt_random_stream(1, 0);
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(LONGEST_PATH);
    std::vector<vec3s> corners_ = std::vector<vec3s>(LONGEST_PATH);
    int corner_count_ = 0;
};

void measure(const char *name, skt_level *level, void *user) {
    const Tables &tables = *static_cast<Tables *>(user);
    skt_error error;
    skt_geometry *geometry = nullptr;
    const skt_navmesh *mesh = nullptr;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_navmesh_for(geometry, BODY, NULL, &mesh, &error), &error);

    Contest contest(name, mesh);
    contest.routes(tables.routes);
    if (mesh->island_count > 1) {
        contest.unreachable(tables.unreachable);
    }
    contest.walks(tables.walks);
}

} // namespace

int main() {
    Tables tables = {
        bench_table_create("Routes with string pulling, beside Detour with 65,535 nodes",
                           "level\tpolygons\ttrips\tours us\tDetour us\ttimes faster\tours m\t"
                           "Detour m\tours partial\tDetour partial"),
        bench_table_create("An unreachable goal",
                           "level\tours us\tDetour us\ttimes faster\tDetour agrees"),
        bench_table_create("Slides of 0.1 m and traces of 5 m, beside Detour",
                           "level\tslide ns\tmoveAlongSurface ns\tsame end\ttrace ns\traycast ns\t"
                           "same end")};
    bench_each_level(measure, &tables);
    bench_table_print(tables.routes);
    bench_table_print(tables.unreachable);
    bench_table_print(tables.walks);
    return 0;
}
