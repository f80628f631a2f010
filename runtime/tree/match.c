// Finds which nodes of an edited tree are the nodes of the tree before it.
//
// Children of matched parents pair up by likeness, best pair first, so adding, removing or
// reordering siblings loses none. What is left over is then sought anywhere, which finds a state
// that was wrapped in a new parent.
#include "tree/match.h"

#include "base/digest.h"
#include "base/error.h"

typedef struct traits {
    uint64_t label;   // kind and name: only nodes with one label can match
    uint64_t subtree; // every label and hint below
    uint64_t names;   // a bit for each name below
    uint32_t earlier; // the sibling before it, or else its parent
} traits;

typedef struct matcher {
    skt_tree_match *match;
    traits *old, *new;
} matcher;

static void describe(const skt_tree *tree, traits *all) {
    for (uint32_t i = tree->node_count; i-- > 0;) {
        const skt_node *node = &tree->nodes[i];
        traits *own = &all[i];
        own->label = skt_digest_integer(skt_digest_text(SKT_EMPTY_DIGEST, node->name), node->kind);
        own->subtree = skt_digest_integer(own->label, node->hint);
        own->names = node->name ? UINT64_C(1) << (own->label % 64) : 0;

        uint32_t earlier = i;
        SKT_EACH_CHILD(child, tree, i) {
            own->subtree = skt_digest_integer(own->subtree, all[child].subtree);
            own->names |= all[child].names;
            all[child].earlier = earlier;
            earlier = child;
        }
    }
}

static int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

// 0 when the nodes cannot match.
static int likeness(const matcher *self, uint32_t old, uint32_t new) {
    enum {
        IDENTICAL = 1000,
        SAME_NAMES = 400,
        SAME_HINT = 100,
        SAME_NEIGHBOUR = 50
    };
    const skt_tree_match *match = self->match;
    const traits *a = &self->old[old];
    const traits *b = &self->new[new];
    if (a->label != b->label || match->heir[old] != SKT_NO_NODE ||
        match->source[new] != SKT_NO_NODE) {
        return 0;
    }

    int score = 1;
    int all_names = count_bits(a->names | b->names);
    if (all_names > 0) {
        score += SAME_NAMES * count_bits(a->names & b->names) / all_names;
    }
    score += a->subtree == b->subtree ? IDENTICAL : 0;
    score += match->from->nodes[old].hint == match->to->nodes[new].hint ? SAME_HINT : 0;
    score += match->heir[a->earlier] == b->earlier ? SAME_NEIGHBOUR : 0;
    return score;
}

static void pair(const matcher *self, uint32_t old, uint32_t new) {
    skt_tree_match *match = self->match;
    match->heir[old] = new;
    match->source[new] = old;

    for (;;) {
        int best = 0;
        uint32_t best_old = 0;
        uint32_t best_new = 0;
        SKT_EACH_CHILD(old_child, match->from, old) {
            SKT_EACH_CHILD(new_child, match->to, new) {
                int score = likeness(self, old_child, new_child);
                if (score > best) {
                    best = score;
                    best_old = old_child;
                    best_new = new_child;
                }
            }
        }
        if (best == 0) {
            return;
        }
        pair(self, best_old, best_new);
    }
}

static void pair_moved(const matcher *self, uint32_t new) {
    const skt_node *node = &self->match->to->nodes[new];
    int best = 0;
    uint32_t best_old = 0;
    for (uint32_t old = 0; old < self->match->from->node_count; old++) {
        bool recognisable = node->name || self->old[old].subtree == self->new[new].subtree;
        int score = recognisable ? likeness(self, old, new) : 0;
        if (score > best) {
            best = score;
            best_old = old;
        }
    }
    if (best > 0) {
        pair(self, best_old, new);
    }
}

static void pair_all(const matcher *self) {
    skt_tree_match *match = self->match;
    if (skt_match_is_identity(match)) {
        for (uint32_t i = 0; i < match->to->node_count; i++) {
            match->source[i] = match->heir[i] = i;
        }
        return;
    }

    memset(match->source, 0xff, match->to->node_count * sizeof *match->source);
    memset(match->heir, 0xff, match->from->node_count * sizeof *match->heir);
    describe(match->from, self->old);
    describe(match->to, self->new);
    if (likeness(self, 0, 0) > 0) {
        pair(self, 0, 0);
    }
    for (uint32_t new = 0; new < match->to->node_count; new ++) {
        if (match->source[new] == SKT_NO_NODE) {
            pair_moved(self, new);
        }
    }
}

bool skt_match_is_identity(const skt_tree_match *match) {
    return match->from->digest == match->to->digest &&
           match->from->node_count == match->to->node_count;
}

skt_status skt_tree_match_create(skt_tree *from, skt_tree *to, skt_tree_match **match,
                                 skt_error *error) {
    SKT_REQUIRE(match, error);
    if (!from || !to) {
        return SKT_FAIL(error, SKT_INVALID, "matching needs two trees");
    }
    size_t both = (size_t)from->node_count + to->node_count;
    skt_tree_match *made = skt_alloc(1, sizeof *made + both * sizeof(uint32_t));
    traits *all = skt_alloc(both, sizeof *all);
    if (!made || !all) {
        skt_free(made);
        skt_free(all);
        return SKT_OUT_OF_MEMORY(error);
    }

    skt_tree_retain(from);
    skt_tree_retain(to);
    uint32_t *maps = (uint32_t *)(made + 1);
    *made = (skt_tree_match){from, to, maps, maps + to->node_count};
    pair_all(&(matcher){made, all, all + from->node_count});
    skt_free(all);
    *match = made;
    return SKT_OK;
}

void skt_tree_match_destroy(skt_tree_match *match) {
    if (match) {
        skt_tree_release(match->from);
        skt_tree_release(match->to);
        skt_free(match);
    }
}

uint32_t skt_tree_match_source(const skt_tree_match *match, uint32_t node) {
    return match && node < match->to->node_count ? match->source[node] : SKT_NO_NODE;
}
