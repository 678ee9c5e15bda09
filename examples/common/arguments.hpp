// Reads the numbers on an example's command line.
#pragma once
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>

/// `text` as a number from `least` to `most`. Anything else throws, with `what` as the sentence's subject.
inline unsigned parse_number(std::string_view text, const char* what, unsigned least, unsigned most) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size() && number >= least && number <= most)
        return number;
    throw std::runtime_error(std::string(what) + " must be a number from " + std::to_string(least) + " to " +
                             std::to_string(most) + ", not '" + std::string(text) + "'");
}
