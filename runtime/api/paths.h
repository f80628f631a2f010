// Paths as the game is given them.
#ifndef SKT_API_PATHS_H
#define SKT_API_PATHS_H

#include "sim/world.h"

// Whether a body that stands at `end` does not even touch `goal`.
bool skt_ends_short(const skt_body *body, vec3s end, vec3s goal);

// Builds a path for the game in the world's scratch: begin with room for `count`, then add each.
skt_status skt_begin_path(skt_world *world, uint32_t count, skt_path *path, skt_error *error);
void skt_extend_path(skt_world *world, skt_path *path, vec3s position, skt_leg leg, float speed);

// The space for a route in the mode of `crawl`. Where only the navmesh joins the ends of a surface
// route, that becomes a floor route which is never lifted, and `crawl` is changed to say so.
skt_status skt_choose_space(skt_world *world, const skt_body *body, const skt_navmesh *mesh,
                            const skt_route_query *query, skt_crawl *crawl, skt_space *space,
                            skt_error *error);

// As skt_extend_path, for a leg of a route. With `platforms`, its ends are anchors.
void skt_extend_route(skt_world *world, const skt_platforms *platforms, skt_path *path,
                      const vec3s ends[2], skt_leg leg, float speed);

#endif
