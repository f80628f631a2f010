// Choosing a place: for cover, a shot or an ambush. docs/tactics.md explains the terms.
#ifndef SKITTER_TACTICS_H
#define SKITTER_TACTICS_H

#include "skitter/world.h"

// Someone or somewhere that a query refers to. All zero is neither.
typedef struct skt_subject {
    skt_entity entity;
    const skt_vec3 *point; // if there is no entity
} skt_subject;

typedef struct skt_preference {
    skt_subject subject;
    float weight; // 0 or more; default 1
} skt_preference;

#define SKT_MAX_CANDIDATES 65536

typedef struct skt_query_def {
    // Whose body is to stand there, and whose own claim is no bar. It keeps the outcome, for
    // skt_agent_get_last_query. Default none.
    skt_entity agent;
    const skt_body *body; // default NULL: the agent's, or else the default body

    // The candidates: all over a ball, or else the nearest place to each of `points`.
    skt_subject around;      // needed unless there are `points`
    float radius;            // default 10 m
    float spacing;           // at least a 64th of the radius; default SKT_DEFAULT, an eighth
    skt_surface_kinds kinds; // default 0: the floor that the body walks on
    const skt_vec3 *points;
    uint32_t point_count;

    // NULL, or a term of your own for each of `points`. -INFINITY rejects it.
    const float *scores;

    // Filters.
    skt_subject hidden_from, visible_from, reachable_from;
    struct {
        skt_subject from;
        float min, max; // default 0 and INFINITY
    } distance;
    float height;        // that has to be hidden; default SKT_DEFAULT: the body's, or its crouch
    bool ignores_claims; // default false

    // With none of these and no `scores`, nearer to `around` is better. `behind` needs an entity.
    struct {
        skt_preference near_to, far_from, behind, above;
    } prefer;

    uint32_t count; // the most that are wanted; default 1
} skt_query_def;

SKT_API skt_query_def skt_query_defaults(const skt_world *world);

typedef enum skt_verdict {
    SKT_VERDICT_CHOSEN,
    SKT_VERDICT_OUTSCORED, // enough better ones passed, so its dear tests were never made
    SKT_VERDICT_OFF_MESH,  // one of `points`, with no place near it
    SKT_VERDICT_TOO_NEAR,
    SKT_VERDICT_TOO_FAR,
    SKT_VERDICT_CLAIMED,
    SKT_VERDICT_REJECTED, // by `scores`
    SKT_VERDICT_UNREACHABLE,
    SKT_VERDICT_IN_VIEW,
    SKT_VERDICT_OUT_OF_VIEW,
    SKT_VERDICT_COUNT,
} skt_verdict;

typedef struct skt_spot {
    skt_vec3 position, normal;
    skt_surface surface;
    float score;
    skt_verdict verdict;
    uint32_t index; // among the candidates, or `points`
    bool crouch;    // whether the body is hidden only if it does
} skt_spot;

// The spots belong to the world, and last until it next gives some.
typedef struct skt_spots {
    const skt_spot *items;
    uint32_t count;
    uint32_t candidates, rays; // how many the query had, and cast
} skt_spots;

// The best candidates that pass every filter, best first. There may be none.
SKT_API skt_status skt_world_query(skt_world *world, const skt_query_def *def, skt_spots *spots,
                                   skt_error *error);

// All of a query's candidates, after the tests that need no ray and no search. Those that pass are
// SKT_VERDICT_OUTSCORED. To add a term of your own, pass them back as `points`, with `scores`.
SKT_API skt_status skt_world_list_candidates(skt_world *world, const skt_query_def *def,
                                             skt_spots *spots, skt_error *error);

// False inside a hook once this step's queries have used their share of work. A query that can
// wait for a later step should then do so, and a crowd's are spread out.
SKT_API bool skt_world_can_query(skt_world *world);

// Every candidate of the last query that was made for an agent. It is for debugging: in no save or
// hash, and with no normals.
SKT_API skt_status skt_agent_get_last_query(skt_world *world, skt_entity agent, skt_spots *spots,
                                            skt_error *error);

// Whether none of an entity's body shows to `watcher` as it is now, whichever way that looks.
SKT_API skt_status skt_entity_is_hidden(skt_world *world, skt_entity entity, skt_subject watcher,
                                        bool *is_hidden, skt_error *error);

// Keeps others' queries from choosing a place within `radius` of a point; SKT_DEFAULT is three of
// the agent's radii. It replaces the agent's last claim, and a NULL `point` only ends that. One
// that is made in a leaf's hook ends when that leaf does.
SKT_API skt_status skt_agent_claim(skt_world *world, skt_entity agent, const skt_vec3 *point,
                                   float radius, skt_error *error);

typedef struct skt_claim_view {
    skt_entity agent;
    skt_vec3 position;
    float radius;
} skt_claim_view;

// The claim of the first agent after `after` that has one; false if there is none.
SKT_API bool skt_world_next_claim(const skt_world *world, skt_entity after, skt_claim_view *claim);

SKT_API const char *skt_verdict_name(skt_verdict verdict);

#endif
