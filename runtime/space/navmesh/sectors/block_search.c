#include "space/navmesh/sectors/block_search.h"

#include "base/prefetch.h"

enum {
    MOST_ARRIVALS = 1 << 24, // that a float can number
    WORD_BITS = 32,
};

void skt_block_search_free(skt_block_search *search) {
    SKT_FREE_ALL(search->open.keys, search->visits, search->labels, search->arrivals,
                 search->slots);
}

bool skt_begin_block_search(skt_block_search *search, skt_sector *const *sectors,
                            uint32_t name_count, skt_aim aim, float batch) {
    search->sectors = sectors;
    search->aim = aim;
    search->batch = batch;
    search->goal = SKT_NO_INDEX;
    search->visit_count = 0;
    search->label_count = 0;
    if (search->slot_capacity < name_count) {
        skt_free(search->slots);
        search->slots = skt_alloc(name_count, sizeof *search->slots);
        search->slot_capacity = search->slots ? name_count : 0;
    }
    return search->slot_capacity >= name_count;
}

// From four exits on.
static skt_f4 least_rests(const skt_aim *aim, const skt_sector *sector, uint32_t exit) {
    skt_f4 square = f4_all(0);
    for (int axis = 0; axis < 3; axis++) {
        skt_f4 offset = f4_sub(f4_load(&sector->points[axis][exit]), f4_all(aim->point.raw[axis]));
        square = f4_add(square, f4_mul(offset, offset));
    }
    skt_f4 length = f4_sqrt(square);
    skt_f4 rests = f4_all(0);
    for (size_t i = 0; i < SKT_COUNT_OF(aim->bounds); i++) {
        skt_cost_bound bound = aim->bounds[i];
        rests = f4_max(rests, f4_sub(f4_mul(length, f4_all(bound.price)), f4_all(bound.saving)));
    }
    return rests;
}

static void forget(skt_labels *labels) {
    f4_store(labels->costs, f4_all(INFINITY));
    f4_store(labels->estimates, f4_all(INFINITY));
    f4_store(labels->arrivals, f4_all(0));
}

// Adds a visit to each of a run of a sector's blocks. Gives the first, or SKT_NO_INDEX.
static uint32_t add_visits(skt_block_search *search, const skt_sector *sector, uint32_t first_block,
                           uint32_t count) {
    const skt_block *blocks = &sector->blocks[first_block];
    uint32_t end_exit = blocks[count - 1].first_exit + blocks[count - 1].stride;
    uint32_t labels = (end_exit - blocks->first_exit) / SKT_LANES;
    if (!SKT_RESERVE(search->visits, search->visit_capacity, search->visit_count + count) ||
        !SKT_RESERVE(search->labels, search->label_capacity, search->label_count + labels + 1)) {
        return SKT_NO_INDEX;
    }
    uint32_t first = search->visit_count;
    for (const skt_block *block = blocks; block < blocks + count; block++) {
        uint32_t offset = (block->first_exit - blocks->first_exit) / SKT_LANES;
        search->visits[search->visit_count++] =
            (skt_block_visit){.sector = sector,
                              .costs = &sector->costs[block->first_cost],
                              .exits = &sector->exits[block->first_exit],
                              .first_labels = search->label_count + offset,
                              .first_of_sector = first,
                              .block = (uint16_t)(block - sector->blocks),
                              .gate_count = block->gate_count,
                              .stride = block->stride,
                              .estimate = INFINITY};
    }
    for (uint32_t exit = blocks->first_exit; exit < end_exit; exit += SKT_LANES) {
        skt_labels *next = &search->labels[search->label_count++];
        forget(next);
        f4_store(next->rests, least_rests(&search->aim, sector, exit));
    }
    search->slots[sector->name] = first;
    return first;
}

static uint32_t find_visit(const skt_block_search *search, const skt_sector *sector) {
    uint32_t slot = search->slots[sector->name];
    bool is_known = slot < search->visit_count && search->visits[slot].sector == sector;
    return is_known ? slot : SKT_NO_INDEX;
}

uint32_t skt_open_sector(skt_block_search *search, const skt_sector *sector) {
    uint32_t first = find_visit(search, sector);
    return first != SKT_NO_INDEX ? first : add_visits(search, sector, 0, sector->region_count);
}

static skt_labels *labels_of(const skt_block_search *search, uint32_t visit, uint32_t exit) {
    return &search->labels[search->visits[visit].first_labels + exit / SKT_LANES];
}

void skt_shut_exit(skt_block_search *search, uint32_t visit, uint32_t exit) {
    labels_of(search, visit, exit)->rests[exit % SKT_LANES] = INFINITY;
}

void skt_rewind_block_search(skt_block_search *search) {
    for (uint32_t i = 0; i < search->label_count; i++) {
        forget(&search->labels[i]);
    }
    for (uint32_t i = 0; i < search->visit_count; i++) {
        search->visits[i].estimate = INFINITY;
    }
}

static inline float least_of(skt_f4 four) {
    float lanes[SKT_LANES];
    f4_store(lanes, four);
    return glm_min(glm_min(lanes[0], lanes[1]), glm_min(lanes[2], lanes[3]));
}

static inline bool queue(skt_block_search *search, uint32_t visit, float estimate) {
    if (!(estimate < search->visits[visit].estimate)) {
        return true;
    }
    search->visits[visit].estimate = estimate;
    return skt_heap_push(&search->open, estimate, visit);
}

// Keeps the ways from an arrival to its block's exits that are the best yet. Gives the least
// estimate of any exit that waits.
static inline skt_f4 relax(skt_block_search *search, uint32_t arrival, const float *row) {
    const skt_block_visit *visit = &search->visits[search->arrivals[arrival].visit];
    const skt_f4 cost = f4_all(search->arrivals[arrival].cost);
    const skt_f4 number = f4_all((float)arrival);
    skt_labels *labels = &search->labels[visit->first_labels];
    skt_f4 least = f4_all(INFINITY);
    for (const float *end = row + visit->stride; row < end; row += SKT_LANES, labels++) {
        skt_f4 costs = f4_add(cost, f4_load(row));
        skt_f4 known = f4_load(labels->costs);
        skt_m4 gains = f4_less(costs, known);
        skt_f4 estimates =
            f4_select(gains, f4_add(costs, f4_load(labels->rests)), f4_load(labels->estimates));
        f4_store(labels->costs, f4_min(costs, known));
        f4_store(labels->estimates, estimates);
        f4_store(labels->arrivals, f4_select(gains, number, f4_load(labels->arrivals)));
        least = f4_min(least, estimates);
    }
    return least;
}

// Fills in the block and the entry that an exit into another sector leads to.
static bool enter_sector(skt_block_search *search, const skt_exit *exit,
                         skt_block_arrival *arrival) {
    const skt_sector *sector = search->sectors[exit->sector];
    uint32_t first = find_visit(search, sector);
    if (first == SKT_NO_INDEX) {
        first = sector->trees ? add_visits(search, sector, sector->region_count, 1)
                              : skt_open_sector(search, sector);
    }
    if (first == SKT_NO_INDEX) {
        return false;
    }
    uint32_t port = skt_index_map_get(&sector->ports, exit->key);
    if (port == SKT_NO_INDEX) {
        arrival->visit = SKT_NO_INDEX;
    } else if (search->visits[first].block == sector->region_count) {
        arrival->visit = first;
        arrival->entry = (uint16_t)port;
    } else {
        arrival->visit = first + sector->port_entries[port].block;
        arrival->entry = sector->port_entries[port].index;
    }
    return true;
}

// No route gains by turning back at a gate. So one that comes in by a gate closes it, and is of no
// use if the gate has been reached as cheaply from inside.
static inline bool pass_gate(const skt_block_search *search, const skt_block_arrival *arrival) {
    skt_labels *labels = labels_of(search, arrival->visit, arrival->entry);
    uint32_t lane = arrival->entry % SKT_LANES;
    if (labels->costs[lane] <= arrival->cost) {
        return false;
    }
    labels->costs[lane] = arrival->cost;
    labels->estimates[lane] = INFINITY;
    return true;
}

static inline const float *row_of(const skt_block_search *search,
                                  const skt_block_arrival *arrival) {
    const skt_block_visit *visit = &search->visits[arrival->visit];
    return &visit->costs[(size_t)arrival->entry * visit->stride];
}

// Adds an arrival for each exit of a block whose estimate is at most `limit`, and queues the block
// for the rest. For now those arrivals name the block that they leave.
static bool take_exits(skt_block_search *search, uint32_t index, float limit) {
    skt_block_visit *visit = &search->visits[index];
    uint32_t most = search->arrival_count + visit->stride;
    if (most > MOST_ARRIVALS || !SKT_RESERVE(search->arrivals, search->arrival_capacity, most)) {
        return false;
    }
    skt_f4 least = f4_all(INFINITY);
    skt_labels *labels = &search->labels[visit->first_labels];
    skt_block_arrival *next = &search->arrivals[search->arrival_count];
    for (uint32_t first = 0; first < visit->stride; first += WORD_BITS) {
        // The bits of many labels are gathered, for fewer branches to guess.
        uint32_t count = visit->stride - first < WORD_BITS ? visit->stride - first : WORD_BITS;
        unsigned due = 0;
        for (uint32_t i = 0; i < count; i += SKT_LANES) {
            float *estimates = labels[(first + i) / SKT_LANES].estimates;
            skt_m4 is_due = f4_at_most(f4_load(estimates), f4_all(limit));
            skt_f4 left = f4_select(is_due, f4_all(INFINITY), f4_load(estimates));
            f4_store(estimates, left);
            least = f4_min(least, left);
            due |= m4_lanes(is_due) << i;
        }
        while (due != 0) {
            uint32_t exit = first + skt_take_lane(&due);
            const skt_labels *own = &labels[exit / SKT_LANES];
            SKT_PREFETCH_LINE(&visit->exits[exit]);
            *next++ = (skt_block_arrival){.visit = index,
                                          .parent = (uint32_t)own->arrivals[exit % SKT_LANES],
                                          .exit = (uint16_t)exit,
                                          .cost = own->costs[exit % SKT_LANES]};
        }
    }
    search->arrival_count = (uint32_t)(next - search->arrivals);
    visit->estimate = INFINITY;
    return queue(search, index, least_of(least));
}

static void prefetch_ports(const skt_block_search *search, uint32_t first) {
    for (uint32_t i = first; i < search->arrival_count; i++) {
        const skt_block_visit *visit = &search->visits[search->arrivals[i].visit];
        const skt_exit *exit = &visit->exits[search->arrivals[i].exit];
        const skt_index_map *ports = &search->sectors[exit->sector]->ports;
        if (ports->count > 0) {
            SKT_PREFETCH_LINE(&ports->slots[skt_index_map_home(ports, exit->key)]);
        }
    }
}

// Takes the latest arrivals through their exits, and drops those that are of no use.
static bool cross_exits(skt_block_search *search, uint32_t first) {
    uint32_t kept = first;
    for (uint32_t i = first; i < search->arrival_count; i++) {
        skt_block_arrival arrival = search->arrivals[i];
        const skt_block_visit *left = &search->visits[arrival.visit];
        const skt_exit *exit = &left->exits[arrival.exit];
        bool is_gate = arrival.exit < left->gate_count;
        arrival.visit = left->first_of_sector + exit->entry.block;
        arrival.entry = exit->entry.index;
        if (exit->sector != left->sector->name && !enter_sector(search, exit, &arrival)) {
            return false;
        }
        if (arrival.visit != SKT_NO_INDEX && (!is_gate || pass_gate(search, &arrival))) {
            search->arrivals[kept++] = arrival;
            skt_prefetch(row_of(search, &arrival),
                         search->visits[arrival.visit].stride * sizeof(float) + 1);
        }
    }
    search->arrival_count = kept;
    return true;
}

static bool cross_blocks(skt_block_search *search, uint32_t first) {
    bool ok = true;
    for (uint32_t i = first; i < search->arrival_count && ok; i++) {
        const skt_block_arrival *arrival = &search->arrivals[i];
        if (arrival->visit == search->goal &&
            arrival->cost + search->goal_costs[arrival->entry] < search->best_cost) {
            search->best_cost = arrival->cost + search->goal_costs[arrival->entry];
            search->best_arrival = i;
        }
        skt_f4 least = relax(search, i, row_of(search, arrival));
        bool is_last = i + 1 == search->arrival_count || arrival[1].visit != arrival->visit;
        ok = !is_last || queue(search, arrival->visit, least_of(least));
    }
    return ok;
}

// Little of what a search reads is in any cache. So each stage is done for the whole batch, and
// asks for the memory that the next will need.
static bool take_batch(skt_block_search *search) {
    float limit = glm_min(skt_heap_least(&search->open) + search->batch, search->best_cost);
    uint32_t first = search->arrival_count;
    while (search->open.count > 0 && skt_heap_least(&search->open) <= limit) {
        float estimate = skt_heap_least(&search->open);
        uint32_t next = skt_heap_pop(&search->open);
        if (search->visits[next].estimate == estimate && !take_exits(search, next, limit)) {
            return false;
        }
    }
    if (search->sectors) {
        prefetch_ports(search, first);
    }
    return cross_exits(search, first) && cross_blocks(search, first);
}

bool skt_run_block_search(skt_block_search *search, uint32_t visit, const float *costs) {
    search->open.count = 0;
    search->arrival_count = 0;
    search->best_cost = INFINITY;
    search->best_arrival = SKT_NO_INDEX;
    bool ok = SKT_APPEND(search->arrivals, search->arrival_count, search->arrival_capacity,
                         (skt_block_arrival){.visit = visit, .parent = SKT_NO_INDEX}) &&
              queue(search, visit, least_of(relax(search, 0, costs)));
    while (ok && search->open.count > 0 && skt_heap_least(&search->open) < search->best_cost) {
        ok = take_batch(search);
    }
    return ok;
}
