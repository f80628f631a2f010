// A guard that walks between two posts, and chases whoever it sees.
#ifndef GUARD_H
#define GUARD_H

#include <skitter/skitter.h>

// The tag of the custom event that it emits on catching its target.
enum {
    GUARD_CAUGHT = 1
};

// What its hooks need. A game with many guards would look this up by the agent's id.
typedef struct guard {
    skt_world *world;
    skt_vec3 posts[2];
    int next_post;
} guard;

skt_status guard_tree_create(skt_tree **tree, skt_error *error);

// For skt_host, with a guard as `user`.
skt_reply guard_hook(const skt_hook_call *call, void *user);

#endif
