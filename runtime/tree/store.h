// Trees and node states in a save.
#ifndef SKT_TREE_STORE_H
#define SKT_TREE_STORE_H

#include "base/stream.h"
#include "tree/walker.h"

// When reading, makes the tree, or leaves NULL after a fault.
void skt_stream_tree(skt_stream *stream, skt_tree **tree);

void skt_stream_node_states(skt_stream *stream, const skt_tree *tree, skt_node_state *states);

#endif
