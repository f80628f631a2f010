// What the C++ files behind host.h share.
#ifndef BIND_HOST_RESULT_HPP
#define BIND_HOST_RESULT_HPP

#include <cerrno>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "host/host.h"

struct host_result {
    bool failed = false;
    std::string text;
    double number = 0;
};

namespace host {

std::filesystem::path to_path(const char *text);
std::string to_text(const std::filesystem::path &path);

inline std::error_code last_error() {
    return {errno, std::generic_category()};
}

// Runs `work`, which fills in a result and gives an error code, and lets no exception out.
template <typename Work> host_result *attempt(Work work) noexcept {
    try {
        auto result = std::make_unique<host_result>();
        const std::error_code error = work(*result);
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

} // namespace host

#endif
