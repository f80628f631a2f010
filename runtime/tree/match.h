#ifndef SKT_TREE_MATCH_H
#define SKT_TREE_MATCH_H

#include "tree/walker.h"

struct skt_tree_match {
    skt_tree *from, *to;
    uint32_t *source; // for each node of `to`
    uint32_t *heir;   // for each node of `from`
};

// Whether the two trees do the very same, so that node states carry over untouched.
bool skt_match_is_identity(const skt_tree_match *match);

// Fills zeroed `states` for the new tree from the walker's, which is on the old one, and halts
// with the old hooks whatever does not live on.
void skt_carry_states(skt_walker *walker, const skt_tree_match *match, skt_node_state *states);

#endif
