// Files and folders, over std::filesystem.
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "host.h"

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace fs = std::filesystem;
using std::error_code;

struct host_result {
    bool failed = false;
    std::string text;
    double number = 0;
};

namespace {

error_code last_error() {
    return {errno, std::generic_category()};
}

// Runs `work`, which fills in a result and gives an error code, and lets no exception out.
template <typename Work> host_result *attempt(Work work) noexcept {
    try {
        auto result = std::make_unique<host_result>();
        const error_code error = work(*result);
        if (error) {
            result->failed = true;
            // In the same words on every system, where the C library has some.
            result->text = error.default_error_condition().message();
        }
        return result.release();
    } catch (...) {
        return nullptr;
    }
}

struct CloseFile {
    void operator()(FILE *file) const {
        std::fclose(file);
    }
};
using File = std::unique_ptr<FILE, CloseFile>;

} // namespace

#ifdef _WIN32

static fs::path to_path(const char *text) {
    const bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, nullptr, 0);
    const UINT page = is_utf8 ? CP_UTF8 : CP_ACP;
    const int size = MultiByteToWideChar(page, 0, text, -1, nullptr, 0);
    std::wstring wide(size, L'\0');
    MultiByteToWideChar(page, 0, text, -1, wide.data(), size);
    return wide.c_str();
}

static std::string to_text(const fs::path &path) {
    const int size =
        WideCharToMultiByte(CP_UTF8, 0, path.c_str(), -1, nullptr, 0, nullptr, nullptr);
    std::string text(size, '\0');
    WideCharToMultiByte(CP_UTF8, 0, path.c_str(), -1, text.data(), size, nullptr, nullptr);
    return text.c_str();
}

static File open_file(const char *path, const char *mode) {
    return File(_wfopen(to_path(path).c_str(), to_path(mode).c_str()));
}

static bool sync_file(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

// NTFS keeps names in its journal, and has no such call.
static void sync_folder(const fs::path &) {
}

#else

static fs::path to_path(const char *text) {
    return text;
}

static std::string to_text(const fs::path &path) {
    return path.native();
}

static File open_file(const char *path, const char *mode) {
    return File(std::fopen(path, mode));
}

static bool sync_descriptor(int descriptor) {
#ifdef __APPLE__
    // There, fsync stops at the drive's cache. Network drives have nothing better.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static bool sync_file(FILE *file) {
    return sync_descriptor(fileno(file));
}

// A failure is not passed on: the change has been made, and a caller must not think otherwise.
static void sync_folder(const fs::path &path) {
    const int descriptor = open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        sync_descriptor(descriptor);
        close(descriptor);
    }
}

#endif

host_view host_view_of(const host_result *result) {
    return {result->failed, result->text.c_str(), result->text.size(), result->number};
}

void host_free(host_result *result) {
    delete result;
}

host_result *host_read(const char *path, size_t most) {
    return attempt([&](host_result &result) {
        const File file = open_file(path, "rb");
        if (!file) {
            return last_error();
        }
        error_code no_size; // as for a pipe
        const uintmax_t size = fs::file_size(to_path(path), no_size);
        result.text.reserve(no_size ? 0 : std::min<uintmax_t>(size, most));

        char block[16384];
        while (result.text.size() < most && !std::feof(file.get())) {
            const size_t wanted = std::min(sizeof block, most - result.text.size());
            const size_t count = std::fread(block, 1, wanted, file.get());
            if (std::ferror(file.get())) {
                return last_error();
            }
            result.text.append(block, count);
        }
        return error_code();
    });
}

host_result *host_write(const char *path, const char *bytes, size_t size) {
    return attempt([&](host_result &) {
        File file = open_file(path, "wb");
        // A full disk can show at any of these steps.
        const bool written = file && std::fwrite(bytes, 1, size, file.get()) == size &&
                             std::fflush(file.get()) == 0 && sync_file(file.get()) &&
                             std::fclose(file.release()) == 0;
        return written ? error_code() : last_error();
    });
}

host_result *host_rename(const char *from, const char *to) {
    return attempt([&](host_result &) {
        const fs::path target = to_path(to);
        const fs::path folder = target.parent_path();
        error_code error;
        fs::rename(to_path(from), target, error);
        if (!error) {
            sync_folder(folder);
        }
        return error;
    });
}

host_result *host_sync_folder(const char *path) {
    return attempt([&](host_result &) {
        sync_folder(to_path(path));
        return error_code();
    });
}

host_result *host_kind(const char *path) {
    return attempt([&](host_result &result) {
        const fs::path place = to_path(path);
        error_code error, ignored;
        const fs::file_status status = fs::status(place, error);
        const bool is_unseen = status.type() == fs::file_type::not_found ||
                               error == std::errc::permission_denied ||
                               error == std::errc::filename_too_long;
        if (fs::is_directory(status)) {
            result.text = "folder";
        } else if (fs::is_regular_file(status)) {
            const uintmax_t size = fs::file_size(place, error);
            result.text = "file";
            result.number = error ? 0 : static_cast<double>(size);
        } else if (!is_unseen || fs::is_symlink(place, ignored)) {
            result.text = "other";
        }
        return error_code();
    });
}

host_result *host_is_link(const char *path) {
    return attempt([&](host_result &result) {
        error_code ignored;
        result.number = fs::is_symlink(to_path(path), ignored);
        return error_code();
    });
}

host_result *host_list(const char *path) {
    return attempt([&](host_result &result) {
        error_code error;
        fs::directory_iterator entry(to_path(path), error);
        for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
            result.text += to_text(entry->path().filename());
            result.text += '\0';
        }
        return error;
    });
}

host_result *host_make_folder(const char *path) {
    return attempt([&](host_result &result) {
        error_code error;
        result.number = fs::create_directories(to_path(path), error);
        return error;
    });
}

host_result *host_remove(const char *path) {
    return attempt([&](host_result &) {
        error_code error;
        fs::remove(to_path(path), error);
        return error;
    });
}

host_result *host_remove_all(const char *path) {
    return attempt([&](host_result &) {
        error_code error;
        fs::remove_all(to_path(path), error);
        return error;
    });
}

host_result *host_resolve(const char *path) {
    return attempt([&](host_result &result) {
        error_code error;
        fs::path resolved = fs::absolute(to_path(path), error);
        if (!error) {
            resolved = fs::weakly_canonical(resolved, error);
        }
        if (!resolved.has_filename()) {
            resolved = resolved.parent_path();
        }
        result.text = to_text(resolved);
        std::replace(result.text.begin(), result.text.end(),
                     static_cast<char>(fs::path::preferred_separator), '/');
        return error;
    });
}

host_result *host_to_utf8(const char *text) {
    return attempt([&](host_result &result) {
        result.text = to_text(to_path(text));
        return error_code();
    });
}
