#include "import/text.h"

#include "base/memory.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 10,
    FIRST_PAIRED = 0x10000,
    LARGEST_EXPONENT = 400, // past the range of a double
};

// One more digit still fits in an int64_t.
static const int64_t DIGITS_FULL = 100000000000000000;

const char *skt_next_character(const char *text) {
    while (((unsigned char)*text & 0xc0) == 0x80) {
        text++;
    }
    return text;
}

static uint32_t unit_at(const char *bytes, size_t index, bool big_endian) {
    uint32_t first = (unsigned char)bytes[2 * index];
    uint32_t second = (unsigned char)bytes[2 * index + 1];
    return big_endian ? first << 8 | second : second << 8 | first;
}

static bool is_ascii(uint32_t code) {
    return code > 0 && code < 0x80;
}

static bool starts_as_utf16(const char *bytes, bool big_endian) {
    uint32_t first = unit_at(bytes, 0, big_endian);
    return first == BYTE_ORDER_MARK || (is_ascii(first) && is_ascii(unit_at(bytes, 1, big_endian)));
}

bool skt_is_utf16(const char *bytes, size_t size) {
    return size >= 4 && (starts_as_utf16(bytes, false) || starts_as_utf16(bytes, true));
}

static char *put_utf8(char *to, uint32_t code) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_PAIRED);
    *to++ = (char)(leads[following] | code >> (6 * following));
    while (following-- > 0) {
        *to++ = (char)(0x80 | ((code >> (6 * following)) & 0x3f));
    }
    return to;
}

static bool is_surrogate(uint32_t unit, uint32_t kind) {
    return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS;
}

char *skt_utf16_to_utf8(const char *bytes, size_t size, size_t *result_size) {
    size_t count = size / 2;
    char *text = skt_resize(NULL, count, 3);
    if (!text) {
        return NULL;
    }
    bool big_endian = starts_as_utf16(bytes, true);
    char *to = text;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = unit_at(bytes, i, big_endian);
        uint32_t next = i + 1 < count ? unit_at(bytes, i + 1, big_endian) : 0;
        if (is_surrogate(code, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            code =
                FIRST_PAIRED + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + next - LOW_SURROGATE;
            i++;
        }
        to = put_utf8(to, code);
    }
    *result_size = (size_t)(to - text);
    return text;
}

static bool at_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *read_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

// Appends digits to `number` while they fit, and counts those that do not.
static const char *read_digits(const char *at, const char *end, int64_t *number, int64_t *dropped) {
    int64_t digits = *number;
    for (; at_digit(at, end); at++) {
        if (digits < DIGITS_FULL) {
            digits = digits * 10 + (*at - '0');
        } else {
            ++*dropped;
        }
    }
    *number = digits;
    return at;
}

const char *skt_parse_integer(const char *at, const char *end, int64_t *value) {
    bool negative;
    at = read_sign(at, end, &negative);
    if (!at_digit(at, end)) {
        return NULL;
    }
    int64_t digits = 0;
    int64_t dropped = 0;
    at = read_digits(at, end, &digits, &dropped);
    *value = negative ? -digits : digits;
    return at;
}

static double times_power_of_ten(double value, int64_t exponent) {
    int64_t steps = exponent < 0 ? -exponent : exponent;
    double power = 1;
    for (int64_t i = 0; i < steps && i < LARGEST_EXPONENT; i++) {
        power *= 10;
    }
    return exponent < 0 || value == 0 ? value / power : value * power;
}

const char *skt_parse_real(const char *at, const char *end, double *value) {
    bool negative;
    const char *start = read_sign(at, end, &negative);
    int64_t digits = 0;
    int64_t exponent = 0;
    at = read_digits(start, end, &digits, &exponent);
    bool has_digits = at > start;
    if (at < end && (*at == '.' || (*at == ',' && at_digit(at + 1, end)))) {
        const char *fraction = at + 1;
        at = read_digits(fraction, end, &digits, &exponent);
        exponent -= at - fraction;
        has_digits = has_digits || at > fraction;
    }
    if (!has_digits) {
        return NULL;
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        int64_t written = 0;
        at = skt_parse_integer(at + 1, end, &written);
        exponent += written;
    }
    *value = times_power_of_ten((double)(negative ? -digits : digits), exponent);
    return at;
}
