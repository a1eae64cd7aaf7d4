// <charconv> is exact, free of the locale, several times faster than C's, and never throws.
#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>
#include <endian.h>

extern "C" {
#include "base/number.h"
}

namespace {

// from_chars does not say which end of the range a number passed.
double out_of_range_value(const char *begin, const char *end) {
    const char *exponent = std::find_if(begin, end, [](char c) { return c == 'e' || c == 'E'; });
    const char *first = std::find_if(begin, end, [](char c) { return c >= '1' && c <= '9'; });
    bool tiny = exponent != end ? exponent[1] == '-' : std::find(begin, first, '.') != first;
    return std::copysign(tiny ? 0.0 : HUGE_VAL, *begin == '-' ? -1.0 : 1.0);
}

// Reads the digits that start eight bytes, with no branch to mispredict, and returns their count.
// Neighbours are joined in twos, fours and eights, each by one product.
int take_eight(const char *at, uint64_t *value) {
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    word = le64toh(word) ^ (ones * '0');
    uint64_t others = ((word + ones * (0x80 - 10)) | word) & (ones * 0x80);
    int count = others != 0 ? __builtin_ctzll(others) / 8 : 8;
    word = word << (32 - 4 * count) << (32 - 4 * count);
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    *value = (word * 10000 + (word >> 32)) & 0xffffffff;
    return count;
}

// A decimal of at most 15 digits and its power of ten are both exact in a double, so one division
// rounds correctly (Clinger, 1990). Returns null for any other text.
const char *scan_short_decimal(const char *begin, const char *end, double *number) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    bool negative = begin < end && *begin == '-';
    const char *at = begin + negative;
    uint64_t whole = 0;
    auto take_digits = [&] {
        const char *first = at;
        for (; at < end && *at >= '0' && *at <= '9'; at++) {
            whole = whole * 10 + static_cast<uint64_t>(*at - '0');
        }
        return at - first;
    };
    ptrdiff_t digits = take_digits();
    ptrdiff_t decimals = 0;
    if (at < end && *at == '.') {
        at++;
        if (end - at >= 8) {
            uint64_t eight = 0;
            decimals = take_eight(at, &eight);
            whole = whole * static_cast<uint64_t>(static_cast<int64_t>(powers[decimals])) + eight;
            at += decimals;
        }
        decimals += take_digits();
    }
    digits += decimals;
    if (digits == 0 || digits > DBL_DIG || (at < end && (*at == 'e' || *at == 'E'))) {
        return nullptr;
    }
    *number = std::copysign(static_cast<double>(whole) / powers[decimals], 0.5 - negative);
    return at;
}

template <typename Number> size_t format(Number number, char *text) {
    // People expect 1000000 and 0.0001, though 1e+06 and 1e-04 are shorter.
    double size = std::fabs(static_cast<double>(number));
    char *last = text + FW_NUMBER_TEXT_SIZE - 1;
    char *end = size >= 1e-5 && size < 1e16
                    ? std::to_chars(text, last, number, std::chars_format::fixed).ptr
                    : std::to_chars(text, last, number).ptr;
    *end = '\0';
    return static_cast<size_t>(end - text);
}

} // namespace

const char *fw_number_scan(const char *begin, const char *end, double *number) {
    if (end - begin > 1 && begin[0] == '+' && begin[1] != '-') {
        begin++;
    }
    if (const char *after = scan_short_decimal(begin, end, number)) {
        return after;
    }
    std::from_chars_result result = std::from_chars(begin, end, *number);
    if (result.ec == std::errc::result_out_of_range) {
        *number = out_of_range_value(begin, result.ptr);
    }
    return result.ec == std::errc::invalid_argument ? nullptr : result.ptr;
}

bool fw_number_parse(const char *text, size_t length, double *number) {
    return length > 0 && fw_number_scan(text, text + length, number) == text + length;
}

size_t fw_number_format(double number, char text[FW_NUMBER_TEXT_SIZE]) {
    return format(number, text);
}

size_t fw_number_format_float(float number, char text[FW_NUMBER_TEXT_SIZE]) {
    return format(number, text);
}
