// The host's files and console, for C. Paths are UTF-8; on Windows, one that is not valid UTF-8 is
// taken to be in the ANSI code page. No call throws, and none calls Lua.
#ifndef BIND_HOST_H
#define BIND_HOST_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// What each does with the request's path, and what it puts in the result.
typedef enum host_operation {
    HOST_READ,        // the text is the file's first bytes, up to `size`
    HOST_WRITE,       // writes `other` in place, and waits until it is on the disk
    HOST_RENAME,      // replaces any file at `other`, and waits until the new name is on the disk
    HOST_SYNC_FOLDER, // waits until the names in it are on the disk
    HOST_IS_LINK,     // the number is 1 for a symbolic link
    HOST_LIST,        // the text is each name in the folder, with a zero after it
    HOST_MAKE_FOLDER, // with its parents; the number is 0 if it was there already
    HOST_REMOVE,      // a file, or an empty folder
    HOST_REMOVE_ALL,  // with all that it holds; links are not followed
    HOST_TO_UTF8,     // the text is the path in UTF-8 on Windows, and unchanged elsewhere

    // The text is the absolute path, through any links, with forward slashes. It need not exist.
    HOST_RESOLVE,

    // The text is "file", "folder", "other", or empty if nothing is there; the number is a file's
    // size. A link counts as what it leads to, and one that leads nowhere as "other".
    HOST_KIND,

    // The text stands for the time when a file was last written, in no particular unit.
    HOST_WRITTEN,
} host_operation;

typedef struct host_request {
    host_operation operation;
    const char *path, *other;
    size_t size;
} host_request;

typedef struct host_result {
    bool failed;
    const char *text; // after a failure, the cause
    size_t size;
    double number;
} host_result;

// Gives NULL if memory ran out.
host_result *host_run(host_request request);
void host_free(host_result *result);

bool host_errors_go_to_terminal(void);

// Has a Windows console show UTF-8 until this process ends.
void host_use_utf8_console(void);

#ifdef __cplusplus
}
#endif

#endif
