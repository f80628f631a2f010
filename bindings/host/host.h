// The host's files and console, for C. Paths are UTF-8; on Windows, one that is not valid UTF-8 is
// taken to be in the ANSI code page. No call throws, and none calls Lua.
#ifndef BIND_HOST_H
#define BIND_HOST_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a call gives, for host_free. It is NULL if memory ran out.
typedef struct host_result host_result;

typedef struct host_view {
    bool failed;
    const char *text; // after a failure, the cause
    size_t size;
    double number;
} host_view;

host_view host_view_of(const host_result *result);
void host_free(host_result *result);

// The text is the file's first bytes, up to `most`.
host_result *host_read(const char *path, size_t most);

// Writes in place, and waits until the bytes are on the disk.
host_result *host_write(const char *path, const char *bytes, size_t size);

// Replaces any file at `to`, and waits until the new name is on the disk.
host_result *host_rename(const char *from, const char *to);

// Waits until the names in a folder are on the disk.
host_result *host_sync_folder(const char *path);

// The text is "file", "folder", "other", or empty if nothing is there; the number is a file's size.
// A link counts as what it leads to, and one that leads nowhere as "other".
host_result *host_kind(const char *path);

// The number is 1 for a symbolic link.
host_result *host_is_link(const char *path);

// The text is each name in the folder, with a zero after it.
host_result *host_list(const char *path);

// With its parents. The number is 0 if it was there already.
host_result *host_make_folder(const char *path);

// A file, or an empty folder.
host_result *host_remove(const char *path);

// With all that it holds. Links are not followed.
host_result *host_remove_all(const char *path);

// The text is the absolute path, through any links, with forward slashes. It need not exist.
host_result *host_resolve(const char *path);

// The text is in UTF-8 on Windows, and unchanged elsewhere.
host_result *host_to_utf8(const char *text);

bool host_errors_go_to_terminal(void);

// Has a Windows console show UTF-8 until this process ends.
void host_use_utf8_console(void);

#ifdef __cplusplus
}
#endif

#endif
