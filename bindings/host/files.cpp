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

namespace {

struct Result : host_result {
    std::string bytes; // that `text` points into
};

error_code last_error() {
    return {errno, std::generic_category()};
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

static File open_file(const fs::path &path, const char *mode) {
    return File(_wfopen(path.c_str(), to_path(mode).c_str()));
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

static File open_file(const fs::path &path, const char *mode) {
    return File(std::fopen(path.c_str(), mode));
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

static error_code read_file(const fs::path &path, size_t most, std::string &bytes) {
    const File file = open_file(path, "rb");
    if (!file) {
        return last_error();
    }
    error_code no_size; // as for a pipe
    const uintmax_t size = fs::file_size(path, no_size);
    bytes.reserve(no_size ? 0 : std::min<uintmax_t>(size, most));

    char block[16384];
    while (bytes.size() < most && !std::feof(file.get())) {
        const size_t wanted = std::min(sizeof block, most - bytes.size());
        const size_t count = std::fread(block, 1, wanted, file.get());
        if (std::ferror(file.get())) {
            return last_error();
        }
        bytes.append(block, count);
    }
    return {};
}

static error_code write_file(const fs::path &path, const char *bytes, size_t size) {
    File file = open_file(path, "wb");
    // A full disk can show at any of these steps.
    const bool written = file && std::fwrite(bytes, 1, size, file.get()) == size &&
                         std::fflush(file.get()) == 0 && sync_file(file.get()) &&
                         std::fclose(file.release()) == 0;
    return written ? error_code() : last_error();
}

static error_code rename_file(const fs::path &from, const fs::path &to) {
    const fs::path folder = to.parent_path();
    error_code error;
    fs::rename(from, to, error);
    if (!error) {
        sync_folder(folder);
    }
    return error;
}

static void find_kind(const fs::path &path, Result &result) {
    error_code error, ignored;
    const fs::file_status status = fs::status(path, error);
    const bool is_unseen = status.type() == fs::file_type::not_found ||
                           error == std::errc::permission_denied ||
                           error == std::errc::filename_too_long;
    if (fs::is_directory(status)) {
        result.bytes = "folder";
    } else if (fs::is_regular_file(status)) {
        const uintmax_t size = fs::file_size(path, error);
        result.bytes = "file";
        result.number = error ? 0 : static_cast<double>(size);
    } else if (!is_unseen || fs::is_symlink(path, ignored)) {
        result.bytes = "other";
    }
}

static error_code resolve(const fs::path &path, std::string &text) {
    error_code error;
    fs::path resolved = fs::absolute(path, error);
    if (!error) {
        resolved = fs::weakly_canonical(resolved, error);
    }
    text = to_text(resolved.has_filename() ? resolved : resolved.parent_path());
    std::replace(text.begin(), text.end(), static_cast<char>(fs::path::preferred_separator), '/');
    return error;
}

static error_code run(const host_request &request, Result &result) {
    const fs::path path = to_path(request.path);
    error_code error, ignored;
    switch (request.operation) {
    case HOST_READ:
        return read_file(path, request.size, result.bytes);
    case HOST_WRITE:
        return write_file(path, request.other, request.size);
    case HOST_RENAME:
        return rename_file(path, to_path(request.other));
    case HOST_RESOLVE:
        return resolve(path, result.bytes);
    case HOST_SYNC_FOLDER:
        sync_folder(path);
        break;
    case HOST_KIND:
        find_kind(path, result);
        break;
    case HOST_WRITTEN:
        result.bytes = std::to_string(
            static_cast<long long>(fs::last_write_time(path, error).time_since_epoch().count()));
        break;
    case HOST_IS_LINK:
        result.number = fs::is_symlink(path, ignored);
        break;
    case HOST_LIST:
        for (fs::directory_iterator at(path, error), end; !error && at != end;
             at.increment(error)) {
            result.bytes += to_text(at->path().filename()) + '\0';
        }
        break;
    case HOST_MAKE_FOLDER:
        result.number = fs::create_directories(path, error);
        break;
    case HOST_REMOVE:
        fs::remove(path, error);
        break;
    case HOST_REMOVE_ALL:
        fs::remove_all(path, error);
        break;
    case HOST_TO_UTF8:
        result.bytes = to_text(path);
        break;
    }
    return error;
}

host_result *host_run(host_request request) try {
    auto result = std::make_unique<Result>();
    if (const error_code error = run(request, *result)) {
        result->failed = true;
        // In the same words on every system, where the C library has some.
        result->bytes = error.default_error_condition().message();
    }
    result->text = result->bytes.c_str();
    result->size = result->bytes.size();
    return result.release();
} catch (...) {
    return nullptr;
}

void host_free(host_result *result) {
    delete static_cast<Result *>(result);
}
