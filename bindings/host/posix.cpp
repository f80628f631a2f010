// Programs and the terminal, on Linux and macOS.
#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "host/result.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

static bool is_set_by(const char *const *variables, const char *variable) {
    const size_t name_size = std::strcspn(variable, "=") + 1;
    for (; *variables; variables++) {
        if (std::strncmp(*variables, variable, name_size) == 0) {
            return true;
        }
    }
    return false;
}

static std::vector<const char *> environment_with(const char *const *variables) {
    std::vector<const char *> all;
    for (char **inherited = environ; *inherited; inherited++) {
        if (!is_set_by(variables, *inherited)) {
            all.push_back(*inherited);
        }
    }
    for (; *variables; variables++) {
        all.push_back(*variables);
    }
    all.push_back(nullptr);
    return all;
}

// Gives an error number, as the two functions below do.
static int redirect(posix_spawn_file_actions_t *actions, int descriptor, const char *path) {
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    return path ? posix_spawn_file_actions_addopen(actions, descriptor, path, flags, 0666) : 0;
}

static int start(const host_command &command, pid_t *child) {
    const std::vector<const char *> environment = environment_with(command.variables);
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = redirect(&actions, STDOUT_FILENO, command.output);
    if (!error) {
        error = redirect(&actions, STDERR_FILENO, command.errors);
    }
    if (!error) {
        error = posix_spawnp(child, command.words[0], &actions, nullptr,
                             const_cast<char *const *>(command.words),
                             const_cast<char *const *>(environment.data()));
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static int wait_for(pid_t child, double *exit_status) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return errno;
        }
    }
    *exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return 0;
}

host_result *host_run(const host_command *command) {
    return host::attempt([&](host_result &result) {
        pid_t child = 0;
        const int error = start(*command, &child);
        return std::error_code(error ? error : wait_for(child, &result.number),
                               std::generic_category());
    });
}

bool host_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

void host_use_utf8_console(void) {
}

#endif
