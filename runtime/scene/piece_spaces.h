// The navmeshes and surface graphs of a scene that has pieces. `index` is a mesh's, in its chunk.
#ifndef SKT_SCENE_PIECE_SPACES_H
#define SKT_SCENE_PIECE_SPACES_H

#include "scene/chunk.h"
#include "scene/pieces.h"
#include "space/navmesh/composite.h"

// Adds the areas by which pieces bar the floor of the scene's own level. False when memory runs
// out.
bool skt_bar_level_floor(const skt_pieces *self, const skt_navmesh *mesh, skt_nav_areas *areas);

// Bakes each piece's level if need be, and chooses the variant that has its share of the edits.
skt_status skt_stage_pieces(skt_pieces *self, const skt_chunk *chunk, uint32_t index,
                            const skt_nav_edits *edits, skt_error *error);

// Finishes those variants. One that is past a limit gives way to the piece's last.
skt_status skt_finish_pieces(skt_pieces *self, uint32_t index, skt_error *error);

// Makes the mesh of them, and of the level's as it has been committed.
skt_status skt_compose_pieces(skt_pieces *self, const skt_chunk *chunk, uint32_t index,
                              const skt_nav_edits *edits, skt_error *error);

// Once every mesh has been composed: lets go of variants that none uses.
void skt_tidy_variants(skt_pieces *self);

// Bakes and joins the graphs if need be. The set lasts until the pieces next change.
skt_status skt_graphs_of_pieces(skt_pieces *self, const skt_body *body, const skt_graph_set **set,
                                skt_error *error);

#endif
