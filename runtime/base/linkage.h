// Marks the internal functions that cross between C and the C++ shims.
#ifndef SKT_BASE_LINKAGE_H
#define SKT_BASE_LINKAGE_H

#ifdef __cplusplus
#define SKT_C_LINKAGE extern "C"
#else
#define SKT_C_LINKAGE
#endif

#endif
