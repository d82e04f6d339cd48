// Formats patterns with ICU. Standard input has fields that each end in a NUL: a locale, a pattern, and the values of
// `n`, `bag_count`, `who`, `mood` and `is_up`, over and over. Each answer ends in a NUL, and starts with `+` unless ICU
// refused the pattern.
#include <iostream>
#include <string>
#include <unicode/msgfmt.h>

static std::string field() {
    std::string text;
    std::getline(std::cin, text, '\0');
    return text;
}

static icu::UnicodeString text_field() { return icu::UnicodeString::fromUTF8(field()); }

int main() {
    const icu::UnicodeString names[] = {"n", "bag_count", "who", "mood", "is_up"};
    for (std::string locale = field(); std::cin; locale = field()) {
        UErrorCode status = U_ZERO_ERROR;
        icu::MessageFormat format(text_field(), icu::Locale((locale + "@numbers=latn").c_str()), status);
        const icu::Formattable values[] = {std::stoi(field()), std::stoi(field()), text_field(), text_field(),
                                           text_field()};
        icu::UnicodeString result;
        std::string text;
        format.format(names, values, 5, result, status);
        std::cout << (U_SUCCESS(status) ? "+" + result.toUTF8String(text) : u_errorName(status)) << '\0';
    }
}
