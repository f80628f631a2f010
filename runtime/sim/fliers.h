// Taking off and landing. A flier in the air has no mesh and no platforms, so that one which never
// lands costs no bake.
#ifndef SKT_SIM_FLIERS_H
#define SKT_SIM_FLIERS_H

#include "sim/world.h"

// Puts an agent into the air or the water, where it is. Its order goes on.
void skt_take_wing(skt_world *world, uint32_t slot);

// Hands one that is aloft to its mesh or its platforms. It falls, unless it `alights`.
void skt_fold_wings(skt_world *world, uint32_t slot, const skt_navmesh *mesh,
                    const skt_platforms *platforms, bool alights);

// The same within a step, which finds those for it. If it cannot, the body stays aloft.
void skt_leave_volume(skt_world *world, uint32_t slot, bool alights);

#endif
