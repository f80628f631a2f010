// The shim round nlohmann's JSON. No exception leaves this file.
#include "import/json.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string_view>

#include "base/memory.h"

using nlohmann::json;

namespace {

// Upper bounds on the memory that parsing takes.
constexpr uint64_t MEMORY_PER_BYTE = 8;
constexpr uint64_t MEMORY_PER_VALUE = 128;

using path_text = std::array<char, 128>;

struct totals {
    size_t objects = 0, values = 1, depth = 0;
};

totals count_values(const char *text, size_t size) {
    totals found;
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\';
        } else if (c == '{' || c == '[') {
            found.objects += c == '{';
            found.values++;
            found.depth = std::max(found.depth, ++depth);
        } else if (c == '}' || c == ']') {
            depth -= depth > 0;
        } else {
            found.values += c == ',';
        }
    }
    return found;
}

// The library allocates even as it frees, and ends the process if that fails. So find out first
// whether the memory is there. The block is never touched.
bool has_memory(uint64_t size) {
    void *trial = size <= SIZE_MAX ? skt_resize(nullptr, size, 1) : nullptr;
    skt_free(trial);
    return trial != nullptr;
}

skt_status refuse_syntax(const skt_json_file *file, const char *text, size_t size,
                         const json::parse_error &failure) {
    const size_t line = 1 + std::count(text, text + std::min(failure.byte - 1, size), '\n');
    if (failure.byte > size) {
        return SKT_FAIL(file->error, SKT_BAD_DATA,
                        "%s:%zu: the JSON ends early; the file is cut off", file->name, line);
    }
    // Of "[code] place - reason; last read: bytes", the bytes may not be text.
    std::string_view reason = failure.what();
    reason = reason.substr(0, reason.find("; last read"));
    reason.remove_prefix(reason.find(" - ") + std::strlen(" - "));
    const char stopped_at = text[failure.byte - 1];
    if (reason == "invalid literal" && (stopped_at == 'N' || stopped_at == 'I')) {
        reason = "a number is NaN or infinite";
    }
    return SKT_FAIL(file->error, SKT_BAD_DATA, "%s:%zu: this is not valid JSON: %.*s", file->name,
                    line, static_cast<int>(reason.size()), reason.data());
}

// Values do not know where they are, so a message searches for its own.
bool find_path(const json &from, const void *wanted, path_text &path) {
    if (!from.is_structured() || &from == wanted) {
        return &from == wanted;
    }
    for (auto inner = from.begin(); inner != from.end(); ++inner) {
        if (!find_path(*inner, wanted, path)) {
            continue;
        }
        const path_text rest = path;
        if (from.is_array()) {
            const size_t index = inner - from.begin();
            std::snprintf(path.data(), path.size(), "[%zu]%.90s", index, rest.data());
        } else {
            std::snprintf(path.data(), path.size(), ".%.30s%.90s", inner.key().c_str(),
                          rest.data());
        }
        return true;
    }
    return false;
}

// NULL if the value is absent or is not of the type.
const json *expect(skt_json value, bool (json::*has_type)() const, const char *type) {
    const auto *found = static_cast<const json *>(value.value);
    if (found && !(found->*has_type)()) {
        SKT_REFUSE(value, "must be %s", type);
    }
    return value.file->status == SKT_OK ? found : nullptr;
}

} // namespace

skt_json skt_json_parse(skt_json_file *file, const char *text, size_t size) {
    const skt_json absent = {file, nullptr};
    const totals found = count_values(text, size);
    if (found.depth > SKT_JSON_MAX_DEPTH) {
        SKT_PAST_LIMIT(absent, "JSON can nest at most %d deep", SKT_JSON_MAX_DEPTH);
    } else if (found.objects > SKT_JSON_MAX_OBJECTS || found.values > SKT_JSON_MAX_VALUES) {
        SKT_PAST_LIMIT(absent, "JSON can hold at most %d objects and %d values",
                       SKT_JSON_MAX_OBJECTS, SKT_JSON_MAX_VALUES);
    } else if (!has_memory(size * MEMORY_PER_BYTE + found.values * MEMORY_PER_VALUE)) {
        file->status = SKT_OUT_OF_MEMORY(file->error);
    }
    if (file->status != SKT_OK) {
        return absent;
    }
    try {
        file->root = new json(json::parse(text, text + size));
    } catch (const json::parse_error &failure) {
        file->status = refuse_syntax(file, text, size, failure);
    } catch (const json::out_of_range &) {
        SKT_REFUSE(absent, "a number in its JSON is too large");
    } catch (const std::bad_alloc &) {
        file->status = SKT_OUT_OF_MEMORY(file->error);
    }
    if (file->root && !static_cast<json *>(file->root)->is_object()) {
        SKT_REFUSE(absent, "its JSON must be an object");
    }
    return {file, file->root};
}

void skt_json_close(skt_json_file *file) {
    delete static_cast<json *>(file->root);
}

void skt_json_fail(skt_json subject, skt_status status, const char *format, ...) {
    skt_json_file *file = subject.file;
    if (file->status != SKT_OK) {
        return;
    }
    char cause[sizeof file->error->message];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    path_text path = {};
    if (subject.value) {
        find_path(*static_cast<json *>(file->root), subject.value, path);
    }
    // A path starts with a dot, which is left out.
    file->status = SKT_FAIL(file->error, status, "%s: %s%s%s", file->name, &path[1],
                            path[0] ? " " : "", cause);
}

skt_json skt_json_get(skt_json object, const char *key) {
    if (const json *members = expect(object, &json::is_object, "an object")) {
        const auto found = members->find(key);
        if (found != members->end() && !found->is_null()) {
            return {object.file, &*found};
        }
    }
    return {object.file, nullptr};
}

skt_json skt_json_require(skt_json object, const char *key) {
    const skt_json member = skt_json_get(object, key);
    if (!member.value) {
        SKT_REFUSE(object, "is incomplete: its '%s' property is missing", key);
    }
    return member;
}

size_t skt_json_length(skt_json array) {
    const json *items = expect(array, &json::is_array, "an array");
    return items ? items->size() : 0;
}

skt_json skt_json_item(skt_json array, size_t index) {
    const json *items = expect(array, &json::is_array, "an array");
    return {array.file, items && index < items->size() ? &(*items)[index] : nullptr};
}

bool skt_json_is_string(skt_json value) {
    return value.value && static_cast<const json *>(value.value)->is_string();
}

const char *skt_json_string(skt_json value) {
    const json *found = expect(value, &json::is_string, "a string");
    return found ? found->get_ref<const std::string &>().c_str() : "";
}

bool skt_json_boolean(skt_json value) {
    const json *found = expect(value, &json::is_boolean, "true or false");
    return found && found->get<bool>();
}

double skt_json_number(skt_json value) {
    const json *found = expect(value, &json::is_number, "a number");
    return found ? found->get<double>() : 0;
}

// A whole number may also be written as 2.0 or 2e0.
size_t skt_json_whole(skt_json value) {
    const char *type = "a whole number from 0 to 2147483647";
    const json *found = expect(value, &json::is_number, type);
    const double number = found ? found->get<double>() : 0;
    if (number < 0 || number > INT_MAX || number != std::floor(number)) {
        SKT_REFUSE(value, "must be %s", type);
        return 0;
    }
    return static_cast<size_t>(number);
}
