// What the fuzz targets share.
#ifndef SKT_FUZZ_HARNESS_H
#define SKT_FUZZ_HARNESS_H

#include "base/linkage.h"
#include "skitter/skitter.h"

// Each target defines this, under the name that libFuzzer calls.
// NOLINTNEXTLINE(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Ends the program, as a finding, unless a promise holds.
#define FUZZ_REQUIRE(holds) ((holds) ? (void)0 : fuzz_fail(#holds, __FILE__, __LINE__))
SKT_C_LINKAGE void fuzz_fail(const char *promise, const char *file, int line)
    __attribute__((noreturn));

// Counts the inputs that a reader took. A seed that is refused would leave the fuzzer at the door.
extern int fuzz_accepted;

SKT_C_LINKAGE bool fuzz_is_finite(skt_vec3 vector);

// The caller frees the bytes of these two with skt_bytes_free.
SKT_C_LINKAGE skt_bytes fuzz_read_file(const char *path);

// A copy with the right size and checksum in its envelope, and in those of the ghosts inside it.
SKT_C_LINKAGE skt_bytes fuzz_seal(const uint8_t *data, size_t size);

// Reads a level file, and adds all its parts to a level.
SKT_C_LINKAGE void fuzz_level_file(const skt_model_file *file);

// A new copy of yard.obj, the level of the saves and bakes.
SKT_C_LINKAGE skt_level *fuzz_yard(void);

// Draws, to nowhere.
SKT_C_LINKAGE void fuzz_draw(skt_world *world, skt_overlays overlays);

#endif
