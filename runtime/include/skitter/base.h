// Types, error reporting and memory, shared by the whole API.
//
// Start each `_def`, body, senses and crawl from its `_defaults` function, and any other struct
// that you fill in from zero, since fields may be added. A callback takes its `user` last. An
// enum's `_name` function gives the short stable name that Lua uses, or NULL for a value out of
// range.
#ifndef SKITTER_BASE_H
#define SKITTER_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SKT_API extern "C"
#else
#define SKT_API
#endif

#define SKT_VERSION "0.2.0"

// In place of a speed, a length or an angle, where its comment names a default.
#define SKT_DEFAULT (-1.0F)

// A point or a direction, in the game's own axes and units.
typedef struct skt_vec3 {
    float x, y, z;
} skt_vec3;

// A rotation.
typedef struct skt_quat {
    float x, y, z, w;
} skt_quat;

typedef enum skt_status {
    SKT_OK,

    // Mistakes: the call was wrong, and nothing has changed.
    SKT_INVALID,    // an argument is out of range, not finite or missing
    SKT_UNKNOWN_ID, // the entity or fixture has been removed, or never was
    SKT_BUSY,       // not allowed now: inside a hook, or on a level that is in use
    SKT_LIMIT,      // past one of the stated limits

    // Outcomes: the call was right, and this is its answer.
    SKT_NO_MEMORY,
    SKT_BAD_DATA,    // a file or byte string cannot be read
    SKT_OFF_MESH,    // no floor near the point
    SKT_UNREACHABLE, // no route
    SKT_CANCELLED,   // by the game's progress callback
} skt_status;

// Calls that can fail for more than one cause take one of these last, or NULL. It is written only
// on failure.
//
// Given NULL for a pointer that they need, they give SKT_INVALID. A call that has no status then
// does nothing, and gives 0, false, NULL or the defaults.
typedef struct skt_error {
    skt_status status;
    char message[320];
} skt_error;

// Such as "off_mesh". This one is never NULL, so that it can always be printed.
SKT_API const char *skt_status_name(skt_status status);

// Bytes that skitter has made, and that the caller frees.
typedef struct skt_bytes {
    uint8_t *data;
    size_t size;
} skt_bytes;

// Leaves `bytes` empty.
SKT_API void skt_bytes_free(skt_bytes *bytes);

// A quick digest that tells changed bytes apart, and is the same on every machine. It is no defence
// against forgery.
SKT_API uint64_t skt_digest(const void *bytes, size_t size);

typedef void skt_job(uint32_t index, void *context);

// A host's own threads. `run` calls `job` once for each index below `count`, in any order and on
// any threads, and returns when all are done. Jobs never wait for each other.
typedef struct skt_job_system {
    void (*run)(uint32_t count, skt_job *job, void *context, void *user);
    void *user;
} skt_job_system;

// Acts as realloc does, and frees when `size` is 0. Blocks must be aligned to 16 bytes.
typedef void *skt_allocator(void *block, size_t size, void *user);

// Routes skitter's memory through `allocator`; NULL goes back to the C library's. It holds
// for the whole process, so set it while no skitter object exists. A world with several threads
// calls it from all of them at once while it bakes.
//
// Recast and tinygltf keep their own allocators: see docs/safety.md.
SKT_API void skt_set_allocator(skt_allocator *allocator, void *user);

#endif
