// What the calls on worlds and entities share.
#ifndef BIND_WORLD_H
#define BIND_WORLD_H

#include "support/arguments.h"
#include "support/handles.h"

// Lays the table at `index`, which may be nil, over what is there. The body points into what this
// leaves on the stack.
void bind_read_body(lua_State *L, int index, const bind_core *core, skt_body *body);

// The same for its `legs` and `segments` alone; and sets those in the table on top.
void bind_legs_options(bind_options *options, const bind_core *core, skt_body *body);
void bind_set_legs(lua_State *L, const skt_body *body);

// For a table that the game gives to be filled.
void bind_check_array(lua_State *L, int index);

// Reads `body`, `senses` and `team` from the table at `index`, which may be nil.
void bind_read_traits(lua_State *L, int index, const bind_core *core, skt_agent_def *def);

// With a NULL `core`, only the form is checked.
void bind_layers_option(bind_options *options, const char *key, const bind_core *core,
                        skt_layers *layers);

// A table or an agent. If it is nil: the body of the agent at `subject`, if that is one; inside a
// hook, that agent's; or else the default.
skt_body bind_choose_body(lua_State *L, const bind_core *core, int index, int subject);

// The agent whose body that is, or none.
skt_entity bind_choose_agent(lua_State *L, const bind_core *core, int index, int subject);

// None if the option is nil.
skt_entity bind_entity_option(bind_options *options, const char *key, const bind_core *core);

// `surface`: one name, or an array of them. 0 if it is nil.
skt_surface_kinds bind_surface_option(bind_options *options);

// Gives `crawl`, filled in, or NULL if the option is nil.
const skt_crawl *bind_crawl_option(bind_options *options, float units_per_metre, skt_crawl *crawl);

// Sets `link` in the table on top to a fixture's handle, if it has one. The first argument is the
// world or an entity.
void bind_set_link(lua_State *L, skt_fixture link);

void bind_push_path(lua_State *L, bind_core *core, const skt_path *path);

#endif
