// Maths functions that give the same bits on every platform, which the C library's do not. Use them
// for whatever a game feeds to a world that must play alike everywhere.
//
// Angles are in radians. Infinities, NaN and signed zeros are treated as by the C library. A result
// is within one unit in its last place, or three for the tangent and the inverse functions.
#ifndef SKITTER_MATHS_H
#define SKITTER_MATHS_H

#include "skitter/base.h"

SKT_API double skt_sin(double angle);
SKT_API double skt_cos(double angle);
SKT_API double skt_tan(double angle);

SKT_API double skt_asin(double sine);
SKT_API double skt_acos(double cosine);
SKT_API double skt_atan2(double y, double x);

SKT_API double skt_exp(double x);
SKT_API double skt_log(double x);
SKT_API double skt_pow(double base, double exponent);

#endif
