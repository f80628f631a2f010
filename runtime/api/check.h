// The checks that the public calls share, and their conversions into core space.
#ifndef SKT_API_CHECK_H
#define SKT_API_CHECK_H

#include "sim/world.h"

static inline float skt_units_per_metre(const skt_world *world) {
    return world ? world->frame.units_per_metre : 1;
}

// Refuses `action` inside any callback but a hook. This and the next three also refuse no world.
skt_status skt_check_may_change(const skt_world *world, const char *action, skt_error *error);

// Refuses `action` inside any callback.
skt_status skt_check_idle(const skt_world *world, const char *action, skt_error *error);

skt_status skt_find_entity(const skt_world *world, skt_entity entity, skt_parts *found,
                           skt_error *error);
skt_status skt_find_agent(const skt_world *world, skt_entity agent, skt_parts *found,
                          skt_error *error);

// For an entity whose view is to be kept out of. Either may be none.
skt_status skt_check_watcher(const skt_world *world, skt_entity watcher, skt_entity agent,
                             skt_error *error);

// Checks a point from the game and brings it into core space.
skt_status skt_accept_point(const skt_world *world, const char *name, skt_vec3 point, vec3s *result,
                            skt_error *error);

// These check a length or a speed of 0 or more, or senses, and give them in metres.
skt_status skt_accept_length(const skt_world *world, const char *name, float given, float *length,
                             skt_error *error);
skt_status skt_accept_senses(const skt_world *world, const skt_senses *given, skt_senses *senses,
                             skt_error *error);

// For a call that sends or puts an agent somewhere: commits what its mesh should have by now.
skt_status skt_catch_up(skt_world *world, skt_error *error);

// Checks a body, and gives it in metres. It bakes nothing.
skt_status skt_convert_body(skt_world *world, const skt_body *given, skt_body *body,
                            skt_error *error);

// Checks a body from the game, and gives it in metres with its mesh, which is NULL in empty space.
skt_status skt_accept_body(skt_world *world, const skt_body *given, skt_body *body,
                           const skt_navmesh **mesh, skt_error *error);

// The same for a query, whose mesh lasts only until the world next changes.
skt_status skt_accept_query_body(skt_world *world, const skt_body *given, skt_body *body,
                                 const skt_navmesh **mesh, skt_error *error);

// The same, for a question that needs a floor whatever drives the body.
skt_status skt_accept_walker(skt_world *world, const skt_body *given, skt_body *body,
                             const skt_navmesh **mesh, skt_error *error);

// The same, with the space that has places of those kinds; or SKT_OFF_MESH if the level has none.
// The floor of a body that only walks is its mesh.
skt_status skt_accept_space(skt_world *world, const skt_body *given, skt_surface_kinds kinds,
                            skt_body *body, skt_space *space, skt_error *error);

// Checks how a body in metres is to crawl, where NULL is the default, and gives that in metres.
// The mode becomes SKT_CRAWL_OFF for a body that does not crawl, and in empty space.
skt_status skt_accept_crawl(skt_world *world, const skt_body *body, const skt_crawl *given,
                            skt_crawl *crawl, skt_error *error);

// The stream that a question draws on: inside a hook that agent's, and otherwise the world's.
skt_random *skt_query_random(skt_world *world);

#endif
