// skt_world_find_path beside Detour's own search, on the same polygons. No trip is made twice.
#define CGLM_USE_ANONYMOUS_STRUCT 1 // off by default in C++

#include <optional>
#include <vector>

#include "base/vector.h"
#include "harness.h"
#include "paths_detour.hpp"

extern "C" {
#include "skitter/skitter.h"
#include "space/navmesh/mesh/mesh.h"
}

namespace {

constexpr int ROUNDS = 5;
constexpr uint32_t TRIP_BUDGET = 10000000; // trips in a round, times polygons

struct Trip {
    vec3s from, to;
};

struct Tables {
    bench_table *routes, *unreachable;
};

struct Tally {
    double seconds = 0, metres = 0;
    int found = 0;
};

struct Result {
    Tally ours, theirs;
    int trips = 0;

    double microseconds(const Tally &side) const {
        return 1e6 * side.seconds / trips;
    }
};

class Contest {
  public:
    explicit Contest(skt_level *level) {
        skt_error error;
        skt_world_def def = skt_world_defaults();
        def.level = level;
        bench_require(skt_world_create(&def, &world_, &error), &error);
        bench_require(skt_world_prepare(world_, &body_, nullptr, nullptr, &error), &error);

        skt_geometry *geometry = nullptr;
        const skt_nav_size size = {body_.radius, body_.height, body_.climb, body_.slope};
        bench_require(skt_level_freeze(level, &geometry, &error), &error);
        bench_require(skt_navmesh_for(geometry, size, nullptr, &mesh_, &error), &error);
        detour_.emplace(mesh_);
    }

    ~Contest() {
        skt_world_destroy(world_);
    }

    const skt_navmesh &mesh() const {
        return *mesh_;
    }

    // The sides take turns, so that a busy machine slows both alike.
    Result race(bool reachable, size_t trips_in_a_round) {
        Result result;
        for (int round = 0; round < ROUNDS; round++) {
            const std::vector<Trip> trips = draw_trips(reachable, trips_in_a_round);
            run(trips, &Contest::our_route, result.ours);
            run(trips, &Contest::detour_route, result.theirs);
            result.trips += static_cast<int>(trips.size());
        }
        return result;
    }

  private:
    using Router = void (Contest::*)(const Trip &, Tally &);

    void run(const std::vector<Trip> &trips, Router router, Tally &tally) {
        const double start = bench_seconds();
        for (const Trip &trip : trips) {
            (this->*router)(trip, tally);
        }
        tally.seconds += bench_seconds() - start;
    }

    skt_place anywhere() {
        skt_place place;
        if (skt_nav_random(mesh_, &random_, &place) != SKT_OK) {
            bench_fail("there is no floor");
        }
        return place;
    }

    // Both ends are drawn evenly from all of the floor.
    std::vector<Trip> draw_trips(bool reachable, size_t count) {
        std::vector<Trip> trips;
        while (trips.size() < count) {
            const skt_place from = anywhere();
            const skt_place to = anywhere();
            if (skt_nav_reachable(mesh_, from.poly, to.poly) == reachable) {
                trips.push_back({from.position, to.position});
            }
        }
        return trips;
    }

    void our_route(const Trip &trip, Tally &tally) {
        const skt_frame *frame = &mesh_->geometry->frame;
        skt_path path;
        if (skt_world_find_path(world_, skt_point_out(frame, trip.from),
                                skt_point_out(frame, trip.to), &body_, nullptr, &path,
                                nullptr) == SKT_OK) {
            tally.found++;
            tally.metres += path.length;
        }
    }

    void detour_route(const Trip &trip, Tally &tally) {
        if (const std::optional<double> metres = detour_->route(trip.from, trip.to)) {
            tally.found++;
            tally.metres += *metres;
        }
    }

    const skt_body body_ = skt_body_defaults(1);
    skt_world *world_ = nullptr;
    const skt_navmesh *mesh_ = nullptr;
    skt_random random_ = skt_random_stream(1, 0);
    std::optional<DetourRouter> detour_;
};

void measure(const char *name, skt_level *level, void *user) {
    const Tables &tables = *static_cast<Tables *>(user);
    Contest contest(level);
    const uint32_t polygons = contest.mesh().poly_count;

    const Result routes = contest.race(true, TRIP_BUDGET / polygons);
    bench_table_row(tables.routes, "%s\t%u\t%d\t%.1f\t%.1f\t%.2f\t%.2f\t%.2f\t%d\t%d", name,
                    polygons, routes.trips, routes.microseconds(routes.ours),
                    routes.microseconds(routes.theirs), routes.theirs.seconds / routes.ours.seconds,
                    routes.ours.metres / routes.ours.found,
                    routes.theirs.metres / routes.theirs.found, routes.trips - routes.ours.found,
                    routes.trips - routes.theirs.found);

    if (contest.mesh().island_count > 1) {
        const Result none = contest.race(false, TRIP_BUDGET / 10 / polygons);
        bench_table_row(tables.unreachable, "%s\t%d\t%.1f\t%.1f\t%d\t%d", name, none.trips,
                        none.microseconds(none.ours), none.microseconds(none.theirs),
                        none.ours.found, none.theirs.found);
    }
}

} // namespace

int main() {
    Tables tables = {
        bench_table_create("Routes from point to point, beside Detour with 65,535 nodes",
                           "level\tpolygons\ttrips\tours us\tDetour us\ttimes faster\tours m\t"
                           "Detour m\tours missed\tDetour missed"),
        bench_table_create("An unreachable goal",
                           "level\ttrips\tours us\tDetour us\tours found\tDetour found")};
    bench_each_level(measure, &tables);
    bench_table_print(tables.routes);
    bench_table_print(tables.unreachable);
    return 0;
}
