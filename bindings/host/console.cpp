// The terminal that the command prints to.
#include "host.h"

#ifdef _WIN32

#include <windows.h>

bool host_errors_go_to_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

void host_use_utf8_console(void) {
    // The console outlives this process, so its code page is put back.
    static const struct Utf8Console {
        UINT before = GetConsoleOutputCP();
        Utf8Console() {
            SetConsoleOutputCP(CP_UTF8);
        }
        ~Utf8Console() {
            SetConsoleOutputCP(before);
        }
    } console;
}

#else

#include <unistd.h>

bool host_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

void host_use_utf8_console(void) {
}

#endif
