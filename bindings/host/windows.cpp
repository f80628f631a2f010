// Programs and the console, on Windows.
#ifdef _WIN32

#include <windows.h>

#include <cstdlib>
#include <cwchar>
#include <map>

#include "host/result.hpp"

namespace {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const {
        CloseHandle(handle);
    }
};
using Handle = std::unique_ptr<void, CloseWindowsHandle>;

struct IgnoringCase {
    bool operator()(const std::wstring &a, const std::wstring &b) const {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    }
};

} // namespace

static std::error_code last_windows_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

// As the C runtime reads it back: backslashes are special only before a quote.
static std::wstring quote(const std::wstring &word) {
    std::wstring quoted = L"\"";
    size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') {
            quoted.append(backslashes + 1, L'\\');
        }
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

static std::wstring command_line(const char *const *words) {
    std::wstring line;
    for (; *words; words++) {
        line += (line.empty() ? L"" : L" ") + quote(host::to_path(*words).native());
    }
    return line;
}

// Sorted by name, each with a zero after it.
static std::wstring environment_with(const char *const *variables) {
    std::map<std::wstring, std::wstring, IgnoringCase> by_name;
    const auto add = [&](const std::wstring &variable) {
        // A name may start with "=", as those of each drive's working directory do.
        by_name[variable.substr(0, variable.find(L'=', 1))] = variable;
    };
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> inherited(
        GetEnvironmentStringsW(), FreeEnvironmentStringsW);
    for (const wchar_t *next = inherited.get(); next && *next; next += std::wcslen(next) + 1) {
        add(next);
    }
    for (; *variables; variables++) {
        add(host::to_path(*variables).native());
    }

    std::wstring block;
    for (const auto &entry : by_name) {
        block += entry.second + L'\0';
    }
    return block + L'\0';
}

// Points `stream` at a file, if one is named, which `owner` then holds open.
static bool redirect(const char *path, HANDLE *stream, Handle *owner) {
    if (!path) {
        return true;
    }
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, nullptr, TRUE};
    *stream = CreateFileW(host::to_path(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inheritable,
                          CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (*stream == INVALID_HANDLE_VALUE) {
        return false;
    }
    owner->reset(*stream);
    return true;
}

host_result *host_run(const host_command *command) {
    return host::attempt([&](host_result &result) {
        STARTUPINFOW startup = {sizeof startup};
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
        startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
        startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
        Handle output, errors;
        if (!redirect(command->output, &startup.hStdOutput, &output)) {
            return last_windows_error();
        }
        if (output && command->errors && std::string(command->errors) == command->output) {
            startup.hStdError = startup.hStdOutput;
        } else if (!redirect(command->errors, &startup.hStdError, &errors)) {
            return last_windows_error();
        }

        std::wstring line = command_line(command->words);
        std::wstring environment = environment_with(command->variables);
        PROCESS_INFORMATION child;
        if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                            CREATE_UNICODE_ENVIRONMENT, environment.data(), nullptr, &startup,
                            &child)) {
            return last_windows_error();
        }
        const Handle process(child.hProcess), thread(child.hThread);
        DWORD status = 0;
        if (WaitForSingleObject(process.get(), INFINITE) == WAIT_FAILED ||
            !GetExitCodeProcess(process.get(), &status)) {
            return last_windows_error();
        }
        result.number = status;
        return std::error_code();
    });
}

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

#endif
