#include "space/surface/graph.h"

// A midpoint that leaves more than this share of the way on either side has led nowhere.
static const float LONGEST_HALF = 0.85F;

enum {
    MOST_HALVINGS = 48
};

bool skt_can_crawl(const skt_crawl_sphere *sphere, skt_surface_contact from, skt_surface_contact to,
                   void (*visit)(skt_surface_contact contact, void *user), void *user) {
    skt_surface_contact ahead[MOST_HALVINGS];
    uint32_t count = 0;
    while (true) {
        float length = glms_vec3_distance(from.centre, to.centre);
        if (length <= SKT_LONGEST_CRAWL_STEP * sphere->radius) {
            if (count == 0) {
                return true;
            }
            if (visit) {
                visit(to, user);
            }
            from = to;
            to = ahead[--count];
            continue;
        }

        skt_surface_contact middle;
        vec3s halfway = glms_vec3_center(from.centre, to.centre);
        if (count == MOST_HALVINGS ||
            !skt_project(sphere, halfway, sphere->radius + length / 2, &middle) ||
            glms_vec3_distance(from.centre, middle.centre) > LONGEST_HALF * length ||
            glms_vec3_distance(middle.centre, to.centre) > LONGEST_HALF * length) {
            return false;
        }
        ahead[count++] = to;
        to = middle;
    }
}
