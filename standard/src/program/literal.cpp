// Writes a host value as OpenCL C of the same value and type.
#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <vector>

#include <oclpp/program_builder.hpp>

#include "type_names.hpp"

namespace oclpp::detail {
namespace {

template <class T>
std::string integer_literal(T value, std::string_view suffix) {
    if constexpr (std::is_signed_v<T>) {
        // The minus is an operator, and the least value's digits would not fit the type.
        if (value == std::numeric_limits<T>::min()) return fmt::format("({}{} - 1)", value + 1, suffix);
        if (value < 0) return fmt::format("({}{})", value, suffix);
    }
    return fmt::format("{}{}", value, suffix);
}

/// Types below int have no literals. With its sign, the cast also works in `#if`, which reads the type as 0.
std::string narrow_literal(int value, std::string_view type) {
    return fmt::format("(({}){:+})", type, value);
}

template <class T>
std::string floating_literal(T value) {
    constexpr bool is_float = std::is_same_v<T, float>;
    std::string text;
    if (std::isfinite(value)) {
        text = fmt::format("{}", std::abs(value));  // the fewest digits that give the value back
        if (text.find_first_of(".e") == std::string::npos) text += ".0";
        if (is_float) text += 'f';
    } else {
        text = std::isnan(value) ? "NAN" : "INFINITY";
        if (!is_float) text = fmt::format("((double){})", text);
    }
    return std::signbit(value) ? fmt::format("(-{})", text) : text;
}

template <class T, class Write>
std::string lanes_literal(std::string_view type, std::size_t lanes, std::span<const std::byte> bytes,
                          Write write) {
    std::vector<std::string> texts;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        T value{};
        std::memcpy(static_cast<void*>(&value), &bytes[lane * sizeof(T)], sizeof(T));
        texts.push_back(write(value));
    }
    return lanes == 1 ? texts[0] : fmt::format("(({}{})({}))", type, lanes, fmt::join(texts, ", "));
}

template <class T>
std::string integers_literal(std::string_view type, std::string_view suffix, std::size_t lanes,
                             std::span<const std::byte> bytes) {
    return lanes_literal<T>(type, lanes, bytes, [&](T value) {
        return sizeof(T) < sizeof(int) ? narrow_literal(static_cast<int>(value), type)
                                       : integer_literal(value, suffix);
    });
}

}  // namespace

std::string literal_text(const TypeInfo& type, std::span<const std::byte> value) {
    const std::string_view name = internal::name_of(type.scalar);
    const std::size_t lanes = type.lanes;
    switch (type.scalar) {
        case ScalarKind::int8: return integers_literal<std::int8_t>(name, "", lanes, value);
        case ScalarKind::uint8: return integers_literal<std::uint8_t>(name, "", lanes, value);
        case ScalarKind::int16: return integers_literal<std::int16_t>(name, "", lanes, value);
        case ScalarKind::uint16: return integers_literal<std::uint16_t>(name, "", lanes, value);
        case ScalarKind::int32: return integers_literal<std::int32_t>(name, "", lanes, value);
        case ScalarKind::uint32: return integers_literal<std::uint32_t>(name, "u", lanes, value);
        case ScalarKind::int64: return integers_literal<std::int64_t>(name, "L", lanes, value);
        case ScalarKind::uint64: return integers_literal<std::uint64_t>(name, "UL", lanes, value);
        case ScalarKind::float16:
            return lanes_literal<Half>(name, lanes, value, [](float half) {
                return fmt::format("((half){})", floating_literal(half));
            });
        case ScalarKind::float32: return lanes_literal<float>(name, lanes, value, floating_literal<float>);
        case ScalarKind::float64: return lanes_literal<double>(name, lanes, value, floating_literal<double>);
        case ScalarKind::none: break;
    }
    throw Error(CL_INVALID_VALUE, "a struct has no literal in OpenCL C");
}

}  // namespace oclpp::detail
