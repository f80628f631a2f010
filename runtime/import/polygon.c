#include "import/polygon.h"

#include <math.h>

static void position_of(const skt_model *model, const skt_corner *corner, double position[3]) {
    skt_vec3 vertex = model->vertices[corner->vertex];
    position[0] = vertex.x;
    position[1] = vertex.y;
    position[2] = vertex.z;
}

// Newell's sum, which suits concave and slightly warped faces.
static void find_normal(const skt_model *model, const skt_corner *corners, uint32_t count,
                        double normal[3]) {
    normal[0] = normal[1] = normal[2] = 0;
    for (uint32_t i = 0; i < count; i++) {
        double a[3];
        double b[3];
        position_of(model, &corners[i], a);
        position_of(model, &corners[corners[i].next], b);
        normal[0] += (a[1] - b[1]) * (a[2] + b[2]);
        normal[1] += (a[2] - b[2]) * (a[0] + b[0]);
        normal[2] += (a[0] - b[0]) * (a[1] + b[1]);
    }
}

// Links the corners in a ring, and lays them in a plane where they run anticlockwise.
static void flatten(const skt_model *model, skt_corner *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
    double normal[3];
    find_normal(model, corners, count, normal);
    int axis = fabs(normal[1]) > fabs(normal[0]) ? 1 : 0;
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    for (uint32_t i = 0; i < count; i++) {
        double position[3];
        position_of(model, &corners[i], position);
        corners[i].x = position[(axis + 1) % 3];
        corners[i].y = normal[axis] < 0 ? -position[(axis + 2) % 3] : position[(axis + 2) % 3];
    }
}

// Positive when the way from a through b to c turns left.
static double turn(const skt_corner *a, const skt_corner *b, const skt_corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool same_place(const skt_corner *a, const skt_corner *b) {
    return a->x == b->x && a->y == b->y;
}

static bool is_convex(const skt_corner *corners, uint32_t count) {
    for (const skt_corner *b = corners; b < corners + count; b++) {
        const skt_corner *a = &corners[b->previous];
        // A repeated corner can hide a turn to the right.
        if (turn(a, b, &corners[b->next]) < 0 || same_place(a, b)) {
            return false;
        }
        if (turn(corners, a, b) < 0) {
            return false;
        }
    }
    return true;
}

static bool is_ear(const skt_corner *corners, const skt_corner *b) {
    const skt_corner *a = &corners[b->previous];
    const skt_corner *c = &corners[b->next];
    double area = turn(a, b, c);
    if (area == 0) {
        // A repeated corner or a spike can go. One on a straight side is kept for its neighbours.
        return (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y) <= 0;
    }
    if (area < 0) {
        return false;
    }
    for (const skt_corner *p = &corners[c->next]; p != a; p = &corners[p->next]) {
        bool inside = turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0;
        // The two sides of a bridge to a hole pass through the same places.
        if (inside && !same_place(p, a) && !same_place(p, b) && !same_place(p, c)) {
            return false;
        }
    }
    return true;
}

static skt_status add_fan(skt_model *model, const skt_corner *corners, const skt_corner *hub) {
    for (const skt_corner *b = &corners[hub->next]; &corners[b->next] != hub;
         b = &corners[b->next]) {
        if (!skt_model_add_triangle(model, hub->vertex, b->vertex, corners[b->next].vertex)) {
            return SKT_NO_MEMORY;
        }
    }
    return SKT_OK;
}

static skt_status clip_ears(skt_model *model, skt_corner *corners, uint32_t count) {
    const skt_corner *tip = corners;
    uint32_t misses = 0;
    while (count > 3 && misses < count) {
        skt_corner *before = &corners[tip->previous];
        skt_corner *after = &corners[tip->next];
        if (!is_ear(corners, tip)) {
            misses++;
            tip = after;
            continue;
        }
        if (!skt_model_add_triangle(model, before->vertex, tip->vertex, after->vertex)) {
            return SKT_NO_MEMORY;
        }
        before->next = tip->next;
        after->previous = tip->previous;
        count--;
        misses = 0;
        tip = before;
    }
    // What is left is a triangle, or crosses itself and has no right answer.
    return add_fan(model, corners, tip);
}

skt_status skt_model_add_polygon(skt_model *model, skt_corner *corners, uint32_t count) {
    if (count == 3) {
        bool added =
            skt_model_add_triangle(model, corners[0].vertex, corners[1].vertex, corners[2].vertex);
        return added ? SKT_OK : SKT_NO_MEMORY;
    }
    flatten(model, corners, count);
    if (is_convex(corners, count)) {
        return add_fan(model, corners, corners);
    }
    return count > SKT_MAX_CONCAVE_CORNERS ? SKT_LIMIT : clip_ears(model, corners, count);
}
