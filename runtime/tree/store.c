#include "tree/walker.h"

#include "base/names.h"

static void stream_node(skt_stream *stream, skt_node *node) {
    skt_stream_choice(stream, &node->kind, SKT_NODE_KIND_COUNT - 1);
    skt_stream_choice(stream, &node->test, SKT_TEST_COUNT - 1);
    skt_stream_choice(stream, &node->after, SKT_OUTCOME_FAILURE);
    SKT_STREAM(stream, &node->computed, &node->child_count, &node->from, &node->to, &node->number,
               &node->hint);

    const char *name = node->name;
    skt_stream_text(stream, &name);
    if (skt_is_reading(stream) && name) {
        node->name = skt_copy_text(name);
        stream->out_of_memory |= !node->name;
    }
}

void skt_stream_tree(skt_stream *stream, skt_tree **tree) {
    bool reading = skt_is_reading(stream);
    uint32_t count = reading ? 0 : (*tree)->node_count;
    skt_stream_count(stream, &count, SKT_MAX_NODES);
    if (reading) {
        *tree = skt_tree_alloc(count);
    }
    if (!*tree) {
        stream->out_of_memory = true;
        return;
    }

    SKT_STREAM(stream, &(*tree)->think_rate, &(*tree)->revision);
    for (uint32_t i = 0; i < count; i++) {
        stream_node(stream, &(*tree)->nodes[i]);
    }
    if (reading) {
        skt_stream_expect(stream, skt_tree_finish(*tree, NULL) == SKT_OK, "a tree is malformed");
        if (!skt_stream_ok(stream)) {
            skt_tree_release(*tree);
            *tree = NULL;
        }
    }
}

static bool may_resume_at(const skt_tree *tree, uint32_t node, uint32_t at) {
    if (at == 0 || (tree->nodes[node].kind == SKT_NODE_SEQUENCE && at == tree->nodes[node].end)) {
        return true;
    }
    SKT_EACH_CHILD(child, tree, node) {
        if (child == at) {
            return tree->nodes[child].kind != SKT_NODE_TRANSITION;
        }
    }
    return false;
}

void skt_stream_node_states(skt_stream *stream, const skt_tree *tree, skt_node_state *states) {
    for (uint32_t i = 0; i < tree->node_count; i++) {
        skt_node_state *state = &states[i];
        skt_stream_choice(stream, &state->status, SKT_OUTCOME_HALTED);
        SKT_STREAM(stream, &state->stale, &state->child, &state->since, &state->until,
                   &state->count, &state->retry_at);
        skt_stream_choice(stream, &state->strikes, UINT8_MAX);
        skt_stream_choice(stream, &state->wake_on, UINT8_MAX);
        if (skt_is_reading(stream)) {
            skt_stream_expect(stream, may_resume_at(tree, i, state->child),
                              "a node resumes nowhere");
        }
    }
}
