#include "nav/mesh/recast_floor.h"

#include <algorithm>
#include <array>
#include <memory>

#include "base/memory.h"

namespace {

constexpr int DIRECTIONS = 4;                     // -x, +z, +x, -z
constexpr unsigned char TIGHT = RC_WALKABLE_AREA; // no floor has it until kinds are numbered
constexpr int DUCKING_MARGIN = 1;                 // cells; outlines stray by as much
constexpr int NARROW = 3;                         // cells across
constexpr int MOUTH = 4;                          // cells, over which a narrow passage widens
constexpr uint8_t FAR = UINT8_MAX;

struct Span {
    int x, z, index;
};

struct Headroom {
    bool cramped;    // under a low ceiling
    uint8_t row_gap; // the whole cells between this span and a cramped one along x, or FAR
    bool low;        // near enough to a cramped span for a standing body to touch its ceiling
};

// Visits the spans that are at least `inset` cells from the sides.
template <class Visit> void each_span(const rcCompactHeightfield &floor, int inset, Visit visit) {
    for (int z = inset; z < floor.height - inset; z++) {
        for (int x = inset; x < floor.width - inset; x++) {
            const rcCompactCell &cell = floor.cells[x + z * floor.width];
            for (int i = cell.index; i < static_cast<int>(cell.index + cell.count); i++) {
                visit(Span{x, z, i});
            }
        }
    }
}

std::array<float, 3> point_of(const rcCompactHeightfield &floor, Span span) {
    return {floor.bmin[0] + (static_cast<float>(span.x) + 0.5F) * floor.cs,
            floor.bmin[1] + static_cast<float>(floor.spans[span.index].y) * floor.ch,
            floor.bmin[2] + (static_cast<float>(span.z) + 0.5F) * floor.cs};
}

// Moves to the next span in a direction; false if it is not floor.
bool step(const rcCompactHeightfield &floor, Span &span, int direction) {
    const int layer = rcGetCon(floor.spans[span.index], direction);
    if (layer == RC_NOT_CONNECTED) {
        return false;
    }
    span.x += rcGetDirOffsetX(direction);
    span.z += rcGetDirOffsetY(direction);
    span.index = static_cast<int>(floor.cells[span.x + span.z * floor.width].index) + layer;
    return floor.areas[span.index] != RC_NULL_AREA;
}

// A ceiling is also too low if it is so for a body that steps down to here.
bool is_cramped(const rcCompactHeightfield &floor, Span span, int standing) {
    const rcCompactSpan &own = floor.spans[span.index];
    int feet = own.y;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Span next = span;
        if (step(floor, next, direction)) {
            feet = std::max<int>(feet, floor.spans[next.index].y);
        }
    }
    return static_cast<int>(own.y + own.h) - feet < standing;
}

// Visits a span and the floor on both sides of it along x (axis 0) or z (axis 1), with the number
// of whole cells between them, while that is under `reach`.
template <class Visit>
void each_in_line(const rcCompactHeightfield &floor, Span span, int axis, int reach, Visit visit) {
    visit(span, 0);
    for (int direction = axis; direction < DIRECTIONS; direction += 2) {
        Span next = span;
        for (int gap = 0; gap < reach && step(floor, next, direction); gap++) {
            visit(next, gap);
        }
    }
}

// Spreads a disc round each cramped span, by rows and then by columns. It follows the floor, and so
// reaches neither through walls nor to other storeys.
void find_low_floor(const skt_voxels &voxels, const rcCompactHeightfield &floor, Headroom *room) {
    const int reach = voxels.radius + DUCKING_MARGIN;
    each_span(floor, 0, [&](Span span) {
        room[span.index] = {is_cramped(floor, span, voxels.standing), FAR, false};
    });
    each_span(floor, 0, [&](Span span) {
        if (room[span.index].cramped) {
            each_in_line(floor, span, 0, reach, [&](Span near, int gap) {
                room[near.index].row_gap = std::min<int>(room[near.index].row_gap, gap);
            });
        }
    });
    each_span(floor, 0, [&](Span span) {
        const int across = room[span.index].row_gap;
        if (across != FAR) {
            each_in_line(floor, span, 1, reach, [&](Span near, int gap) {
                room[near.index].low |= across * across + gap * gap < reach * reach;
            });
        }
    });
}

// Whether any of a span's eight neighbours is not floor.
bool on_rim(const rcCompactHeightfield &floor, Span span) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Span next = span;
        if (!step(floor, next, direction) || !step(floor, next, (direction + 1) % DIRECTIONS)) {
            return true;
        }
    }
    return false;
}

// Whether a span is in, or at the mouth of, a passage so narrow that the body's way through may
// miss the middle of every cell.
bool is_in_narrows(const rcCompactHeightfield &floor, Span span) {
    bool narrow = false;
    for (int axis = 0; axis < 2; axis++) {
        each_in_line(floor, span, axis, MOUTH, [&](Span along, int /*gap*/) {
            int across = 0;
            each_in_line(floor, along, 1 - axis, NARROW, [&](Span, int) { across++; });
            narrow = narrow || across <= NARROW;
        });
    }
    return narrow;
}

bool has_room(const skt_tile_input &input, const rcCompactHeightfield &floor, Span span, bool low) {
    const std::array<float, 3> point = point_of(floor, span);
    return input.fits(point.data(), low, false, input.user) ||
           (input.keeps_narrows && is_in_narrows(floor, span) &&
            input.fits(point.data(), low, true, input.user));
}

// Walls fill every cell that they touch, so eroding by the whole radius would shut doorways that
// the body fits through. The last ring of cells is measured against the triangles instead.
bool erode(rcContext &log, const skt_tile_input &input, rcCompactHeightfield &floor,
           const Headroom *room) {
    if (!rcErodeWalkableArea(&log, input.voxels.radius - 1, floor)) {
        return false;
    }
    each_span(floor, input.voxels.border - 1, [&](Span span) {
        if (floor.areas[span.index] != RC_NULL_AREA && on_rim(floor, span) &&
            !has_room(input, floor, span, room[span.index].low)) {
            floor.areas[span.index] = TIGHT;
        }
    });
    std::replace(floor.areas, floor.areas + floor.spanCount, TIGHT, RC_NULL_AREA);
    return true;
}

// RC_NULL_AREA when the numbers have run out.
unsigned char area_for(skt::Kinds &kinds, skt_floor_kind kind) {
    for (int area = 1; area <= kinds.count; area++) {
        if (kinds.of_area[area].cost == kind.cost && kinds.of_area[area].low == kind.low) {
            return area;
        }
    }
    if (kinds.count == SKT_MOST_KINDS) {
        return RC_NULL_AREA;
    }
    kinds.of_area[++kinds.count] = kind;
    return kinds.count;
}

bool number_kinds(const skt_tile_input &input, rcCompactHeightfield &floor, const Headroom *room,
                  skt::Kinds &kinds) {
    bool numbered = true;
    each_span(floor, 0, [&](Span span) {
        unsigned char &area = floor.areas[span.index];
        skt_floor_kind kind = {1, room[span.index].low};
        if (area == RC_NULL_AREA ||
            (input.mark && !input.mark(point_of(floor, span).data(), &kind, input.user))) {
            area = RC_NULL_AREA;
            return;
        }
        area = area_for(kinds, kind);
        numbered = numbered && area != RC_NULL_AREA;
    });
    return numbered;
}

// Recast drops a region of one cell, which cuts a narrow passage that turns in a corner of the
// tile. Such a cell is given a neighbour.
void widen_lone_corners(const skt_voxels &voxels, rcCompactHeightfield &floor) {
    const int first = voxels.border;
    const int last = voxels.border + voxels.tile - 1;
    each_span(floor, voxels.border, [&](Span span) {
        const bool in_corner =
            (span.x == first || span.x == last) && (span.z == first || span.z == last);
        if (!in_corner || floor.areas[span.index] == RC_NULL_AREA) {
            return;
        }
        Span beside = span;
        Span ahead = span;
        if (!step(floor, beside, span.x == first ? 2 : 0) &&
            !step(floor, ahead, span.z == first ? 1 : 3)) {
            floor.areas[beside.index] = floor.areas[span.index];
        }
    });
}

} // namespace

skt_status skt::fit_floor(rcContext &log, const skt_tile_input &input, rcCompactHeightfield &floor,
                          Kinds &kinds) {
    const std::unique_ptr<Headroom, void (*)(void *)> room(
        static_cast<Headroom *>(skt_alloc(floor.spanCount, sizeof(Headroom))), skt_free);
    if (!room) {
        return SKT_NO_MEMORY;
    }
    if (input.voxels.height < input.voxels.standing) {
        find_low_floor(input.voxels, floor, room.get());
    }
    if (!erode(log, input, floor, room.get())) {
        return SKT_NO_MEMORY;
    }
    if (!number_kinds(input, floor, room.get(), kinds)) {
        return SKT_BAD_DATA;
    }
    if (input.keeps_narrows) {
        widen_lone_corners(input.voxels, floor);
    }
    return SKT_OK;
}
