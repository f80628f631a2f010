// The whole of skitter's C API.
#ifndef SKITTER_SKITTER_H
#define SKITTER_SKITTER_H

#include "skitter/bakes.h"
#include "skitter/base.h"
#include "skitter/body.h"
#include "skitter/brain.h"
#include "skitter/casts.h"
#include "skitter/draw.h"
#include "skitter/entity.h"
#include "skitter/fixture.h"
#include "skitter/flat.h"
#include "skitter/gait.h"
#include "skitter/ghost.h"
#include "skitter/legs.h"
#include "skitter/level.h"
#include "skitter/maths.h"
#include "skitter/orders.h"
#include "skitter/piece.h"
#include "skitter/query.h"
#include "skitter/save.h"
#include "skitter/senses.h"
#include "skitter/spline.h"
#include "skitter/stats.h"
#include "skitter/tactics.h"
#include "skitter/tree.h"
#include "skitter/world.h"

#endif
