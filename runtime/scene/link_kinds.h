// The kinds of link that a world has met. Name n is bit n - 1 of a skt_link_kinds. The table only
// grows, and is no part of a save: saves and hashes hold kinds by their text.
#ifndef SKT_SCENE_LINK_KINDS_H
#define SKT_SCENE_LINK_KINDS_H

#include "base/names.h"
#include "base/stream.h"
#include "skitter/fixture.h"

// Adds the name if it is new. `text` gets the table's own copy.
skt_status skt_find_link_kind(skt_names *kinds, const char **text, skt_link_kinds *bit,
                              skt_error *error);

// One kind, or NULL for none. Gives its bit.
skt_link_kinds skt_stream_link_kind(skt_stream *stream, skt_names *kinds, const char **text);
void skt_stream_link_kinds(skt_stream *stream, skt_names *kinds, skt_link_kinds *set);

#endif
