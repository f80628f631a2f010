// Builds and checks trees.
#include "tree/tree.h"

#include <math.h>

#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/names.h"

const char *skt_node_kind_name(skt_node_kind kind) {
    static const char *const names[SKT_NODE_KIND_COUNT] = {
        "sequence", "selector", "priority", "parallel", "race",   "random",     "utility",
        "machine",  "when",     "on",       "named",    "invert", "optional",   "loop",
        "retry",    "timeout",  "cooldown", "finally",  "option", "transition", "condition",
        "action",   "wait",     "state",    "task",
    };
    return (size_t)kind < SKT_COUNT_OF(names) ? names[kind] : NULL;
}

const char *skt_outcome_name(skt_outcome outcome) {
    static const char *const names[] = {"idle", "running", "success", "failure", "halted"};
    return (size_t)outcome < SKT_COUNT_OF(names) ? names[outcome] : NULL;
}

static bool child_count_fits(const skt_node *node) {
    if (node->kind <= SKT_NODE_MACHINE) {
        return node->child_count >= 1 && node->child_count <= SKT_MAX_CHILDREN;
    }
    if (node->kind == SKT_NODE_TRANSITION) {
        return node->child_count <= 1;
    }
    return node->child_count == (node->kind < SKT_NODE_CONDITION ? 1 : 0);
}

static bool belongs_under(skt_node_kind kind, skt_node_kind parent) {
    if (kind == SKT_NODE_TRANSITION) {
        return parent == SKT_NODE_MACHINE;
    }
    return (kind == SKT_NODE_OPTION) == (parent == SKT_NODE_RANDOM || parent == SKT_NODE_UTILITY);
}

static skt_status check_machine(const skt_tree *tree, uint32_t machine, skt_error *error) {
    uint32_t states = 0;
    bool past_states = false;
    SKT_EACH_CHILD(child, tree, machine) {
        const skt_node *node = &tree->nodes[child];
        if (node->kind != SKT_NODE_TRANSITION) {
            if (past_states) {
                return SKT_FAIL(error, SKT_INVALID, "node %u: a machine's states come first",
                                child);
            }
            states++;
            continue;
        }
        past_states = true;
        if (node->to >= states || (node->from >= states && node->from != SKT_NO_NODE)) {
            return SKT_FAIL(error, SKT_INVALID, "node %u: the machine has no such state", child);
        }
    }
    return SKT_OK;
}

static bool is_only_tests(const skt_tree *tree, uint32_t index) {
    switch (tree->nodes[index].kind) {
    case SKT_NODE_CONDITION:
    case SKT_NODE_SEQUENCE:
    case SKT_NODE_SELECTOR:
    case SKT_NODE_PRIORITY:
    case SKT_NODE_PARALLEL:
    case SKT_NODE_WHEN:
    case SKT_NODE_ON:
    case SKT_NODE_NAMED:
    case SKT_NODE_INVERT:
    case SKT_NODE_OPTIONAL:
    case SKT_NODE_COOLDOWN:
        SKT_EACH_CHILD(child, tree, index) {
            if (!tree->nodes[child].only_tests) {
                return false;
            }
        }
        return true;
    default:
        return false;
    }
}

static skt_status check_node(const skt_node *node, uint32_t index, skt_node_kind parent,
                             skt_error *error) {
    if (node->kind >= SKT_NODE_KIND_COUNT || node->test >= SKT_TEST_COUNT ||
        node->after > SKT_OUTCOME_FAILURE) {
        return SKT_FAIL(error, SKT_INVALID, "node %u: unknown kind, test or outcome", index);
    }
    const char *kind = skt_node_kind_name(node->kind);
    if (!child_count_fits(node)) {
        return SKT_FAIL(error, SKT_INVALID, "node %u: a %s cannot have %u children (limit %d)",
                        index, kind, node->child_count, SKT_MAX_CHILDREN);
    }
    if (!belongs_under(node->kind, parent)) {
        return SKT_FAIL(error, SKT_INVALID, "node %u: a %s cannot stand there", index, kind);
    }
    if (isnan(node->number)) {
        return SKT_FAIL(error, SKT_INVALID, "node %u: its number is NaN", index);
    }
    return SKT_OK;
}

static skt_status link_subtree(skt_tree *tree, uint32_t index, skt_node_kind parent, int depth,
                               skt_error *error) {
    if (index >= tree->node_count) {
        return SKT_FAIL(error, SKT_INVALID, "the child counts ask for more nodes than there are");
    }
    if (depth > SKT_MAX_DEPTH) {
        return SKT_FAIL(error, SKT_LIMIT, "the tree is deeper than the limit of %d", SKT_MAX_DEPTH);
    }
    skt_node *node = &tree->nodes[index];
    SKT_TRY(check_node(node, index, parent, error));

    uint32_t next = index + 1;
    for (uint32_t i = 0; i < node->child_count; i++) {
        SKT_TRY(link_subtree(tree, next, node->kind, depth + 1, error));
        next = tree->nodes[next].end;
    }
    node->end = (uint16_t)next;
    node->only_tests = is_only_tests(tree, index);
    return node->kind == SKT_NODE_MACHINE ? check_machine(tree, index, error) : SKT_OK;
}

static uint64_t digest_tree(const skt_tree *tree) {
    uint64_t digest = skt_digest_number(tree->revision, tree->think_rate);
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const skt_node *node = &tree->nodes[i];
        const uint32_t fields[] = {node->kind, node->test, node->after, node->computed,
                                   node->end,  node->from, node->to};
        for (size_t field = 0; field < SKT_COUNT_OF(fields); field++) {
            digest = skt_digest_integer(digest, fields[field]);
        }
        digest = skt_digest_text(skt_digest_number(digest, node->number), node->name);
    }
    return digest;
}

skt_status skt_tree_finish(skt_tree *tree, skt_error *error) {
    SKT_TRY(skt_check_not_negative("think_rate", tree->think_rate, error));
    SKT_TRY(link_subtree(tree, 0, SKT_NODE_SEQUENCE, 1, error));
    if (tree->nodes[0].end != tree->node_count) {
        return SKT_FAIL(error, SKT_INVALID, "node %u is nobody's child", tree->nodes[0].end);
    }
    tree->digest = digest_tree(tree);
    return SKT_OK;
}

skt_tree *skt_tree_alloc(uint32_t node_count) {
    skt_tree *tree = skt_alloc(1, sizeof *tree + node_count * sizeof(skt_node));
    if (tree) {
        tree->references = 1;
        tree->node_count = node_count;
    }
    return tree;
}

// Keeps a value that is out of range out of range, for check_node to refuse.
static uint8_t saturate(unsigned value) {
    return value < UINT8_MAX ? (uint8_t)value : UINT8_MAX;
}

static skt_status copy_nodes(skt_tree *tree, const skt_node_def *defs, skt_error *error) {
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const skt_node_def *def = &defs[i];
        tree->nodes[i] = (skt_node){
            .kind = saturate(def->kind),
            .test = saturate(def->test),
            .after = saturate(def->after),
            .computed = def->computed,
            .child_count = def->child_count < UINT16_MAX ? (uint16_t)def->child_count : UINT16_MAX,
            .from = def->from,
            .to = def->to,
            .number = def->number,
            .hint = skt_digest_number(skt_digest_text(SKT_EMPTY_DIGEST, def->hint), def->number),
        };
        if (def->name && *def->name) {
            tree->nodes[i].name = skt_copy_text(def->name);
            if (!tree->nodes[i].name) {
                return SKT_OUT_OF_MEMORY(error);
            }
        }
    }
    return SKT_OK;
}

skt_tree_def skt_tree_defaults(void) {
    return (skt_tree_def){0};
}

skt_status skt_tree_create(const skt_tree_def *def, skt_tree **tree, skt_error *error) {
    SKT_REQUIRE(tree, error);
    if (!def || !def->nodes || def->node_count == 0) {
        return SKT_FAIL(error, SKT_INVALID, "a tree needs at least one node");
    }
    if (def->node_count > SKT_MAX_NODES) {
        return SKT_FAIL(error, SKT_LIMIT, "the tree has %u nodes; the limit is %d", def->node_count,
                        SKT_MAX_NODES);
    }
    skt_tree *made = skt_tree_alloc(def->node_count);
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    made->think_rate = def->think_rate;
    made->revision = def->revision;

    skt_status status = copy_nodes(made, def->nodes, error);
    if (status == SKT_OK) {
        status = skt_tree_finish(made, error);
    }
    if (status != SKT_OK) {
        skt_tree_release(made);
        return status;
    }
    *tree = made;
    return SKT_OK;
}

void skt_tree_retain(skt_tree *tree) {
    if (tree) {
        tree->references++;
    }
}

void skt_tree_release(skt_tree *tree) {
    if (!tree || --tree->references > 0) {
        return;
    }
    for (uint32_t i = 0; i < tree->node_count; i++) {
        skt_free(tree->nodes[i].name);
    }
    skt_free(tree);
}

uint32_t skt_tree_node_count(const skt_tree *tree) {
    return tree ? tree->node_count : 0;
}

uint64_t skt_tree_digest(const skt_tree *tree) {
    return tree ? tree->digest : 0;
}
